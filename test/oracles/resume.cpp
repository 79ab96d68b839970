// Acts out a context. After its one call of @suspend, @f hands the named values
// and slots to a new function, which has all the rest of its work to do.
//
// In that function every other value, and every other slot, starts as junk.
#include "oracles.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueSymbolTable.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"
using namespace llvm;

static cl::list<std::string> Stored("resume-stored");
static cl::list<std::string> Recomputed("resume-recomputed",
                                        cl::desc("Each after its operands"));
static cl::list<std::string> Slots("resume-slot");

namespace {
constexpr uint8_t JunkByte = 0x55;

Constant *junk(Type *Ty) {
  return Ty->isIntegerTy()
             ? ConstantInt::get(
                   Ty, APInt(8, JunkByte).zextOrTrunc(Ty->getIntegerBitWidth()))
             : Constant::getNullValue(Ty);
}

Value *named(Function &F, StringRef Name) {
  return F.getValueSymbolTable()->lookup(Name);
}

/// Makes `Copy`, a clone of `F`, start at `After`. Its arguments are the stored
/// values and then the old slots.
void startAt(Function &F, Function &Copy, ValueToValueMapTy &Clones,
             BasicBlock *After) {
  IRBuilder<> Start(
      BasicBlock::Create(F.getContext(), "start", &Copy, &Copy.front()));
  DenseMap<Value *, Value *> Restored;
  auto Next = Copy.arg_begin();
  for (StringRef Name : Stored)
    Restored[Clones[named(F, Name)]] = Next++;
  for (Instruction &Old : F.front())
    if (auto *Slot = dyn_cast<AllocaInst>(&Old)) {
      auto *New = cast<AllocaInst>(Clones[Slot]);
      New->moveBefore(*Start.GetInsertBlock(), Start.GetInsertPoint());
      Restored[New] = New;
      const uint64_t Size = *Slot->getAllocationSize(F.getDataLayout());
      Start.CreateMemSet(New, Start.getInt8(JunkByte), Size, {});
      if (auto Place = find(Slots, Slot->getName()); Place != Slots.end())
        Start.CreateMemCpy(New, {}, Next + (Place - Slots.begin()), {}, Size);
    }
  auto Current = [&](Value *V) {
    Value *Known = isa<Constant>(V) ? V : Restored.lookup(V);
    return Known ? Known : junk(V->getType());
  };
  for (StringRef Name : Recomputed)
    if (auto *I = cast<Instruction>(Clones[named(F, Name)]);
        !isa<AllocaInst>(I)) {
      Instruction *Again = Start.Insert(I->clone());
      for (Use &U : Again->operands())
        U = Current(U);
      Restored[I] = Again;
    }
  Start.CreateBr(After);

  for (Instruction *I : to_vector(make_pointer_range(instructions(Copy)))) {
    if (I->getParent() == Start.GetInsertBlock() || I->use_empty())
      continue;
    SSAUpdater Repair;
    Repair.Initialize(I->getType(), I->getName());
    Repair.AddAvailableValue(I->getParent(), I);
    Repair.AddAvailableValue(Start.GetInsertBlock(), Current(I));
    for (Use *U : to_vector(make_pointer_range(I->uses())))
      Repair.RewriteUseAfterInsertions(*U);
  }
  removeUnreachableBlocks(Copy);
}
} // namespace

PreservedAnalyses oracles::resume(Module &M, ModuleAnalysisManager &) {
  Function &F = *M.getFunction("f");
  auto *Site = cast<CallBase>(M.getFunction("suspend")->user_back());
  auto *Invoke = dyn_cast<InvokeInst>(Site);
  // An invoke is resumed on each of its edges in turn: the handler gets its
  // exception from the old frame.
  SmallVector<BasicBlock *> Ends;
  if (Invoke)
    Ends = {SplitEdge(Invoke->getParent(), Invoke->getNormalDest()),
            Invoke->getUnwindDest()};
  for (BasicBlock *End : Ends)
    End->splitBasicBlock(End->getFirstInsertionPt());
  if (!Invoke) {
    Ends = {Site->getParent()};
    Ends[0]->splitBasicBlock(Site->getNextNode());
  }

  SmallVector<Value *> Context;
  for (StringRef Name : concat<std::string>(Stored, Slots))
    Context.push_back(named(F, Name));
  auto *Signature = FunctionType::get(
      F.getReturnType(),
      map_to_vector(Context, [](Value *V) { return V->getType(); }), false);
  SmallVector<Function *> Copies;
  for (BasicBlock *End : Ends) {
    auto *Copy = Function::Create(Signature, GlobalValue::ExternalLinkage,
                                  "f.resume", M);
    // Each argument becomes an instruction, like any other value.
    ValueToValueMapTy Clones;
    IRBuilder<> Old(BasicBlock::Create(M.getContext(), "arguments", Copy));
    for (Argument &A : F.args())
      Clones[&A] = Old.CreateFreeze(junk(A.getType()));
    SmallVector<ReturnInst *> Returns;
    CloneFunctionInto(Copy, &F, Clones,
                      CloneFunctionChangeType::LocalChangesOnly, Returns);
    Old.CreateBr(cast<BasicBlock>(Clones[&F.front()]));
    startAt(F, *Copy, Clones,
            cast<BasicBlock>(Clones[End->getSingleSuccessor()]));
    Copies.push_back(Copy);
  }
  for (auto [End, Copy] : zip(Ends, Copies)) {
    End->back().eraseFromParent();
    IRBuilder<> Leave(End);
    Leave.CreateRet(Leave.CreateCall(Copy, Context));
  }
  removeUnreachableBlocks(F);
  return PreservedAnalyses::none();
}
