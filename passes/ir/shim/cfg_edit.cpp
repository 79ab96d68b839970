// Creates, changes and erases blocks, edges and phi entries.
#include "versions.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/ProfDataUtils.h"
using namespace llvm;
using namespace ssapasses;

namespace {
/// Unlike replacing all uses, this leaves the phis of successors alone.
void redirectEdges(BasicBlock &From, BasicBlock &To) {
  while (!From.use_empty())
    From.use_begin()->set(&To);
}

/// A terminator like `Old` that has only `Edges`.
Instruction *createWithEdges(Instruction &Old, ArrayRef<unsigned> Edges) {
  if (Edges.empty())
    return new UnreachableInst(Old.getContext());
  BasicBlock *First = Old.getSuccessor(Edges.front());
  if (Edges.size() == 1)
    return JumpInst::Create(First);
  if (auto *Indirect = dyn_cast<IndirectBrInst>(&Old)) {
    auto *New = IndirectBrInst::Create(Indirect->getAddress(), Edges.size());
    for (unsigned Edge : Edges)
      New->addDestination(Old.getSuccessor(Edge));
    return New;
  }
  auto *Switch = cast<SwitchInst>(&Old);
  auto *New = SwitchInst::Create(Switch->getCondition(), First, Edges.size());
  for (unsigned Edge : Edges.drop_front()) {
    auto Case = SwitchInst::CaseIt::fromSuccessorIndex(Switch, Edge);
    New->addCase(Case->getCaseValue(), Case->getCaseSuccessor());
  }
  return New;
}

void copyWeights(const Instruction &Old, ArrayRef<unsigned> Edges,
                 Instruction &New) {
  SmallVector<uint32_t> All, Kept;
  if (!extractBranchWeights(getBranchWeightMDNode(Old), All))
    return;
  for (unsigned Edge : Edges)
    Kept.push_back(All[Edge]);
  setBranchWeights(New, Kept, hasBranchWeightOrigin(Old));
}
} // namespace

