// What a function and its callers have to do with each other.
#include "shim.h"
#include "versions.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/Transforms/Utils/Cloning.h"
using namespace llvm;
using namespace ssapasses;

namespace {
struct Mention {
  LLVMValueRef Within;
  LLVMValueRef Call;
};

enum class Target : uint8_t { Unnamed, AArch64, Other };
} // namespace

extern "C" {

void ssap_mentions(LLVMValueRef Symbol, Sink<Mention> Out) {
  for (const Use &U : unwrap(Symbol)->uses()) {
    const auto *I = dyn_cast<Instruction>(U.getUser());
    const auto *Call = dyn_cast<CallBase>(U.getUser());
    Out({I ? wrap(I->getFunction()) : nullptr,
         Call && Call->isCallee(&U) ? wrap(Call) : nullptr});
  }
}

bool ssap_is_discardable(LLVMValueRef Ref) {
  const auto *Symbol = unwrap<GlobalValue>(Ref);
  const Comdat *Group = Symbol->getComdat();
  return Symbol->isDiscardableIfUnused() &&
         (!Group || Group->getUsers().size() == 1);
}

bool ssap_has_debug_info(LLVMValueRef Symbol) {
  const auto *F = dyn_cast<Function>(unwrap(Symbol));
  return F && F->getSubprogram();
}

/// Null if it has none.
LLVMValueRef ssap_personality_routine(LLVMValueRef Ref) {
  const auto *F = unwrap<Function>(Ref);
  return F->hasPersonalityFn()
             ? wrap(F->getPersonalityFn()->stripPointerCasts())
             : nullptr;
}

Text ssap_collector(LLVMValueRef Ref) {
  const auto *F = unwrap<Function>(Ref);
  return text(F->hasGC() ? StringRef(F->getGC()) : "");
}

Target ssap_target(LLVMValueRef F) {
  const Triple Name(unwrap<Function>(F)->getParent()->getTargetTriple());
  if (Name.str().empty())
    return Target::Unnamed;
  return Name.isAArch64() ? Target::AArch64 : Target::Other;
}

bool ssap_target_allows_inlining(LLVMValueRef Ref,
                                 FunctionAnalysisManager *Analyses,
                                 LLVMValueRef Callee) {
  auto *Caller = unwrap<Function>(Ref);
  return Analyses->getResult<TargetIRAnalysis>(*Caller).areInlineCompatible(
      Caller, unwrap<Function>(Callee));
}

void ssap_take_on_traits(LLVMValueRef CallerRef, LLVMValueRef CalleeRef) {
  Function &Caller = *unwrap<Function>(CallerRef);
  const Function &Callee = *unwrap<Function>(CalleeRef);
  AttributeFuncs::mergeAttributesForInlining(Caller, Callee);
  if (Callee.hasPersonalityFn() && !Caller.hasPersonalityFn())
    Caller.setPersonalityFn(Callee.getPersonalityFn());
  if (Callee.hasGC() && !Caller.hasGC())
    Caller.setGC(Callee.getGC());
}

bool ssap_entry_count(LLVMValueRef F, uint64_t *Out) {
  const auto Count = entryCount(*unwrap<Function>(F));
  *Out = Count.value_or(0);
  return Count.has_value();
}

uint64_t ssap_call_count(LLVMValueRef F, FunctionAnalysisManager *Analyses,
                         LLVMValueRef Ref) {
  const auto *Call = unwrap<CallBase>(Ref);
  uint64_t Total;
  if (isa<CallInst>(Call) && extractProfTotalWeight(*Call, Total))
    return Total;
  return Analyses->getResult<BlockFrequencyAnalysis>(*unwrap<Function>(F))
      .getBlockProfileCount(Call->getParent())
      .value_or(0);
}

void ssap_scale_counts(LLVMValueRef Call, uint64_t Part, uint64_t Whole) {
  scaleProfData(*unwrap<CallBase>(Call), Part, Whole);
}

void ssap_lower_entry_count(LLVMValueRef F, uint64_t By) {
  updateProfileCallee(unwrap<Function>(F),
                      -int64_t(std::min<uint64_t>(By, INT64_MAX)));
}

} // extern "C"
