// LLVM's dominator tree and its queries about values.
#include "shim.h"
#include "versions.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/SimplifyQuery.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
using namespace llvm;
using namespace ssapasses;

namespace {
struct TreeNode {
  unsigned Parent;
  unsigned Depth;
};
} // namespace

extern "C" {

DominatorTree *ssap_dominator_tree(LLVMValueRef F,
                                   FunctionAnalysisManager *Analyses) {
  return &Analyses->getResult<DominatorTreeAnalysis>(*unwrap<Function>(F));
}

AssumptionCache *ssap_assumption_cache(LLVMValueRef F,
                                       FunctionAnalysisManager *Analyses) {
  return &Analyses->getResult<AssumptionAnalysis>(*unwrap<Function>(F));
}

bool ssap_module_declares_assume(LLVMValueRef F) {
  return declares(*unwrap<Function>(F)->getParent(), Intrinsic::assume);
}

bool ssap_module_declares_convergence_loop(LLVMValueRef F) {
  return declares(*unwrap<Function>(F)->getParent(),
                  Intrinsic::experimental_convergence_loop);
}

bool ssap_block_dominates(const DominatorTree *Tree, LLVMBasicBlockRef A,
                          LLVMBasicBlockRef B) {
  return Tree->dominates(unwrap(A), unwrap(B));
}

bool ssap_value_dominates(const DominatorTree *Tree, LLVMValueRef V,
                          LLVMValueRef User) {
  return Tree->dominates(unwrap(V), unwrap<Instruction>(User));
}

bool ssap_is_reachable(const DominatorTree *Tree, LLVMBasicBlockRef B) {
  return Tree->isReachableFromEntry(unwrap(B));
}

/// 0 for an unreachable block.
unsigned ssap_tree_depth(const DominatorTree *Tree, LLVMBasicBlockRef B) {
  const DomTreeNode *Node = Tree->getNode(unwrap(B));
  return Node ? Node->getLevel() : 0;
}

/// Describes each reachable block but the entry, at its number in `Out`.
void ssap_tree_nodes(const DominatorTree *Tree, TreeNode *Out) {
  for (const BasicBlock &B : drop_begin(*Tree->getRoot()->getParent()))
    if (const DomTreeNode *Node = Tree->getNode(&B))
      Out[numberOf(B)] = {numberOf(*Node->getIDom()->getBlock()),
                          Node->getLevel()};
}

/// `At`, `Tree` and `Assumptions` may be null.
bool ssap_is_never_poison(LLVMValueRef V, LLVMValueRef At,
                          const DominatorTree *Tree,
                          AssumptionCache *Assumptions, unsigned Levels) {
  const unsigned Depth =
      MaxAnalysisRecursionDepth - std::min(Levels, MaxAnalysisRecursionDepth);
  return isGuaranteedNotToBePoison(unwrap(V), Assumptions,
                                   cast_if_present<Instruction>(unwrap(At)),
                                   Tree, Depth);
}

bool ssap_is_assumed_noundef(LLVMValueRef V, LLVMValueRef At,
                             const DominatorTree *Tree,
                             AssumptionCache *Assumptions) {
  return isAssumed(unwrap(V), Attribute::NoUndef, unwrap<Instruction>(At), Tree,
                   *Assumptions);
}

bool ssap_can_create_poison(LLVMValueRef I) {
  return canCreatePoison(unwrap<Operator>(I));
}

bool ssap_propagates_poison(LLVMValueRef I, unsigned Operand) {
  return propagatesPoison(unwrap<Instruction>(I)->getOperandUse(Operand));
}

/// `Tree` and `Assumptions` may be null.
bool ssap_is_known_nonzero(LLVMValueRef V, LLVMValueRef At,
                           const DominatorTree *Tree,
                           AssumptionCache *Assumptions) {
  const auto *I = unwrap<Instruction>(At);
  return isKnownNonZero(
      unwrap(V), SimplifyQuery(I->getDataLayout(), Tree, Assumptions, I));
}

bool ssap_is_well_defined(LLVMValueRef V) {
  return isGuaranteedNotToBeUndefOrPoison(unwrap(V));
}

} // extern "C"
