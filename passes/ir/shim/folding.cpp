// What LLVM can tell about the results of instructions and branches.
#include "shim.h"
#include "versions.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/Loads.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
using namespace llvm;
using namespace ssapasses;

namespace {
enum class Relation : uint8_t { None, Equal, Unequal, Strict, OrEqual };
} // namespace

extern "C" {

/// Null if there is nothing simpler.
LLVMValueRef ssap_simplified(LLVMValueRef Ref) {
  auto *I = unwrap<Instruction>(Ref);
  return wrap(simplifyInstruction(I, SimplifyQuery(I->getDataLayout())));
}

/// Fails unless the selector is a constant that picks an edge.
bool ssap_edge_for(LLVMValueRef Terminator, LLVMValueRef Selector,
                   unsigned *Edge) {
  const auto *I = unwrap<Instruction>(Terminator);
  const auto *Number = dyn_cast<ConstantInt>(unwrap(Selector));
  if (const auto *Switch = dyn_cast<SwitchInst>(I); Switch && Number) {
    *Edge = Switch->findCaseValue(Number)->getSuccessorIndex();
    return true;
  }
  if (isa<ForkInst>(I) && Number) {
    *Edge = Number->isZero();
    return true;
  }
  if (const auto *Address = dyn_cast<BlockAddress>(unwrap(Selector)))
    for (*Edge = 0; *Edge < I->getNumSuccessors(); ++*Edge)
      if (I->getSuccessor(*Edge) == Address->getBasicBlock())
        return true;
  return false;
}

/// Null unless the edge is a case of a `switch`.
LLVMValueRef ssap_case_value(LLVMValueRef Terminator, unsigned Edge) {
  auto *Switch = dyn_cast<SwitchInst>(unwrap(Terminator));
  if (!Switch || Edge == 0 || Edge >= Switch->getNumSuccessors())
    return nullptr;
  return wrap(
      SwitchInst::CaseIt::fromSuccessorIndex(Switch, Edge)->getCaseValue());
}

Relation ssap_relation(LLVMValueRef V) {
  const auto *Compare = dyn_cast<ICmpInst>(unwrap(V));
  if (!Compare)
    return Relation::None;
  if (Compare->isEquality())
    return Compare->isTrueWhenEqual() ? Relation::Equal : Relation::Unequal;
  return Compare->isTrueWhenEqual() ? Relation::OrEqual : Relation::Strict;
}

bool ssap_is_sum(LLVMValueRef I) {
  return isa<AddOperator, SubOperator>(unwrap(I));
}

bool ssap_cannot_wrap(LLVMValueRef I) {
  const auto *Sum = dyn_cast<OverflowingBinaryOperator>(unwrap(I));
  return Sum && (Sum->hasNoSignedWrap() || Sum->hasNoUnsignedWrap());
}

bool ssap_is_null_pointer(LLVMValueRef V) {
  return isa<ConstantPointerNull>(unwrap(V));
}

bool ssap_may_replace_if_equal(LLVMValueRef F, LLVMValueRef Old,
                               LLVMValueRef New) {
  return !unwrap(Old)->getType()->isPointerTy() ||
         canReplacePointersIfEqual(unwrap(Old), unwrap(New),
                                   unwrap<Function>(F)->getDataLayout());
}

LLVMValueRef ssap_simplified_with(LLVMValueRef Ref, LLVMValueRef *Operands) {
  auto *I = unwrap<Instruction>(Ref);
  return wrap(simplifyInstructionWithOperands(
      I, ArrayRef(unwrap(Operands), I->getNumOperands()),
      SimplifyQuery(I->getDataLayout())));
}

/// Null unless it is an `and`.
LLVMValueRef ssap_mask(LLVMValueRef Ref) {
  const auto *I = unwrap<Instruction>(Ref);
  return I->getOpcode() == Instruction::And ? wrap(I->getOperand(1)) : nullptr;
}

bool ssap_has_range(LLVMValueRef I) {
  const auto *Call = dyn_cast<CallBase>(unwrap(I));
  return (Call && Call->getRange()) ||
         unwrap<Instruction>(I)->hasMetadata(LLVMContext::MD_range);
}

} // extern "C"
