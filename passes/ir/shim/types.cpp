// Reads types, and makes their constants.
#include "shim.h"
#include "versions.h"
#include "llvm/IR/Constants.h"
using namespace llvm;

extern "C" {

bool ssap_is_aggregate(LLVMTypeRef Ty) { return unwrap(Ty)->isAggregateType(); }

bool ssap_is_token(LLVMTypeRef Ty) {
  return ssapasses::isLikeToken(*unwrap(Ty));
}

unsigned ssap_integer_width(LLVMTypeRef Ty) {
  return unwrap(Ty)->isIntegerTy() ? unwrap(Ty)->getIntegerBitWidth() : 0;
}

bool ssap_is_of_pointers(LLVMTypeRef Ty) {
  return unwrap(Ty)->isPtrOrPtrVectorTy();
}

bool ssap_is_sized(LLVMTypeRef Ty) {
  return unwrap(Ty)->isSized() && !unwrap(Ty)->isX86_AMXTy();
}

LLVMValueRef ssap_undef(LLVMTypeRef Ty) {
  return wrap(UndefValue::get(unwrap(Ty)));
}

LLVMValueRef ssap_poison(LLVMTypeRef Ty) {
  return wrap(PoisonValue::get(unwrap(Ty)));
}

LLVMValueRef ssap_zero(LLVMTypeRef Ty) {
  return wrap(Constant::getNullValue(unwrap(Ty)));
}

LLVMValueRef ssap_int32(LLVMValueRef Any, uint32_t Number) {
  return wrap(
      ConstantInt::get(Type::getInt32Ty(unwrap(Any)->getContext()), Number));
}

LLVMValueRef ssap_boolean(LLVMValueRef Any, bool Truth) {
  return wrap(ConstantInt::getBool(unwrap(Any)->getContext(), Truth));
}

} // extern "C"
