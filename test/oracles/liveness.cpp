// Two slow and plain ways to find live values.
#include "oracles.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/Support/CommandLine.h"
using namespace llvm;

static cl::opt<bool> Quiet("classic-quiet",
                           cl::desc("Find contexts, but print none"));

namespace {
using Values = SmallPtrSet<const Value *, 16>;

/// Prints a function's values as the IR spells them, in layout order.
class Printer {
  ModuleSlotTracker Slots;
  DenseMap<const Value *, size_t> Places;

public:
  explicit Printer(const Function &F) : Slots(F.getParent(), false) {
    Slots.incorporateFunction(F);
    for (const Value &V : F.args())
      Places.try_emplace(&V, Places.size());
    for (const Value &V : instructions(F))
      Places.try_emplace(&V, Places.size());
  }

  void print(const Value &V) {
    V.printAsOperand(outs(), /*PrintType=*/false, Slots);
  }

  void printLine(const Values &Set) {
    auto Sorted = to_vector(Set);
    sort(Sorted, [&](auto *A, auto *B) { return Places.at(A) < Places.at(B); });
    for (const Value *V : Sorted) {
      outs() << ' ';
      print(*V);
    }
    outs() << '\n';
  }
};

/// Pretends that the function starts after `Call`, and collects the operands
/// that then no longer dominate their uses. A plain call must end its block.
Values classicContext(CallBase &Call) {
  Function &F = *Call.getFunction();
  BasicBlock *Home = Call.getParent();
  auto *Start = BasicBlock::Create(F.getContext(), "start", &F, &F.front());
  auto *Resume =
      IndirectBrInst::Create(PoisonValue::get(F.getType()), 2, Start);
  Values Live;
  for (BasicBlock *Next : successors(Home)) {
    Resume->addDestination(Next);
    for (PHINode &Phi : Next->phis())
      if (Value *V = Phi.getIncomingValueForBlock(Home); !isa<Constant>(V))
        Live.insert(V);
  }
  const DominatorTree Tree(F);
  for (Instruction &I : instructions(F))
    for (const Use &U : I.operands())
      if (isa<Argument>(U) ? Tree.isReachableFromEntry(U)
                           : isa<Instruction>(U) && !Tree.dominates(U.get(), U))
        Live.insert(U.get());
  Start->eraseFromParent();
  Live.erase(&Call);
  return Live;
}
} // namespace

/// Prints a line for each reachable call that is of no intrinsic and no inline
/// assembly: the function, and what is live after the call.
PreservedAnalyses oracles::classicContexts(Function &F,
                                           FunctionAnalysisManager &) {
  SmallVector<CallBase *> Calls;
  const DominatorTree Tree(F);
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I))
      if (!Call->getIntrinsicID() && !Call->isInlineAsm() &&
          Tree.isReachableFromEntry(I.getParent()))
        Calls.push_back(Call);
  Printer Out(F);
  for (CallBase *Call : Calls) {
    BasicBlock *Home = Call->getParent();
    BasicBlock *Rest = Call->isTerminator()
                           ? nullptr
                           : Home->splitBasicBlock(Call->getNextNode(), "rest");
    const Values Live = classicContext(*Call);
    if (Rest) {
      Rest->replaceSuccessorsPhiUsesWith(Home);
      Home->back().eraseFromParent();
      Home->splice(Home->end(), Rest);
      Rest->eraseFromParent();
    }
    if (!Quiet) {
      outs() << F.getName();
      Out.printLine(Live);
    }
  }
  return PreservedAnalyses::none();
}

/// Prints what `print<liveness-rs>` should, by searching backwards from each
/// use.
PreservedAnalyses oracles::searchLiveness(Function &F,
                                          FunctionAnalysisManager &) {
  const DominatorTree Tree(F);
  DenseMap<const BasicBlock *, Values> In, Out;
  for (const Instruction &User : instructions(F))
    for (const Use &U : User.operands()) {
      if (!isa<Argument, Instruction>(U) || !Tree.isReachableFromEntry(U))
        continue;
      const auto *Definition = dyn_cast<Instruction>(U);
      SmallVector<const BasicBlock *> Pending{User.getParent()};
      if (const auto *Phi = dyn_cast<PHINode>(&User))
        Out[Pending[0] = Phi->getIncomingBlock(U)].insert(U.get());
      while (!Pending.empty()) {
        const BasicBlock *B = Pending.pop_back_val();
        if ((Definition && Definition->getParent() == B) ||
            !In[B].insert(U.get()).second)
          continue;
        for (const BasicBlock *Before : predecessors(B))
          if (Tree.isReachableFromEntry(Before)) {
            Out[Before].insert(U.get());
            Pending.push_back(Before);
          }
      }
    }

  Printer Names(F);
  outs() << "liveness of @" << F.getName() << '\n';
  for (const BasicBlock &B : F) {
    outs() << "  ";
    Names.print(B);
    if (!Tree.isReachableFromEntry(&B)) {
      outs() << " is unreachable\n";
      continue;
    }
    outs() << "\n    in:";
    Names.printLine(In[&B]);
    outs() << "    out:";
    Names.printLine(Out[&B]);
  }
  return PreservedAnalyses::all();
}