extern "C" {

void ssap_set_successor(LLVMBasicBlockRef B, unsigned Edge,
                        LLVMBasicBlockRef Target) {
  unwrap(B)->getTerminator()->setSuccessor(Edge, unwrap(Target));
}

/// Adds a second terminator after a `br`, `switch` or `indirectbr`, with some
/// but not all of its edges.
void ssap_append_with_edges(LLVMValueRef Ref, const unsigned *Kept,
                            size_t Count) {
  Instruction &Old = *unwrap<Instruction>(Ref);
  const ArrayRef Edges(Kept, Count);
  Instruction *New = createWithEdges(Old, Edges);
  New->insertAfter(&Old);
  New->copyMetadata(Old, {LLVMContext::MD_dbg, LLVMContext::MD_annotation,
                          LLVMContext::MD_loop});
  if (Count > 1) {
    New->copyMetadata(Old, {LLVMContext::MD_unpredictable});
    copyWeights(Old, Edges, *New);
  }
}

/// Moves all of `Lower` behind the terminator of `Upper`.
void ssap_append_block(LLVMBasicBlockRef UpperRef, LLVMBasicBlockRef LowerRef) {
  BasicBlock *Upper = unwrap(UpperRef), *Lower = unwrap(LowerRef);
  Instruction &Last = Upper->back(), &First = Lower->front();
  Upper->splice(Upper->end(), Lower);
  // Erasing `Last` hands its records on all at once, but only to an instruction
  // without any. Otherwise a long chain would move them again at each link.
  if (Last.DebugMarker && First.DebugMarker) {
    Last.DebugMarker->absorbDebugValues(*First.DebugMarker,
                                        /*InsertAtHead=*/false);
    First.DebugMarker->eraseFromParent();
  }
}

/// Moves all but the terminator of `From` to just before that of `To`.
void ssap_hoist_instructions(LLVMBasicBlockRef From, LLVMBasicBlockRef To) {
  const auto Last = unwrap(From)->back().getIterator();
  unwrap(To)->splice(unwrap(To)->back().getIterator(), unwrap(From),
                     unwrap(From)->begin(), Last);
}

void ssap_inherit_name(LLVMBasicBlockRef Heir, LLVMBasicBlockRef From) {
  if (!unwrap(Heir)->hasName() && unwrap(From)->hasName())
    unwrap(Heir)->takeName(unwrap(From));
}

LLVMBasicBlockRef ssap_insert_jump_block(LLVMBasicBlockRef AfterRef,
                                         LLVMBasicBlockRef Target,
                                         unsigned Number) {
  BasicBlock *After = unwrap(AfterRef);
  const std::string Name =
      After->hasName() ? (After->getName() + ".split").str() : "";
  auto *New = BasicBlock::Create(After->getContext(), Name, After->getParent(),
                                 After->getNextNode());
  numberNewBlock(*New, Number);
  JumpInst::Create(unwrap(Target), New)
      ->setDebugLoc(After->back().getDebugLoc());
  return wrap(New);
}

MDNode *ssap_loop_metadata(LLVMValueRef I) {
  return unwrap<Instruction>(I)->getMetadata(LLVMContext::MD_loop);
}

void ssap_set_loop_metadata(LLVMValueRef I, MDNode *Node) {
  unwrap<Instruction>(I)->setMetadata(LLVMContext::MD_loop, Node);
}

void ssap_set_incoming_block(LLVMValueRef Phi, unsigned Index,
                             LLVMBasicBlockRef B) {
  unwrap<PHINode>(Phi)->setIncomingBlock(Index, unwrap(B));
}

/// The last entry takes the place of the removed one.
void ssap_remove_incoming(LLVMValueRef Ref, unsigned Index) {
  auto *Phi = unwrap<PHINode>(Ref);
  const unsigned Last = Phi->getNumIncomingValues() - 1;
  Phi->setIncomingValue(Index, Phi->getIncomingValue(Last));
  Phi->setIncomingBlock(Index, Phi->getIncomingBlock(Last));
  Phi->removeIncomingValue(Last, /*DeletePHIIfEmpty=*/false);
}

/// Fails if an edge still leads to the block.
bool ssap_free_block(LLVMBasicBlockRef B) {
  if (!pred_empty(unwrap(B)))
    return false;
  unwrap(B)->eraseFromParent();
  return true;
}

bool ssap_must_progress(MDNode *Loop) {
  return Loop->getNumOperands() &&
         findOptionMDForLoopID(Loop, "llvm.loop.mustprogress");
}

/// With no weights, drops those that it has.
void ssap_set_edge_weights(LLVMValueRef Ref, const uint32_t *Weights,
                           size_t Count) {
  auto *Terminator = unwrap<Instruction>(Ref);
  Terminator->setMetadata(LLVMContext::MD_prof, nullptr);
  if (Count)
    setBranchWeights(*Terminator, {Weights, Count}, /*IsExpected=*/false);
}

/// The new block gets the upper part if `MoveHead`, or else the lower one.
LLVMBasicBlockRef ssap_split_block(LLVMValueRef Ref, bool MoveHead,
                                   unsigned Number) {
  auto *I = unwrap<Instruction>(Ref);
  BasicBlock *Old = I->getParent();
  auto *New = BasicBlock::Create(I->getContext(), "", Old->getParent(),
                                 MoveHead ? Old : Old->getNextNode());
  numberNewBlock(*New, Number);
  if (MoveHead) {
    redirectEdges(*Old, *New);
    New->takeName(Old);
  }
  auto *Jump = JumpInst::Create(MoveHead ? Old : New);
  Jump->insertBefore(*Old, I->getIterator());
  Jump->setDebugLoc(I->getDebugLoc());
  if (MoveHead)
    New->splice(New->end(), Old, Old->begin(), I->getIterator());
  else
    New->splice(New->end(), Old, I->getIterator(), Old->end());
  return wrap(New);
}

/// Moves all but the terminator of `Upper`, and the edges into it, to `Lower`.
void ssap_prepend_block(LLVMBasicBlockRef UpperRef,
                        LLVMBasicBlockRef LowerRef) {
  BasicBlock *Upper = unwrap(UpperRef), *Lower = unwrap(LowerRef);
  redirectEdges(*Upper, *Lower);
  Lower->splice(Lower->begin(), Upper, Upper->begin(),
                Upper->back().getIterator());
}

/// Null for the entry.
LLVMBasicBlockRef ssap_previous_block(LLVMBasicBlockRef B) {
  return wrap(unwrap(B)->getPrevNode());
}

} // extern "C"
