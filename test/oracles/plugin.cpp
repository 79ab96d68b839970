// The names of the oracles, and a stopwatch.
#include "oracles.h"
#include "llvm/Passes/PassBuilder.h"
#if __has_include("llvm/Plugins/PassPlugin.h")
#include "llvm/Plugins/PassPlugin.h"
#else
#include "llvm/Passes/PassPlugin.h"
#endif
#include <chrono>
#include <fstream>
using namespace llvm;

namespace {
using Clock = std::chrono::steady_clock;
Clock::time_point Started;

PreservedAnalyses startClock(Module &, ModuleAnalysisManager &) {
  Started = Clock::now();
  return PreservedAnalyses::all();
}

/// Prints the milliseconds since `start-clock` and the peak resident KiB, and
/// exits: taking the module apart would only take time.
PreservedAnalyses stopClock(Module &, ModuleAnalysisManager &) {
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

template <typename Unit> struct Oracle : PassInfoMixin<Oracle<Unit>> {
  PreservedAnalyses (*run)(Unit &, AnalysisManager<Unit> &);
};

template <typename Unit>
void offer(PassBuilder &Builder, StringRef Name,
           PreservedAnalyses (*Run)(Unit &, AnalysisManager<Unit> &)) {
  Builder.registerPipelineParsingCallback(
      [=](StringRef Spelling, PassManager<Unit> &To,
          ArrayRef<PassBuilder::PipelineElement>) {
        if (Spelling != Name)
          return false;
        To.addPass(Oracle<Unit>{{}, Run});
        return true;
      });
  // Like LLVM's own, a function pass may also follow a module pass.
  if constexpr (std::is_same_v<Unit, Function>)
    Builder.registerPipelineParsingCallback(
        [=](StringRef Spelling, ModulePassManager &To,
            ArrayRef<PassBuilder::PipelineElement>) {
          if (Spelling != Name || To.isEmpty())
            return false;
          To.addPass(createModuleToFunctionPassAdaptor(Oracle<Unit>{{}, Run}));
          return true;
        });
}

void offerAll(PassBuilder &Builder) {
  offer(Builder, "stock-merge", oracles::stockMerge);
  offer(Builder, "check-cached", oracles::checkCached);
  offer(Builder, "classic-contexts", oracles::classicContexts);
  offer(Builder, "search-liveness", oracles::searchLiveness);
  offer(Builder, "resume", oracles::resume);
  offer(Builder, "random-weights", oracles::randomWeights);
  offer(Builder, "print-unsimplified", oracles::printUnsimplified);
  offer(Builder, "mark-inline", oracles::markInline);
  offer(Builder, "start-clock", startClock);
  offer(Builder, "stop-clock", stopClock);
}
} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "oracles", "1", offerAll};
}
