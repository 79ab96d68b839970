// Reads blocks and their edges. An erased block is empty.
#include "prefetch.h"
#include "shim.h"
#include "versions.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/ProfDataUtils.h"
using namespace llvm;
using namespace ssapasses;

namespace {
/// Applies `Read` to a terminator as its own class, where that is a common one.
/// Only the methods of the subclass are inline.
template <typename Reader>
auto readTerminator(LLVMBasicBlockRef B, Reader Read) {
  const Instruction *Terminator = terminatorOf(*unwrap(B));
  if (const auto *Branch = dyn_cast_if_present<ForkInst>(Terminator))
    return Read(Branch);
  if (const auto *Jump = dyn_cast_if_present<JumpInst>(Terminator))
    return Read(Jump);
  if (const auto *Invoke = dyn_cast_if_present<InvokeInst>(Terminator))
    return Read(Invoke);
  return Terminator ? Read(Terminator) : decltype(Read(Terminator)){};
}

struct Edge {
  LLVMBasicBlockRef From;
  unsigned Index;
};

/// Which of its terminator's successors a use of a block is.
unsigned successorIndex(const Use &U) {
  const auto *Terminator = cast<Instruction>(U.getUser());
  const unsigned Operands = Terminator->getNumOperands();
  if (isBranchOpcode(Terminator->getOpcode()))
    return branchEdgeOf(U);
  // Before LLVM 22, the cases' values lie between the successors.
  if (isa<SwitchInst, IndirectBrInst>(Terminator))
    return (U.getOperandNo() - 1) /
           (Operands > Terminator->getNumSuccessors() + 1 ? 2 : 1);
  return std::count_if(Terminator->op_begin(), &U, [](const Use &Earlier) {
    return isa<BasicBlock>(Earlier);
  });
}
} // namespace

