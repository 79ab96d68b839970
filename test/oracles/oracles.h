// Passes that the tests and the benchmark load into opt beside the plugin. They
// share no code with it.
#ifndef SSAPASSES_ORACLES_H
#define SSAPASSES_ORACLES_H

#include "llvm/IR/PassManager.h"

namespace oracles {
using namespace llvm;

PreservedAnalyses stockMerge(Function &F, FunctionAnalysisManager &Analyses);
PreservedAnalyses checkCached(Function &F, FunctionAnalysisManager &Analyses);
PreservedAnalyses classicContexts(Function &F, FunctionAnalysisManager &);
PreservedAnalyses searchLiveness(Function &F, FunctionAnalysisManager &);
PreservedAnalyses randomWeights(Function &F, FunctionAnalysisManager &);
PreservedAnalyses printUnsimplified(Function &F, FunctionAnalysisManager &);
PreservedAnalyses markInline(Function &F, FunctionAnalysisManager &);
PreservedAnalyses resume(Module &M, ModuleAnalysisManager &);
} // namespace oracles

#endif
