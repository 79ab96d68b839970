// Presents Rust passes to the new pass manager as it knows its built-in ones.
#include "plugin.h"
#include "prefetch.h"
#include "versions.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Passes/PassBuilder.h"
using namespace llvm;
using namespace ssapasses;

namespace {
template <typename Unit>
using PassConcept = detail::PassConcept<Unit, AnalysisManager<Unit>>;
using Elements = ArrayRef<PassBuilder::PipelineElement>;

PreservedAnalyses translate(Preserved Kept) {
  switch (Kept) {
  case Preserved::All:
    return PreservedAnalyses::all();
  case Preserved::Cfg:
    return PreservedAnalyses::allInSet<CFGAnalyses>();
  case Preserved::TreeAndLoops: {
    PreservedAnalyses Both;
    Both.preserve<DominatorTreeAnalysis>();
    Both.preserve<LoopAnalysis>();
    return Both;
  }
  case Preserved::None:
    return PreservedAnalyses::none();
  }
  llvm_unreachable("the switch covers every case");
}

/// Implements the pass interface directly: PassInfoMixin would give every Rust
/// pass the name of one class.
template <typename Unit> class RustPass : public PassConcept<Unit> {
protected:
  Registry Passes;
  Instance Pass;
  std::string Spelling;

public:
  RustPass(const Registry &Passes, Instance Pass, StringRef Spelling)
      : Passes(Passes), Pass(Pass), Spelling(Spelling) {}
  RustPass(const RustPass &) = delete;
  RustPass &operator=(const RustPass &) = delete;
  ~RustPass() override { Passes.Destroy(Pass.State); }

  void printPipeline(raw_ostream &OS,
                     function_ref<StringRef(StringRef)>) override {
    OS << Spelling;
  }
  StringRef name() const override { return Pass.Name; }
  bool isRequired() const override { return Pass.Required; }
};

struct RustModulePass final : RustPass<Module> {
  using RustPass::RustPass;

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &Analyses) override {
    auto &Functions =
        Analyses.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
    Sink<Text> Error{&M.getContext(), [](void *Context, Text Message) {
                       static_cast<LLVMContext *>(Context)->emitError(
                           StringRef(Message));
                     }};
    const WithDebugRecords Records(M);
    if (!Passes.RunOnModule(Pass.State, wrap(&M), &Functions, Error))
      return PreservedAnalyses::all();
    // Those of the functions that have changed are dropped already.
    auto Kept = PreservedAnalyses::allInSet<AllAnalysesOn<Function>>();
    Kept.preserve<FunctionAnalysisManagerModuleProxy>();
    return Kept;
  }
};

/// The pass manager most likely goes on to the following functions, and getting
/// at a small one takes as long as the pass. Each step here reads only what the
/// call for the function before has fetched.
void prefetchFollowing(const Function &F) {
  const auto End = F.getParent()->end();
  auto Next = std::next(F.getIterator());
  if (Next == End)
    return;
  if (!Next->empty() && !Next->front().empty())
    prefetch(&Next->front().front(), -CacheLine, PrefetchDistance);
  if (++Next == End)
    return;
  if (!Next->empty()) {
    prefetch(Next->getAttributes().getRawPointer(), 0, CacheLine);
    prefetch(&Next->front(), 0, 2 * CacheLine);
  }
  if (++Next != End)
    prefetch(&*Next, 0, sizeof(Function));
}

struct RustFunctionPass final : RustPass<Function> {
  using RustPass::RustPass;

  PreservedAnalyses run(Function &F,
                        FunctionAnalysisManager &Analyses) override {
    prefetchFollowing(F);
    const WithDebugRecords Records(F);
    return translate(Passes.Run(Pass.State, wrap(&F), &Analyses));
  }
};

/// A pass manager takes a ready-made pass only by absorbing another manager.
template <typename Unit> struct ManagerOfOne : PassManager<Unit> {
  explicit ManagerOfOne(std::unique_ptr<PassConcept<Unit>> Pass) {
    this->Passes.push_back(std::move(Pass));
  }
};

/// Answers one pass builder's questions about pass names.
///
/// The builder finds a pipeline's level by offering its first name to an empty
/// module manager, an empty CGSCC manager and a function manager, in turn. A
/// function pass has to refuse the first two offers, or `pass,loop(...)` would
/// not parse, and yet accept real requests at those levels.
class Parser {
  Registry Passes;
  PassInstrumentationCallbacks *Instrumentation;
  std::function<void(StringRef)> OnError;
  /// The name that was last offered to an empty module manager.
  const char *Offered = nullptr;
  /// The last module pass that had wrong parameters, which has been reported.
  const char *Refused = nullptr;

