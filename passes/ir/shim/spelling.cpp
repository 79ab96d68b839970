// Spells names and types as printed IR does.
#include "shim.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/IRPrintingPasses.h"
#include "llvm/IR/Value.h"
using namespace llvm;
using namespace ssapasses;

namespace {
/// Away from its module, a struct that has only a number is printed with its
/// address. This puts its fields in its place.
Type *withoutNumberedStructs(Type *Ty) {
  if (auto *Array = dyn_cast<ArrayType>(Ty))
    return ArrayType::get(withoutNumberedStructs(Array->getElementType()),
                          Array->getNumElements());
  auto *Struct = dyn_cast<StructType>(Ty);
  if (!Struct || Struct->hasName())
    return Ty;
  return StructType::get(
      Ty->getContext(),
      map_to_vector(Struct->elements(), withoutNumberedStructs),
      Struct->isPacked());
}
} // namespace

extern "C" {

void ssap_print_type(LLVMTypeRef Ty, Sink<Text> Out) {
  SmallString<64> Printed;
  raw_svector_ostream Stream(Printed);
  withoutNumberedStructs(unwrap(Ty))
      ->print(Stream, /*IsForDebug=*/false, /*NoDetails=*/true);
  Out(text(Printed));
}

/// Sends nothing for a value without a name.
void ssap_print_name(LLVMValueRef V, Sink<Text> Out) {
  if (!unwrap(V)->hasName())
    return;
  SmallString<64> Printed;
  raw_svector_ostream Stream(Printed);
  printLLVMNameWithoutPrefix(Stream, unwrap(V)->getName());
  Out(text(Printed));
}

bool ssap_takes_number(LLVMValueRef V) {
  return !unwrap(V)->hasName() && !unwrap(V)->getType()->isVoidTy();
}

} // extern "C"
