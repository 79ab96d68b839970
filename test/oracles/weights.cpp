// Gives `bailout-rs` guards in any program.
#include "oracles.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/MDBuilder.h"
#include <random>
using namespace llvm;

/// Makes a random edge of every third branch cold, however often it is taken.
PreservedAnalyses oracles::randomWeights(Function &F,
                                         FunctionAnalysisManager &) {
  std::mt19937 Random(F.size());
  for (BasicBlock &B : F) {
    Instruction *End = B.getTerminator();
    if (!isa<BranchInst, SwitchInst>(End) || End->getNumSuccessors() < 2 ||
        Random() % 3)
      continue;
    SmallVector<uint32_t> Weights(End->getNumSuccessors(), 2000);
    Weights[Random() % Weights.size()] = 1;
    End->setMetadata(LLVMContext::MD_prof,
                     MDBuilder(F.getContext()).createBranchWeights(Weights));
  }
  return PreservedAnalyses::none();
}
