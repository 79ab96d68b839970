// Reads blocks and their edges.
#include "shim.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"
using namespace llvm;

extern "C" {

unsigned ssap_block_number(LLVMBasicBlockRef B) {
  return unwrap(B)->getNumber();
}

unsigned ssap_block_number_limit(LLVMValueRef F) {
  return unwrap<Function>(F)->getMaxBlockNumber();
}

LLVMValueRef ssap_first_instruction(LLVMBasicBlockRef B) {
  return wrap(&unwrap(B)->front());
}

/// Null after the terminator.
LLVMValueRef ssap_next_instruction(LLVMValueRef I) {
  return wrap(unwrap<Instruction>(I)->getNextNode());
}

/// Null if nothing but phis may be added to the block.
LLVMValueRef ssap_first_insertion_point(LLVMBasicBlockRef B) {
  auto Point = unwrap(B)->getFirstInsertionPt();
  return Point == unwrap(B)->end() ? nullptr : wrap(&*Point);
}

/// Writes the numbers of up to `Room` successors, and returns how many there
/// are.
size_t ssap_successors(LLVMBasicBlockRef B, unsigned *Out, size_t Room) {
  auto Copy = [&](const auto *Terminator) {
    const size_t Count = Terminator->getNumSuccessors();
    for (size_t Edge = 0; Edge < std::min(Count, Room); ++Edge)
      Out[Edge] = Terminator->getSuccessor(Edge)->getNumber();
    return Count;
  };
  // Only the methods of the subclass are inline.
  const Instruction *Terminator = unwrap(B)->getTerminator();
  if (const auto *Branch = dyn_cast<BranchInst>(Terminator))
    return Copy(Branch);
  if (const auto *Invoke = dyn_cast<InvokeInst>(Terminator))
    return Copy(Invoke);
  return Copy(Terminator);
}

/// Null unless exactly one edge enters the block.
LLVMBasicBlockRef ssap_single_predecessor(LLVMBasicBlockRef B) {
  return wrap(unwrap(B)->getSinglePredecessor());
}

/// Null unless the block ends in a conditional `br` or a `switch`.
LLVMValueRef ssap_branch_condition(LLVMBasicBlockRef B) {
  const Instruction *Terminator = unwrap(B)->getTerminator();
  if (const auto *Branch = dyn_cast<BranchInst>(Terminator))
    return Branch->isConditional() ? wrap(Branch->getCondition()) : nullptr;
  if (const auto *Switch = dyn_cast<SwitchInst>(Terminator))
    return wrap(Switch->getCondition());
  return nullptr;
}

} // extern "C"