extern "C" {

unsigned ssap_block_number(LLVMBasicBlockRef B) { return numberOf(*unwrap(B)); }

unsigned ssap_number_blocks(LLVMValueRef F) {
  return numberBlocks(*unwrap<Function>(F));
}

LLVMValueRef ssap_block_as_value(LLVMBasicBlockRef B) {
  return wrap(static_cast<Value *>(unwrap(B)));
}

LLVMBasicBlockRef ssap_entry_block(LLVMValueRef F) {
  return wrap(&unwrap<Function>(F)->getEntryBlock());
}

bool ssap_has_one_block(LLVMValueRef Ref) {
  const auto *F = unwrap<Function>(Ref);
  return &F->front() == &F->back();
}

/// Passes over erased blocks. Null after the last.
LLVMBasicBlockRef ssap_next_block(LLVMValueRef F, LLVMBasicBlockRef B) {
  auto Next = std::next(unwrap(B)->getIterator());
  const auto End = unwrap<Function>(F)->end();
  while (Next != End && Next->empty())
    ++Next;
  return Next == End ? nullptr : wrap(&*Next);
}

void ssap_prefetch_terminator(LLVMBasicBlockRef B) {
  // Blocks are mostly allocated in layout order.
  prefetch(unwrap(B), 8 * CacheLine, 2 * CacheLine);
  // Its successors are the last of the operands that lie before it.
  if (!unwrap(B)->empty())
    prefetch(&unwrap(B)->back(), -3 * int(sizeof(Use)), 3 * CacheLine);
}

void ssap_prefetch_instructions(LLVMBasicBlockRef B) {
  if (!unwrap(B)->empty())
    prefetch(&unwrap(B)->front(), -CacheLine, 8 * CacheLine);
}

LLVMValueRef ssap_first_instruction(LLVMBasicBlockRef B) {
  return unwrap(B)->empty() ? nullptr : wrap(&unwrap(B)->front());
}

LLVMValueRef ssap_terminator(LLVMBasicBlockRef B) {
  return wrap(terminatorOf(*unwrap(B)));
}

/// Null after the terminator.
LLVMValueRef ssap_next_instruction(LLVMValueRef I) {
  return wrap(unwrap<Instruction>(I)->getNextNode());
}

/// Null before the first.
LLVMValueRef ssap_previous_instruction(LLVMValueRef I) {
  return wrap(unwrap<Instruction>(I)->getPrevNode());
}

/// Null if nothing but phis may be added to the block.
LLVMValueRef ssap_first_insertion_point(LLVMBasicBlockRef B) {
  auto Point = unwrap(B)->getFirstInsertionPt();
  return Point == unwrap(B)->end() ? nullptr : wrap(&*Point);
}

bool ssap_has_address_taken(LLVMBasicBlockRef B) {
  return unwrap(B)->hasAddressTaken();
}

bool ssap_is_exception_pad(LLVMBasicBlockRef B) {
  return !unwrap(B)->empty() && unwrap(B)->isEHPad();
}

/// Writes the numbers of up to `Room` successors, and returns how many there
/// are.
size_t ssap_successors(LLVMBasicBlockRef B, unsigned *Out, size_t Room) {
  return readTerminator(B, [&](const auto *Terminator) {
    const size_t Count = Terminator->getNumSuccessors();
    for (size_t Edge = 0; Edge < std::min(Count, Room); ++Edge)
      Out[Edge] = numberOf(*Terminator->getSuccessor(Edge));
    return Count;
  });
}

/// Null if there is no such edge.
LLVMBasicBlockRef ssap_successor(LLVMBasicBlockRef B, unsigned Edge) {
  return readTerminator(B, [&](const auto *Terminator) {
    return Edge < Terminator->getNumSuccessors()
               ? wrap(Terminator->getSuccessor(Edge))
               : nullptr;
  });
}

/// Null unless the block ends in an unconditional `br`.
LLVMBasicBlockRef ssap_jump_target(LLVMBasicBlockRef B) {
  const auto *Jump = dyn_cast_if_present<JumpInst>(terminatorOf(*unwrap(B)));
  return Jump && !hasCondition(*Jump) ? wrap(Jump->getSuccessor(0)) : nullptr;
}

/// The target of all of a block's edges, or null unless there is one and
/// nothing else refers to it.
LLVMBasicBlockRef ssap_private_successor(LLVMBasicBlockRef B) {
  return readTerminator(B, [](const auto *Terminator) -> LLVMBasicBlockRef {
    const unsigned Count = Terminator->getNumSuccessors();
    const BasicBlock *Target = Count ? Terminator->getSuccessor(0) : nullptr;
    for (unsigned Edge = 1; Edge < Count; ++Edge)
      if (Terminator->getSuccessor(Edge) != Target)
        return nullptr;
    // Any other use lies far away in memory, so it is not read.
    auto IsOwn = [&](const Use &U) {
      return !std::less()(&U, Terminator->op_begin()) &&
             std::less()(&U, Terminator->op_end());
    };
    // Since LLVM 23, a `blockaddress` is no use of its block.
    return Target && all_of(Target->uses(), IsOwn) && !Target->hasAddressTaken()
               ? wrap(Target)
               : nullptr;
  });
}

/// Null unless exactly one edge enters the block.
LLVMBasicBlockRef ssap_single_predecessor(LLVMBasicBlockRef B) {
  return wrap(unwrap(B)->getSinglePredecessor());
}

/// Null unless the block ends in a conditional `br` or a `switch`.
LLVMValueRef ssap_branch_condition(LLVMBasicBlockRef B) {
  const Instruction *Terminator = terminatorOf(*unwrap(B));
  if (const auto *Branch = dyn_cast_if_present<ForkInst>(Terminator))
    return hasCondition(*Branch) ? wrap(Branch->getCondition()) : nullptr;
  if (const auto *Switch = dyn_cast_if_present<SwitchInst>(Terminator))
    return wrap(Switch->getCondition());
  return nullptr;
}

/// Sends nothing if the terminator has no weights.
void ssap_edge_weights(LLVMValueRef Terminator, Sink<uint32_t> Out) {
  SmallVector<uint32_t> Weights;
  if (extractBranchWeights(
          getBranchWeightMDNode(*unwrap<Instruction>(Terminator)), Weights))
    for_each(Weights, Out);
}

bool ssap_has_predecessors(LLVMBasicBlockRef B) {
  return !pred_empty(unwrap(B));
}

bool ssap_has_use_count_as_block(LLVMBasicBlockRef B, unsigned Count) {
  return unwrap(B)->hasNUses(Count);
}

void ssap_edges_in(LLVMBasicBlockRef B, Sink<Edge> Out) {
  for (const Use &U : unwrap(B)->uses())
    if (const auto *Terminator = dyn_cast<Instruction>(U.getUser()))
      Out({wrap(Terminator->getParent()), successorIndex(U)});
}

bool ssap_may_be_join(LLVMBasicBlockRef B) {
  return !unwrap(B)->use_empty() && !unwrap(B)->hasOneUse();
}

} // extern "C"
