// Emits optimisation remarks.
#include "shim.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Function.h"
using namespace llvm;
using namespace ssapasses;

namespace {
struct Part {
  Text Key;
  Text Value;
  const DILocation *Location;
};

struct Remark {
  bool Missed;
  Text Name;
  const DILocation *Location;
  const Part *Parts;
  size_t PartCount;
};

template <typename Diagnostic>
void emit(Function &F, FunctionAnalysisManager &Analyses, const char *Pass,
          const Remark &R) {
  DiagnosticLocation Location = R.Location
                                    ? DiagnosticLocation(DebugLoc(R.Location))
                                    : DiagnosticLocation(F.getSubprogram());
  Diagnostic Out(Pass, R.Name, Location, &F.getEntryBlock());
  for (const Part &P : ArrayRef(R.Parts, R.PartCount)) {
    ore::NV Argument(P.Key, StringRef(P.Value));
    Argument.Loc = DebugLoc(P.Location);
    Out << Argument;
  }
  Analyses.getResult<OptimizationRemarkEmitterAnalysis>(F).emit(Out);
}
} // namespace

extern "C" {

/// Fails if nobody listens.
bool ssap_prepare_remarks(LLVMValueRef Ref, FunctionAnalysisManager *Analyses,
                          const char *Pass) {
  Function &F = *unwrap<Function>(Ref);
  if (!OptimizationRemarkEmitter::allowExtraAnalysis(F, Pass))
    return false;
  Analyses->getResult<OptimizationRemarkEmitterAnalysis>(F);
  return true;
}

void ssap_emit_remark(LLVMValueRef F, FunctionAnalysisManager *Analyses,
                      const char *Pass, const Remark *R) {
  if (R->Missed)
    emit<OptimizationRemarkMissed>(*unwrap<Function>(F), *Analyses, Pass, *R);
  else
    emit<OptimizationRemark>(*unwrap<Function>(F), *Analyses, Pass, *R);
}

} // extern "C"
