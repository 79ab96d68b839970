// What the CFG passes are held against.
#include "oracles.h"
#include "llvm/Analysis/DomTreeUpdater.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
using namespace llvm;

/// Offers each block to LLVM's own utility, and like our pass keeps the
/// analyses that are cached.
PreservedAnalyses oracles::stockMerge(Function &F,
                                      FunctionAnalysisManager &Analyses) {
  auto *Tree = Analyses.getCachedResult<DominatorTreeAnalysis>(F);
  auto *Loops = Analyses.getCachedResult<LoopAnalysis>(F);
  DomTreeUpdater Updater(Tree, DomTreeUpdater::UpdateStrategy::Lazy);
  size_t Merged = 0;
  for (BasicBlock &B : make_early_inc_range(F))
    Merged += MergeBlockIntoPredecessor(&B, Tree ? &Updater : nullptr, Loops);
  PreservedAnalyses Kept;
  Kept.preserve<DominatorTreeAnalysis>();
  Kept.preserve<LoopAnalysis>();
  return Merged ? Kept : PreservedAnalyses::all();
}

static bool areSame(const Loop *A, const Loop *B) {
  if (!A || !B)
    return A == B;
  return A->getHeader() == B->getHeader() &&
         A->getLoopDepth() == B->getLoopDepth() &&
         A->getBlocksSet() == B->getBlocksSet() &&
         A->getNumBlocks() == B->getNumBlocks() &&
         all_of(A->blocks(), [&](auto *Block) { return B->contains(Block); });
}

/// Fails unless the dominator tree and the loops are cached, and equal fresh
/// ones. LLVM's own verifiers do nothing without assertions.
PreservedAnalyses oracles::checkCached(Function &F,
                                       FunctionAnalysisManager &Analyses) {
  auto Require = [&](bool Holds, const char *Problem) {
    if (!Holds)
      report_fatal_error(F.getName() + ": " + Problem,
                         /*gen_crash_diag=*/false);
  };
  const auto *Tree = Analyses.getCachedResult<DominatorTreeAnalysis>(F);
  const auto *Loops = Analyses.getCachedResult<LoopAnalysis>(F);
  Require(Tree && Loops, "the analyses were not preserved");
  // This compares with a fresh tree, and checks depths and DFS numbers.
  Require(Tree->verify(DominatorTree::VerificationLevel::Fast),
          "the dominator tree is stale");
  const LoopInfo Fresh(*Tree);
  for (const BasicBlock &B : F)
    Require(areSame(Loops->getLoopFor(&B), Fresh.getLoopFor(&B)),
            "the loops are stale");
  return PreservedAnalyses::all();
}

/// Names each loop for which `isLoopSimplifyForm` does not hold.
PreservedAnalyses oracles::printUnsimplified(Function &F,
                                             FunctionAnalysisManager &) {
  const DominatorTree Tree(F);
  const LoopInfo Loops(Tree);
  for (const Loop *L : Loops.getLoopsInPreorder())
    if (!L->isLoopSimplifyForm())
      outs() << F.getName() << ' ' << L->getHeader()->getName() << '\n';
  return PreservedAnalyses::all();
}
