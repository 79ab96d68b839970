// Talks to the program that has loaded the plugin.
#include "plugin.h"
#include "versions.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/WithColor.h"
#include <cstdio>
using namespace llvm;
using namespace ssapasses;

namespace {
struct Build {
  unsigned Major;
  unsigned Minor;
  unsigned Patch;
  bool HasAbiChecks;
};

/// Needs next to nothing of the host, which may be another LLVM. Runs no
/// destructors, as other threads may be at work.
[[noreturn]] void stop(StringRef Message) {
  std::fprintf(stderr, "error: %.*s\n", int(Message.size()), Message.data());
  sys::RunInterruptHandlers();
  std::_Exit(1);
}

/// Shared by all copies of its callback.
struct Request {
  std::string Origin;
  std::string Pipeline;
  bool AtO0;
  bool IsBeingParsed = false;
};
} // namespace

void ssapasses::extend(PassBuilder &Builder, const Extension &Wanted) {
  auto Asked = std::make_shared<Request>(
      Request{StringRef(Wanted.Origin).str(), StringRef(Wanted.Pipeline).str(),
              Wanted.AtO0});
  // Some points of some releases also pass the phase of LTO.
  auto Add = [&Builder, Asked](auto &To, OptimizationLevel Level, auto...) {
    if (Level == OptimizationLevel::O0 && !Asked->AtO0)
      return;
    if (std::exchange(Asked->IsBeingParsed, true))
      stop(Asked->Origin + ": a standard pipeline would contain itself");
    if (Error Failure = Builder.parsePassPipeline(To, Asked->Pipeline))
      stop(Asked->Origin + ": " + toString(std::move(Failure)));
    Asked->IsBeingParsed = false;
  };
  switch (Wanted.Point) {
  case ExtensionPoint::PipelineStart:
    return Builder.registerPipelineStartEPCallback(Add);
  case ExtensionPoint::EarlySimplification:
    return Builder.registerPipelineEarlySimplificationEPCallback(Add);
  case ExtensionPoint::Peephole:
    return Builder.registerPeepholeEPCallback(Add);
  case ExtensionPoint::LateLoopOptimizations:
    return Builder.registerLateLoopOptimizationsEPCallback(Add);
  case ExtensionPoint::LoopOptimizerEnd:
    return Builder.registerLoopOptimizerEndEPCallback(Add);
  case ExtensionPoint::ScalarOptimizerLate:
    return Builder.registerScalarOptimizerLateEPCallback(Add);
  case ExtensionPoint::CgsccOptimizerLate:
    return Builder.registerCGSCCOptimizerLateEPCallback(Add);
  case ExtensionPoint::OptimizerEarly:
    return Builder.registerOptimizerEarlyEPCallback(Add);
  case ExtensionPoint::VectorizerStart:
    return Builder.registerVectorizerStartEPCallback(Add);
  case ExtensionPoint::OptimizerLast:
    return Builder.registerOptimizerLastEPCallback(Add);
  case ExtensionPoint::FullLtoEarly:
    return Builder.registerFullLinkTimeOptimizationEarlyEPCallback(Add);
  case ExtensionPoint::FullLtoLast:
    return Builder.registerFullLinkTimeOptimizationLastEPCallback(Add);
  }
}

// PluginInfo in host.rs mirrors PassPluginLibraryInfo.
static_assert(LLVM_PLUGIN_API_VERSION == (LLVM_VERSION_MAJOR >= 22 ? 2 : 1));
static_assert(sizeof(PassPluginLibraryInfo) ==
              (3 + LLVM_PLUGIN_API_VERSION) * sizeof(void *));

extern "C" {

Build ssap_built_for() {
  return {LLVM_VERSION_MAJOR, LLVM_VERSION_MINOR, LLVM_VERSION_PATCH,
          LLVM_ENABLE_ABI_BREAKING_CHECKS};
}

void ssap_register_with_host(PassBuilder *Builder, const Registry *Passes) {
  registerPasses(*Builder, *Passes, [](StringRef Message) {
    WithColor::error() << Message << '\n';
  });
}

void ssap_extend(PassBuilder *Builder, const Extension *Wanted) {
  extend(*Builder, *Wanted);
}

[[noreturn]] void ssap_stop(Text Message) { stop(Message); }

} // extern "C"
