// Runs a pipeline in this process, set up as `opt` sets one up.
#include "plugin.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include <chrono>
#include <mutex>
using namespace llvm;
using namespace ssapasses;

namespace {
struct EmittedRemark {
  bool Missed;
  Text Pass;
  Text Name;
  Text Function;
  Text Message;
  Text File;
  unsigned Line;
  unsigned Column;
};

struct Outcome {
  uint64_t Nanoseconds;
  size_t SkippedFunctions;
};

/// Sends a context's errors to Rust, where LLVM would exit, and its remarks if
/// `Out` is not null. Other diagnostics go where they went.
class Collector final : public DiagnosticHandler {
  const Sink<const EmittedRemark *> *Out;
  Sink<Text> OnError;

public:
  std::unique_ptr<DiagnosticHandler> Previous;

  Collector(const Sink<const EmittedRemark *> *Out, Sink<Text> OnError,
            std::unique_ptr<DiagnosticHandler> Previous)
      : Out(Out), OnError(OnError), Previous(std::move(Previous)) {}

  bool isPassedOptRemarkEnabled(StringRef Pass) const override {
    return Out || Previous->isPassedOptRemarkEnabled(Pass);
  }
  bool isMissedOptRemarkEnabled(StringRef Pass) const override {
    return Out || Previous->isMissedOptRemarkEnabled(Pass);
  }
  bool isAnalysisRemarkEnabled(StringRef Pass) const override {
    return Previous->isAnalysisRemarkEnabled(Pass);
  }
  bool isAnyRemarkEnabled() const override {
    return Out || Previous->isAnyRemarkEnabled();
  }

  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    if (Info.getSeverity() == DS_Error) {
      std::string Message;
      raw_string_ostream Stream(Message);
      DiagnosticPrinterRawOStream Printer(Stream);
      Info.print(Printer);
      OnError(text(Message));
      return true;
    }
    if (!Out || !isa<OptimizationRemark, OptimizationRemarkMissed>(Info))
      return Previous->handleDiagnostics(Info);
    const auto &R = cast<DiagnosticInfoIROptimization>(Info);
    const std::string Message = R.getMsg();
    const DiagnosticLocation Location = R.getLocation();
    const EmittedRemark Remark{
        R.isMissed(),
        text(R.getPassName()),
        text(R.getRemarkName()),
        text(R.getFunction().getName()),
        text(Message),
        text(Location.isValid() ? Location.getRelativePath() : ""),
        Location.getLine(),
        Location.getColumn()};
    (*Out)(&Remark);
    return true;
  }
};

/// Null if the module names no target that this LLVM has.
std::unique_ptr<TargetMachine> targetMachineOf(const Module &M) {
  static std::once_flag Initialised;
  std::call_once(Initialised, [] {
    InitializeAllTargets();
    InitializeAllTargetMCs();
  });
  std::string Unknown;
  const Target *T = TargetRegistry::lookupTarget(M.getTargetTriple(), Unknown);
  return std::unique_ptr<TargetMachine>(
      T ? T->createTargetMachine(M.getTargetTriple(), "", "", {}, std::nullopt)
        : nullptr);
}

/// The analysis managers, in the order in which they have to go.
struct Managers {
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Components;
  ModuleAnalysisManager Modules;

  explicit Managers(PassBuilder &Builder) {
    Builder.registerModuleAnalyses(Modules);
    Builder.registerCGSCCAnalyses(Components);
    Builder.registerFunctionAnalyses(Functions);
    Builder.registerLoopAnalyses(Loops);
    Builder.crossRegisterProxies(Loops, Functions, Components, Modules);
  }
};

struct Inspection {
  LLVMModuleRef Module;
  FunctionAnalysisManager *Analyses;
};
} // namespace

extern "C" void ssap_inspect(LLVMModuleRef M, Sink<Inspection> Work) {
  PassBuilder Builder;
  Managers Analyses(Builder);
  Work({M, &Analyses.Functions});
}

/// Fails, with a message to `OnError`, if the pipeline does not parse.
/// The passes' own errors go there too. `Default` and `Remarks` may be null.
extern "C" bool ssap_run_pipeline(LLVMModuleRef Ref, Text Pipeline,
                                  const Registry *Passes,
                                  const Extension *Default,
                                  const Sink<const EmittedRemark *> *Remarks,
                                  Sink<Text> OnError, Outcome *Out) {
  Module &M = *unwrap(Ref);
  LLVMContext &Context = M.getContext();
  auto Machine = targetMachineOf(M);

  PassInstrumentationCallbacks Callbacks;
  OptNoneInstrumentation SkipOptNone(/*DebugLogging=*/false);
  SkipOptNone.registerCallbacks(Callbacks);
  SmallPtrSet<const Function *, 8> Skipped;
  Callbacks.registerBeforeSkippedPassCallback([&](StringRef, Any Unit) {
    if (const auto *const *F = any_cast<const Function *>(&Unit))
      Skipped.insert(*F);
  });
  PassBuilder Builder(Machine.get(), PipelineTuningOptions(), std::nullopt,
                      &Callbacks);
  registerPasses(Builder, *Passes,
                 [&](StringRef Message) { OnError(text(Message)); });
  if (Default)
    extend(Builder, *Default);

  Managers Analyses(Builder);

  ModulePassManager Manager;
  if (Error Failure = Builder.parsePassPipeline(Manager, Pipeline)) {
    OnError(text(toString(std::move(Failure))));
    return false;
  }

  auto *Handler =
      new Collector(Remarks, OnError, Context.getDiagnosticHandler());
  Context.setDiagnosticHandler(std::unique_ptr<DiagnosticHandler>(Handler));
  const auto Start = std::chrono::steady_clock::now();
  Manager.run(M, Analyses.Modules);
  const std::chrono::nanoseconds Elapsed =
      std::chrono::steady_clock::now() - Start;
  *Out = {static_cast<uint64_t>(Elapsed.count()), Skipped.size()};
  Context.setDiagnosticHandler(std::exchange(Handler->Previous, nullptr));
  return true;
}
