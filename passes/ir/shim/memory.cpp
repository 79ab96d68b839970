// Lists a function's memory instructions in one pass.
#include "prefetch.h"
#include "shim.h"
#include "sweep.h"
#include "versions.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/IntrinsicInst.h"
using namespace llvm;
using namespace ssapasses;

namespace {
enum class MemoryKind : uint8_t { Load, Store, LifetimeMarker, Alloca };

struct MemoryInstruction {
  LLVMValueRef Instruction;
  LLVMValueRef Alloca;
  unsigned Block;
  MemoryKind Kind;
  bool Plain;
  bool Named;
  bool HasMetadata;
};

/// Metadata lies far from the instructions, and whoever erases one reads it.
void prefetchDebugInfo(const Instruction &I) {
  __builtin_prefetch(I.getDebugLoc().getAsMDNode());
  for (const DbgVariableRecord &R : filterDbgVars(I.getDbgRecordRange())) {
    // A node's operands lie before it.
    prefetch(R.getRawVariable(), -CacheLine, 2 * CacheLine);
    __builtin_prefetch(R.getRawLocation());
  }
}

LLVM_ATTRIBUTE_ALWAYS_INLINE bool describe(Instruction &I, unsigned Block,
                                           MemoryInstruction &Out) {
  auto As = [&](MemoryKind Kind, AllocaInst *Alloca, bool Plain) {
    Out = {wrap(&I),
           wrap(Alloca),
           Block,
           Kind,
           Plain,
           I.hasName(),
           I.hasMetadataOtherThanDebugLoc()};
    return true;
  };
  auto AsAccess = [&](MemoryKind Kind, auto *Access, const Value *Moved) {
    auto *Alloca = dyn_cast<AllocaInst>(Access->getPointerOperand());
    return As(Kind, Alloca,
              Alloca && !Access->isVolatile() &&
                  Moved->getType() == Alloca->getAllocatedType());
  };
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return AsAccess(MemoryKind::Load, Load, Load);
  if (auto *Store = dyn_cast<StoreInst>(&I))
    return AsAccess(MemoryKind::Store, Store, Store->getValueOperand());
  if (auto *Alloca = dyn_cast<AllocaInst>(&I))
    return As(MemoryKind::Alloca, Alloca, true);
  // The callee is far away in memory, so it is looked at last.
  if (!isa<CallInst>(I) || cast<CallInst>(I).arg_size() != MarkedArgument + 1)
    return false;
  auto *Alloca = dyn_cast<AllocaInst>(I.getOperand(MarkedArgument));
  return Alloca && isa<LifetimeIntrinsic>(I) &&
         As(MemoryKind::LifetimeMarker, Alloca, true);
}
} // namespace

extern "C" {

/// The first alloca of a block after `After`, or from its start if that is
/// null.
LLVMValueRef ssap_next_alloca(LLVMBasicBlockRef B, LLVMValueRef After) {
  auto From = After ? std::next(unwrap<Instruction>(After)->getIterator())
                    : unwrap(B)->begin();
  if (!After)
    prefetch(&*From, 0, PrefetchDistance);
  for (Instruction &I : make_range(From, unwrap(B)->end())) {
    prefetchBeyond(I);
    if (!isa<AllocaInst>(I))
      continue;
    if (!I.use_empty())
      prefetch(&*I.use_begin(), 0, 3 * CacheLine);
    return wrap(&I);
  }
  return nullptr;
}

/// Null unless the instruction is a lifetime marker.
LLVMValueRef ssap_marked_address(LLVMValueRef I) {
  const auto *Marker = dyn_cast<LifetimeIntrinsic>(unwrap(I));
  return Marker ? wrap(Marker->getArgOperand(MarkedArgument)) : nullptr;
}

bool ssap_any_noundef(const LLVMValueRef *Refs, size_t Count) {
  bool Found = false;
  for (LLVMValueRef Ref : ArrayRef(Refs, Count))
    Found |= unwrap<Instruction>(Ref)->hasMetadata(LLVMContext::MD_noundef);
  return Found;
}

/// Fails for any other instruction. Spares the visit to the block.
bool ssap_describe_memory(LLVMValueRef I, MemoryInstruction *Out) {
  return describe(*unwrap<Instruction>(I), /*Block=*/0, *Out);
}

size_t ssap_memory_instructions(LLVMValueRef *Next, MemoryInstruction *Out,
                                size_t Room, bool *SawDebugInfo) {
  return sweep(Next, Out, Room,
               [&](Instruction &I, unsigned Block, MemoryInstruction &Item) {
                 if (I.getDebugLoc() || I.DebugMarker) {
                   *SawDebugInfo = true;
                   prefetchDebugInfo(I);
                 }
                 return describe(I, Block, Item);
               });
}

} // extern "C"
