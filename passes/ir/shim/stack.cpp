// Adds stack slots, and the calls that manage them.
#include "shim.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
using namespace llvm;

extern "C" {

/// Adds a slot for a `byval` argument at the top of the function.
LLVMValueRef ssap_add_slot_for(LLVMValueRef F, LLVMValueRef Ref,
                               unsigned Index) {
  const auto *Call = unwrap<CallBase>(Ref);
  const Argument *Parameter = Call->getCalledFunction()->getArg(Index);
  Type *Ty = Call->getParamByValType(Index);
  const Align Alignment = std::max({Call->getDataLayout().getPrefTypeAlign(Ty),
                                    Call->getParamAlign(Index).valueOrOne(),
                                    Parameter->getParamAlign().valueOrOne()});
  return wrap(new AllocaInst(Ty, Parameter->getType()->getPointerAddressSpace(),
                             nullptr, Alignment, Parameter->getName(),
                             unwrap<Function>(F)->front().begin()));
}

void ssap_fill_slot(LLVMValueRef Before, LLVMValueRef Ref,
                    LLVMValueRef Source) {
  auto *Slot = unwrap<AllocaInst>(Ref);
  IRBuilder<> Builder(unwrap<Instruction>(Before));
  Builder.CreateMemCpy(Slot, Slot->getAlign(), unwrap(Source), Align(),
                       Slot->getDataLayout()
                           .getTypeAllocSize(Slot->getAllocatedType())
                           .getKnownMinValue());
}

LLVMValueRef ssap_insert_marker(LLVMValueRef Before, LLVMValueRef Slot,
                                bool Starts) {
  IRBuilder<> Builder(unwrap<Instruction>(Before));
  return wrap(Starts ? Builder.CreateLifetimeStart(unwrap(Slot))
                     : Builder.CreateLifetimeEnd(unwrap(Slot)));
}

LLVMValueRef ssap_save_stack(LLVMValueRef Before) {
  return wrap(IRBuilder<>(unwrap<Instruction>(Before)).CreateStackSave());
}

LLVMValueRef ssap_restore_stack(LLVMValueRef Before, LLVMValueRef Saved) {
  return wrap(IRBuilder<>(unwrap<Instruction>(Before))
                  .CreateStackRestore(unwrap(Saved)));
}

} // extern "C"
