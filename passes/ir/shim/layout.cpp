// The sizes of types and of stack slots.
#include "shim.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"
using namespace llvm;

namespace {
bool writeFixed(std::optional<TypeSize> Size, uint64_t *Out) {
  const bool IsFixed = Size && Size->isFixed();
  if (IsFixed)
    *Out = Size->getFixedValue();
  return IsFixed;
}
} // namespace

extern "C" {

bool ssap_size_of(LLVMValueRef F, LLVMTypeRef Ref, bool Padded, uint64_t *Out) {
  const DataLayout &Layout = unwrap<Function>(F)->getDataLayout();
  Type *Ty = unwrap(Ref);
  if (!Ty->isSized())
    return writeFixed(TypeSize::getZero(), Out);
  return writeFixed(
      Padded ? Layout.getTypeAllocSize(Ty) : Layout.getTypeStoreSize(Ty), Out);
}

bool ssap_allocation_size(LLVMValueRef F, LLVMValueRef Alloca, uint64_t *Out) {
  return writeFixed(unwrap<AllocaInst>(Alloca)->getAllocationSize(
                        unwrap<Function>(F)->getDataLayout()),
                    Out);
}

bool ssap_is_non_integral(LLVMValueRef F, LLVMTypeRef Ty) {
  return unwrap<Function>(F)->getDataLayout().isNonIntegralPointerType(
      unwrap(Ty)->getScalarType());
}

bool ssap_is_variadic(LLVMValueRef F) {
  return unwrap<Function>(F)->isVarArg();
}

/// Null for any other value.
LLVMTypeRef ssap_byval_type(LLVMValueRef V) {
  const auto *Parameter = dyn_cast<Argument>(unwrap(V));
  return Parameter && Parameter->hasByValAttr()
             ? wrap(Parameter->getParamByValType())
             : nullptr;
}

} // extern "C"
