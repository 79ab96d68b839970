// What instructions do, and whether two do the same.
#include "shim.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Local.h"
using namespace llvm;

extern "C" {

bool ssap_has_side_effects(LLVMValueRef I) {
  return unwrap<Instruction>(I)->mayHaveSideEffects();
}

bool ssap_reads_memory(LLVMValueRef I) {
  return unwrap<Instruction>(I)->mayReadFromMemory();
}

bool ssap_is_atomic(LLVMValueRef I) {
  return unwrap<Instruction>(I)->isAtomic();
}

bool ssap_is_removable(LLVMValueRef I) {
  // LLVM would first search the callee's attributes for an allocator's.
  const auto *Call = dyn_cast<CallInst>(unwrap(I));
  if (Call && Call->getType()->isVoidTy() && !isa<IntrinsicInst>(Call) &&
      !Call->hasFnAttr(Attribute::WillReturn))
    return false;
  return wouldInstructionBeTriviallyDead(unwrap<Instruction>(I));
}

bool ssap_is_same_operation(LLVMValueRef ARef, LLVMValueRef BRef) {
  // What LLVM's own comparison leaves out, in some releases or in all.
  auto Rest = [](const Instruction *I) {
    const auto *Call = dyn_cast<CallBase>(I);
    const auto *Plain = dyn_cast<CallInst>(I);
    return std::tuple(Call ? Call->getFunctionType() : nullptr,
                      Plain ? Plain->getTailCallKind() : CallInst::TCK_None,
                      I->getMetadata(LLVMContext::MD_preserve_access_index));
  };
  const auto *A = unwrap<Instruction>(ARef), *B = unwrap<Instruction>(BRef);
  return A->isSameOperationAs(B) && Rest(A) == Rest(B);
}

bool ssap_may_read_what_is_stored(LLVMValueRef F,
                                  FunctionAnalysisManager *Analyses,
                                  LLVMValueRef Reader, LLVMValueRef Store) {
  AAResults &Aliases = Analyses->getResult<AAManager>(*unwrap<Function>(F));
  return isRefSet(
      Aliases.getModRefInfo(unwrap<Instruction>(Reader),
                            MemoryLocation::get(unwrap<StoreInst>(Store))));
}

void ssap_stand_in_for(LLVMValueRef KeptRef, LLVMValueRef OtherRef) {
  auto *Kept = unwrap<Instruction>(KeptRef);
  auto *Other = unwrap<Instruction>(OtherRef);
  Kept->andIRFlags(Other);
  // Combining these would cost more with each instruction that is stood in for.
  Kept->setMetadata(LLVMContext::MD_DIAssignID, nullptr);
  for (unsigned Kind : {LLVMContext::MD_range, LLVMContext::MD_alias_scope})
    if (Kept->getMetadata(Kind) != Other->getMetadata(Kind))
      Kept->setMetadata(Kind, nullptr);
  combineMetadataForCSE(Kept, Other, /*DoesKMove=*/true);
  // That keeps this one if either has it.
  Kept->setMetadata(LLVMContext::MD_invariant_group, nullptr);
  Kept->applyMergedLocation(Kept->getDebugLoc(), Other->getDebugLoc());
}

} // extern "C"
