// Edits LLVM's dominator tree and loops in place.
#include "shim.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
using namespace llvm;

extern "C" {

DominatorTree *ssap_cached_tree(LLVMValueRef F,
                                FunctionAnalysisManager *Analyses) {
  return Analyses->getCachedResult<DominatorTreeAnalysis>(*unwrap<Function>(F));
}

LoopInfo *ssap_cached_loops(LLVMValueRef F, FunctionAnalysisManager *Analyses) {
  return Analyses->getCachedResult<LoopAnalysis>(*unwrap<Function>(F));
}

/// Null past the last child, and for a block without a node.
LLVMBasicBlockRef ssap_tree_child(const DominatorTree *Tree,
                                  LLVMBasicBlockRef B, size_t Index) {
  const DomTreeNode *Node = Tree->getNode(unwrap(B));
  return Node && Index < Node->getNumChildren()
             ? wrap(Node->begin()[Index]->getBlock())
             : nullptr;
}

/// Makes a block's node a leaf below `Parent`, which may be null. Unlike
/// setIDom, this neither searches the old siblings nor visits the subtree.
void ssap_replant_node(DominatorTree *Tree, LLVMBasicBlockRef B,
                       LLVMBasicBlockRef Parent) {
  DomTreeNode *Node = Tree->getNode(unwrap(B));
  DomTreeNode *Above = Parent ? Tree->getNode(unwrap(Parent)) : nullptr;
  *Node = DomTreeNode(unwrap(B), Above);
  if (Above)
    Above->addChild(Node);
}

/// The node must be a leaf.
void ssap_erase_node(DominatorTree *Tree, LLVMBasicBlockRef B) {
  Tree->eraseNode(unwrap(B));
}

void ssap_forget_innermost_loop(LoopInfo *Loops, LLVMBasicBlockRef B) {
  Loops->changeLoopFor(unwrap(B), nullptr);
}

/// Takes all erased blocks out of one loop's own lists.
void ssap_drop_erased_blocks(Loop *L) {
  erase_if(L->getBlocksVector(), [&](const BasicBlock *B) {
    return B->empty() && L->getBlocksSet().erase(B);
  });
}

} // extern "C"
