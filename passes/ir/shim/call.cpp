// Reads calls, invokes and callbrs.
#include "prefetch.h"
#include "shim.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicInst.h"
using namespace llvm;
using namespace ssapasses;

extern "C" {

void ssap_calls(LLVMValueRef Ref, Sink<LLVMValueRef> Out) {
  const Function &F = *unwrap<Function>(Ref);
  prefetch(&F.front().front(), 0, PrefetchDistance);
  for (const Instruction &I : instructions(F)) {
    prefetchBeyond(I);
    if (isa<CallBase>(I))
      Out(wrap(&I));
  }
}

bool ssap_is_inline_asm(LLVMValueRef Call) {
  return unwrap<CallBase>(Call)->isInlineAsm();
}

bool ssap_is_convergent(LLVMValueRef Call) {
  return unwrap<CallBase>(Call)->isConvergent();
}

unsigned ssap_argument_count(LLVMValueRef Call) {
  return unwrap<CallBase>(Call)->arg_size();
}

bool ssap_must_precede_return(LLVMValueRef Ref) {
  const auto *Call = unwrap<CallBase>(Ref);
  return Call->isMustTailCall() ||
         Call->getIntrinsicID() == Intrinsic::experimental_deoptimize;
}

bool ssap_has_deopt_state(LLVMValueRef Call) {
  return unwrap<CallBase>(Call)->hasDeoptState();
}

bool ssap_returns_twice(LLVMValueRef Ref) {
  const auto *Call = unwrap<CallBase>(Ref);
  return Call->hasFnAttr(Attribute::ReturnsTwice) ||
         Call->getIntrinsicID() == Intrinsic::eh_sjlj_setjmp;
}

/// Fails without `!callees`, or if that is too long or has lost a function.
bool ssap_listed_callees(LLVMValueRef Call, size_t Most,
                         Sink<LLVMValueRef> Out) {
  const MDNode *List =
      unwrap<CallBase>(Call)->getMetadata(LLVMContext::MD_callees);
  return List && List->getNumOperands() <= Most &&
         all_of(List->operands(), [&](const MDOperand &Entry) {
           const auto *F = mdconst::dyn_extract_or_null<Function>(Entry);
           if (F)
             Out(wrap(F));
           return F;
         });
}

bool ssap_only_borrows(LLVMValueRef Ref, unsigned Operand) {
  const auto *Call = unwrap<CallBase>(Ref);
  return Operand < Call->arg_size() && Call->doesNotCapture(Operand);
}

/// Rust's `TailKind` has the same order.
uint8_t ssap_tail_kind(LLVMValueRef Ref) {
  static_assert(CallInst::TCK_Tail == 1 && CallInst::TCK_MustTail == 2 &&
                CallInst::TCK_NoTail == 3);
  const auto *Call = dyn_cast<CallInst>(unwrap(Ref));
  return Call ? Call->getTailCallKind() : CallInst::TCK_None;
}

void ssap_set_tail_kind(LLVMValueRef Ref, uint8_t Kind) {
  if (auto *Call = dyn_cast<CallInst>(unwrap(Ref)))
    Call->setTailCallKind(CallInst::TailCallKind(Kind));
}

bool ssap_fits_callee(LLVMValueRef Call) {
  return unwrap<CallBase>(Call)->getCalledFunction();
}

bool ssap_has_bundles(LLVMValueRef Call) {
  return unwrap<CallBase>(Call)->hasOperandBundles();
}

bool ssap_needs_own_function(LLVMValueRef Ref) {
  const auto *Call = dyn_cast<IntrinsicInst>(unwrap(Ref));
  auto IsLocalMetadata = [](const Value *Operand) {
    const auto *Wrapped = dyn_cast<MetadataAsValue>(Operand);
    return Wrapped && isa<LocalAsMetadata, DIArgList>(Wrapped->getMetadata());
  };
  return Call && (is_contained({Intrinsic::vastart, Intrinsic::localescape,
                                Intrinsic::experimental_deoptimize,
                                Intrinsic::icall_branch_funnel},
                               Call->getIntrinsicID()) ||
                  any_of(Call->args(), IsLocalMetadata));
}

} // extern "C"
