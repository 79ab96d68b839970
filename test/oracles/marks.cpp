// Marks that give `bailout-rs` and `inline-rs` work in any program.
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
    if (isa<CallBase, IndirectBrInst, CatchSwitchInst>(End) ||
        End->getNumSuccessors() < 2 || Random() % 3)
      continue;
    SmallVector<uint32_t> Weights(End->getNumSuccessors(), 2000);
    Weights[Random() % Weights.size()] = 1;
    End->setMetadata(LLVMContext::MD_prof,
                     MDBuilder(F.getContext()).createBranchWeights(Weights));
  }
  return PreservedAnalyses::none();
}

/// Marks a small function `alwaysinline`.
PreservedAnalyses oracles::markInline(Function &F, FunctionAnalysisManager &) {
  if (!F.hasFnAttribute(Attribute::NoInline) && F.getInstructionCount() <= 40)
    F.addFnAttr(Attribute::AlwaysInline);
  return PreservedAnalyses::none();
}
