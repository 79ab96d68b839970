// Edits LLVM's dominator tree and loops in place.
#include "prefetch.h"
#include "shim.h"
#include "versions.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
using namespace llvm;
using namespace ssapasses;

extern "C" {

DominatorTree *ssap_cached_tree(LLVMValueRef F,
                                FunctionAnalysisManager *Analyses) {
  return Analyses->getCachedResult<DominatorTreeAnalysis>(*unwrap<Function>(F));
}

LoopInfo *ssap_cached_loops(LLVMValueRef F, FunctionAnalysisManager *Analyses) {
  return Analyses->getCachedResult<LoopAnalysis>(*unwrap<Function>(F));
}

/// Does nothing if the tree has the block already, or lacks its parent.
void ssap_add_leaf(DominatorTree *Tree, LLVMBasicBlockRef B,
                   LLVMBasicBlockRef Parent) {
  if (!Tree->getNode(unwrap(B)) && Tree->getNode(unwrap(Parent)))
    Tree->addNewBlock(unwrap(B), unwrap(Parent));
}

void ssap_add_to_loop_of(LoopInfo *Loops, LLVMBasicBlockRef B,
                         LLVMBasicBlockRef Header) {
  if (Loop *L = Loops->getLoopFor(unwrap(Header)))
    L->addBasicBlockToLoop(unwrap(B), *Loops);
}

void ssap_prefetch_tree(const DominatorTree *Tree) {
  for (const BasicBlock &B : *Tree->getRoot()->getParent())
    prefetch(Tree->getNode(&B), 0, 2 * CacheLine);
}

/// Null for a block that the tree lacks.
DomTreeNode *ssap_node_of(const DominatorTree *Tree, LLVMBasicBlockRef B) {
  return Tree->getNode(unwrap(B));
}

LLVMBasicBlockRef ssap_node_block(const DomTreeNode *Node) {
  return wrap(Node->getBlock());
}

DomTreeNode *ssap_node_parent(const DomTreeNode *Node) {
  return Node->getIDom();
}

void ssap_node_children(const DomTreeNode *Node, Sink<DomTreeNode *> Out) {
  for_each(Node->children(), Out);
}

/// Makes a node a leaf below `Parent`, and leaves it among its old siblings.
/// Unlike setIDom, this neither searches those nor visits the subtree.
void ssap_replant_node(DomTreeNode *Node, DomTreeNode *Parent) {
  resetNode(*Node, Parent);
  addChild(*Parent, *Node);
}

/// Frees a node, without a look at its children. If `Listed`, it is searched
/// for among its siblings.
void ssap_erase_node(DominatorTree *Tree, DomTreeNode *Node, bool Listed) {
  dropChildren(*Node, Listed);
  Tree->eraseNode(Node->getBlock());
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

void ssap_rebuild_tree(DominatorTree *Tree, LLVMValueRef F) {
  Tree->recalculate(*unwrap<Function>(F));
}

} // extern "C"