  template <typename Made>
  std::unique_ptr<Made> create(StringRef Spelling, Elements Inner) {
    Sink<Text> Error{this, [](void *Self, Text Message) {
                       static_cast<Parser *>(Self)->OnError(Message);
                     }};
    Instance Pass;
    if (!Inner.empty() ||
        !Passes.Create(Passes.Plugin, text(Spelling), &Pass, Error))
      return nullptr;
    if (Instrumentation)
      Instrumentation->addClassToPassName(Pass.Name, Pass.Name);
    return std::make_unique<Made>(Passes, Pass, Spelling);
  }

  template <typename Manager, typename Adapt>
  bool add(StringRef Spelling, Manager &To, Elements Inner, Adapt Adaptor) {
    if (Passes.IsModulePass(Passes.Plugin, text(Spelling))) {
      if (Spelling.data() != Refused)
        OnError((Spelling + " is a module pass; put the function passes around "
                            "it in function(...)")
                    .str());
      return false;
    }
    auto Pass = create<RustFunctionPass>(Spelling, Inner);
    if (!Pass)
      return false;
    To.addPass(Adaptor(std::move(Pass)));
    return true;
  }

public:
  Parser(const Registry &Passes, PassInstrumentationCallbacks *Instrumentation,
         std::function<void(StringRef)> OnError)
      : Passes(Passes), Instrumentation(Instrumentation),
        OnError(std::move(OnError)) {}

  bool parse(StringRef Spelling, FunctionPassManager &To, Elements Inner) {
    return add(Spelling, To, Inner, [](auto Pass) -> FunctionPassManager {
      return ManagerOfOne<Function>(std::move(Pass));
    });
  }

  bool parse(StringRef Spelling, CGSCCPassManager &To, Elements Inner) {
    if (std::exchange(Offered, nullptr) == Spelling.data())
      return false;
    return add(Spelling, To, Inner, [](auto Pass) {
      return CGSCCToFunctionPassAdaptor(
          std::move(Pass), /*EagerlyInvalidate=*/false, /*NoRerun=*/false);
    });
  }

  bool parse(StringRef Spelling, ModulePassManager &To, Elements Inner) {
    if (Passes.IsModulePass(Passes.Plugin, text(Spelling))) {
      auto Pass = create<RustModulePass>(Spelling, Inner);
      Refused = Pass ? nullptr : Spelling.data();
      if (Pass)
        To.addPass(ModulePassManager(ManagerOfOne<Module>(std::move(Pass))));
      return !Refused;
    }
    if (To.isEmpty()) {
      Offered = Spelling.data();
      return false;
    }
    return add(Spelling, To, Inner, [](auto Pass) {
      return ModuleToFunctionPassAdaptor(std::move(Pass),
                                         /*EagerlyInvalidate=*/false);
    });
  }
};

template <typename Manager>
void offer(PassBuilder &Builder, std::shared_ptr<Parser> Names) {
  Builder.registerPipelineParsingCallback(
      [Names](StringRef Spelling, Manager &To, Elements Inner) {
        return Names->parse(Spelling, To, Inner);
      });
}
} // namespace

void ssapasses::registerPasses(PassBuilder &Builder, const Registry &Passes,
                               std::function<void(StringRef)> OnError) {
  auto Names = std::make_shared<Parser>(
      Passes, Builder.getPassInstrumentationCallbacks(), std::move(OnError));
  offer<ModulePassManager>(Builder, Names);
  offer<CGSCCPassManager>(Builder, Names);
  offer<FunctionPassManager>(Builder, Names);
}

extern "C" [[noreturn]] void ssap_fatal_error(Text Message) {
  report_fatal_error(StringRef(Message), /*gen_crash_diag=*/false);
}

extern "C" void ssap_invalidate(LLVMValueRef F,
                                FunctionAnalysisManager *Analyses,
                                Preserved Kept) {
  Analyses->invalidate(*unwrap<Function>(F), translate(Kept));
  // This one never counts as invalid, and would miss copied assumptions.
  if (Kept == Preserved::None)
    if (auto *Assumptions =
            Analyses->getCachedResult<AssumptionAnalysis>(*unwrap<Function>(F)))
      Assumptions->clear();
}

extern "C" void ssap_report_error(LLVMValueRef F, Text Message) {
  unwrap(F)->getContext().emitError(StringRef(Message));
}
