// Passes that the tests and the benchmark load into opt beside the plugin.
#include "llvm/Analysis/DomTreeUpdater.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include <chrono>
#include <fstream>
using namespace llvm;

namespace {
/// `stock-merge` offers each block to LLVM's own utility, and like our pass
/// keeps the analyses that are cached.
struct StockMerge : PassInfoMixin<StockMerge> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &Analyses) {
    auto *Tree = Analyses.getCachedResult<DominatorTreeAnalysis>(F);
    auto *Loops = Analyses.getCachedResult<LoopAnalysis>(F);
    DomTreeUpdater Updater(Tree, DomTreeUpdater::UpdateStrategy::Lazy);
    size_t Merged = 0;
    for (BasicBlock &B : make_early_inc_range(F))
      Merged += MergeBlockIntoPredecessor(&B, Tree ? &Updater : nullptr, Loops);
    return Merged ? PreservedAnalyses::none()
                        .preserve<DominatorTreeAnalysis>()
                        .preserve<LoopAnalysis>()
                  : PreservedAnalyses::all();
  }
};

/// `check-cached` fails unless the dominator tree and the loops are cached, and
/// equal fresh ones. LLVM's own verifiers do nothing without assertions.
struct CheckCached : PassInfoMixin<CheckCached> {
  static bool areSame(const Loop *A, const Loop *B) {
    if (!A || !B)
      return A == B;
    return A->getHeader() == B->getHeader() &&
           A->getLoopDepth() == B->getLoopDepth() &&
           A->getBlocksSet() == B->getBlocksSet() &&
           A->getNumBlocks() == B->getNumBlocks() &&
           all_of(A->blocks(), [&](auto *Block) { return B->contains(Block); });
  }

  PreservedAnalyses run(Function &F, FunctionAnalysisManager &Analyses) {
    auto Require = [&](bool Holds, const char *Problem) {
      if (!Holds)
        reportFatalUsageError(F.getName() + ": " + Problem);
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
};

using Clock = std::chrono::steady_clock;
Clock::time_point Started;

struct StartClock : PassInfoMixin<StartClock> {
  PreservedAnalyses run(Module &, ModuleAnalysisManager &) {
    Started = Clock::now();
    return PreservedAnalyses::all();
  }
};

/// `stop-clock` prints the milliseconds since `start-clock` and the peak
/// resident KiB, and exits: taking the module apart would only take time.
struct StopClock : PassInfoMixin<StopClock> {
  PreservedAnalyses run(Module &, ModuleAnalysisManager &) {
    const std::chrono::duration<double, std::milli> Elapsed =
        Clock::now() - Started;
    std::ifstream Status("/proc/self/status");
    std::string Word;
    while (Status >> Word && Word != "VmHWM:") {
    }
    Status >> Word;
    outs() << format("%f ", Elapsed.count()) << Word << '\n';
    outs().flush();
    std::_Exit(0);
  }
};

template <typename Pass, typename Manager>
void offer(PassBuilder &Builder, StringRef Name) {
  Builder.registerPipelineParsingCallback(
      [Name](StringRef Spelling, Manager &To,
             ArrayRef<PassBuilder::PipelineElement>) {
        if (Spelling != Name)
          return false;
        To.addPass(Pass());
        return true;
      });
}

void offerAll(PassBuilder &Builder) {
  offer<StockMerge, FunctionPassManager>(Builder, "stock-merge");
  offer<CheckCached, FunctionPassManager>(Builder, "check-cached");
  offer<StartClock, ModulePassManager>(Builder, "start-clock");
  offer<StopClock, ModulePassManager>(Builder, "stop-clock");
}
} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "oracles", "1", offerAll};
}
