// The attributes of functions and calls.
#include "shim.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstrTypes.h"
using namespace llvm;
using namespace ssapasses;

namespace {
/// Indexed by Rust's `Flag`.
constexpr Attribute::AttrKind Flags[] = {
    Attribute::AlwaysInline, Attribute::ByVal,        Attribute::InAlloca,
    Attribute::InReg,        Attribute::MustProgress, Attribute::Naked,
    Attribute::NoAlias,      Attribute::NoDuplicate,  Attribute::NoInline,
    Attribute::NoMerge,      Attribute::NonNull,      Attribute::NoUnwind,
    Attribute::OptimizeNone, Attribute::Preallocated, Attribute::Returned,
    Attribute::ReturnsTwice, Attribute::SExt,         Attribute::StrictFP,
    Attribute::SwiftAsync,   Attribute::SwiftError,   Attribute::WillReturn,
    Attribute::ZExt,
};

/// Empty for anything but a function or a call.
AttributeList attributesOf(LLVMValueRef Ref) {
  if (const auto *F = dyn_cast<Function>(unwrap(Ref)))
    return F->getAttributes();
  const auto *Call = dyn_cast<CallBase>(unwrap(Ref));
  return Call ? Call->getAttributes() : AttributeList();
}
} // namespace

extern "C" {

bool ssap_has_attribute(LLVMValueRef Holder, unsigned Index, Text Name) {
  return attributesOf(Holder).hasAttributeAtIndex(Index, Name);
}

Text ssap_attribute_value(LLVMValueRef Holder, Text Name) {
  return text(attributesOf(Holder).getFnAttr(Name).getValueAsString());
}

bool ssap_has_flag(LLVMValueRef Holder, unsigned Index, uint8_t Flag) {
  return attributesOf(Holder).hasAttributeAtIndex(Index, Flags[Flag]);
}

void ssap_add_attribute(LLVMValueRef Holder, Text Name) {
  const Attribute New = Attribute::get(unwrap(Holder)->getContext(), Name);
  if (auto *F = dyn_cast<Function>(unwrap(Holder)))
    F->addFnAttr(New);
  else
    unwrap<CallBase>(Holder)->addFnAttr(New);
}

void ssap_set_call_flag(LLVMValueRef Call, unsigned Index, uint8_t Flag,
                        bool On) {
  if (On)
    unwrap<CallBase>(Call)->addAttributeAtIndex(Index, Flags[Flag]);
  else
    unwrap<CallBase>(Call)->removeAttributeAtIndex(Index, Flags[Flag]);
}

} // extern "C"
