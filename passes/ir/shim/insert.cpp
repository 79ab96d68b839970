// Adds instructions and blocks.
#include "shim.h"
#include "versions.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Instructions.h"
using namespace llvm;
using namespace ssapasses;

namespace {
/// The new instruction takes the location of the one that it precedes.
LLVMValueRef insert(Instruction *New, LLVMValueRef Before) {
  auto *Next = unwrap<Instruction>(Before);
  New->insertBefore(*Next->getParent(), Next->getIterator());
  New->setDebugLoc(Next->getDebugLoc());
  return wrap(New);
}
} // namespace

extern "C" {

/// The block goes at the very start if `After` is null.
LLVMBasicBlockRef ssap_add_block(LLVMValueRef Ref, LLVMBasicBlockRef After,
                                 Text Name, unsigned Number) {
  auto *F = unwrap<Function>(Ref);
  auto *New =
      BasicBlock::Create(F->getContext(), StringRef(Name), F,
                         After ? unwrap(After)->getNextNode() : &F->front());
  numberNewBlock(*New, Number);
  new UnreachableInst(F->getContext(), New);
  return wrap(New);
}

LLVMValueRef ssap_insert_jump(LLVMValueRef Before, LLVMBasicBlockRef Target) {
  return insert(JumpInst::Create(unwrap(Target)), Before);
}

/// The first target is the default, and each other has its index for a case.
LLVMValueRef ssap_insert_switch(LLVMValueRef Before, LLVMValueRef Index,
                                const LLVMBasicBlockRef *Targets,
                                size_t Count) {
  auto *Ty = cast<IntegerType>(unwrap(Index)->getType());
  auto *Switch = SwitchInst::Create(unwrap(Index), unwrap(Targets[0]), Count);
  for (size_t Case = 1; Case < Count; ++Case)
    Switch->addCase(ConstantInt::get(Ty, Case), unwrap(Targets[Case]));
  return insert(Switch, Before);
}

/// A value of type void stands for none.
LLVMValueRef ssap_insert_return(LLVMValueRef Before, LLVMValueRef Ref) {
  Value *V = unwrap(Ref);
  return insert(ReturnInst::Create(V->getContext(),
                                   V->getType()->isVoidTy() ? nullptr : V),
                Before);
}

LLVMValueRef ssap_insert_resume(LLVMValueRef Before, LLVMValueRef Exception) {
  return insert(ResumeInst::Create(unwrap(Exception)), Before);
}

LLVMValueRef ssap_insert_call(LLVMValueRef Before, LLVMValueRef Symbol,
                              LLVMValueRef *Arguments, size_t Count) {
  auto *Callee = cast<Function>(unwrap(Symbol)->stripPointerCastsAndAliases());
  auto *Call = CallInst::Create(Callee->getFunctionType(), unwrap(Symbol),
                                ArrayRef(unwrap(Arguments), Count));
  Call->setCallingConv(Callee->getCallingConv());
  insert(Call, Before);
  // In a function with debug info, the verifier wants a location on a call.
  DISubprogram *Scope = Call->getFunction()->getSubprogram();
  if (Scope && !Call->getDebugLoc())
    Call->setDebugLoc(DILocation::get(Call->getContext(), 0, 0, Scope));
  if (Call->getFunction()->hasFnAttribute(Attribute::StrictFP))
    Call->addFnAttr(Attribute::StrictFP);
  return wrap(Call);
}

/// Null if the operands do not fit.
LLVMValueRef ssap_insert_select(LLVMValueRef Before, LLVMValueRef Condition,
                                LLVMValueRef Yes, LLVMValueRef No) {
  Value *C = unwrap(Condition), *T = unwrap(Yes), *F = unwrap(No);
  return SelectInst::areInvalidOperands(C, T, F)
             ? nullptr
             : insert(SelectInst::Create(C, T, F), Before);
}

LLVMValueRef ssap_insert_freeze(LLVMValueRef Before, LLVMValueRef V) {
  return insert(new FreezeInst(unwrap(V)), Before);
}

LLVMValueRef ssap_insert_copy(LLVMValueRef Before, LLVMValueRef Ref) {
  const auto *Original = unwrap<Instruction>(Ref);
  Instruction *Copy = Original->clone();
  insert(Copy, Before);
  Copy->setDebugLoc(Original->getDebugLoc());
  Copy->setName(Original->getName());
  return wrap(Copy);
}

/// `Operation` counts from `and`, as Rust's `Logic` does.
LLVMValueRef ssap_insert_logic(LLVMValueRef Before, uint8_t Operation,
                               LLVMValueRef A, LLVMValueRef B) {
  constexpr Instruction::BinaryOps Opcodes[] = {
      Instruction::And, Instruction::Or, Instruction::Xor};
  return insert(
      BinaryOperator::Create(Opcodes[Operation], unwrap(A), unwrap(B)), Before);
}

} // extern "C"
