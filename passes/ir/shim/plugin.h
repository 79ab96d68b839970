// The table of Rust passes, as the pass builder sees it.
#ifndef SSAPASSES_PLUGIN_H
#define SSAPASSES_PLUGIN_H

#include "shim.h"
#include "llvm/IR/PassManager.h"
#include <functional>

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace ssapasses {

enum class Preserved : uint8_t { All, Cfg, TreeAndLoops, None };

/// A configured Rust pass.
struct Instance {
  void *State;
  const char *Name;
  bool Required;
};

struct Registry {
  const void *Plugin;
  bool (*IsModulePass)(const void *Plugin, Text Spelling);
  /// Fails if `Spelling` names no pass of the plugin, or has wrong parameters.
  /// Only the latter sends a message to `Error`.
  bool (*Create)(const void *Plugin, Text Spelling, Instance *Out,
                 Sink<Text> Error);
  Preserved (*Run)(void *State, LLVMValueRef Function,
                   llvm::FunctionAnalysisManager *Analyses);
  /// Returns whether the module has changed.
  bool (*RunOnModule)(void *State, LLVMModuleRef Module,
                      llvm::FunctionAnalysisManager *Analyses,
                      Sink<Text> Error);
  void (*Destroy)(void *State);
};

enum class ExtensionPoint : uint8_t {
  PipelineStart,
  EarlySimplification,
  Peephole,
  LateLoopOptimizations,
  LoopOptimizerEnd,
  ScalarOptimizerLate,
  CgsccOptimizerLate,
  OptimizerEarly,
  VectorizerStart,
  OptimizerLast,
  FullLtoEarly,
  FullLtoLast,
};

struct Extension {
  ExtensionPoint Point;
  bool AtO0;
  Text Origin;
  Text Pipeline;
};

/// Adds passes to the builder's standard pipelines. If they do not parse, the
/// process stops.
void extend(llvm::PassBuilder &Builder, const Extension &Wanted);

/// Makes the passes known to the builder's pipeline parser.
void registerPasses(llvm::PassBuilder &Builder, const Registry &Passes,
                    std::function<void(llvm::StringRef)> OnError);

} // namespace ssapasses

#endif
