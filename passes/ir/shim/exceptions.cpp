// Landing pads, and the calls that unwind to them.
#include "shim.h"
#include "versions.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/EHPersonalities.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Instructions.h"
using namespace llvm;
using namespace ssapasses;

namespace {
enum class Personality : uint8_t { None, LandingPads, Funclets };
} // namespace

extern "C" {

Personality ssap_personality(LLVMValueRef Ref) {
  const auto *F = unwrap<Function>(Ref);
  if (!F->hasPersonalityFn())
    return Personality::None;
  return isScopedEHPersonality(classifyEHPersonality(F->getPersonalityFn()))
             ? Personality::Funclets
             : Personality::LandingPads;
}

bool ssap_may_throw(LLVMValueRef Ref) {
  const auto *Call = unwrap<CallBase>(Ref);
  if (const auto *Asm = dyn_cast<InlineAsm>(Call->getCalledOperand()))
    return Asm->canThrow() && !Call->doesNotThrow();
  return !Call->doesNotThrow();
}

/// Null unless the block is a landing pad.
LLVMValueRef ssap_landing_pad(LLVMBasicBlockRef B) {
  return wrap(unwrap(B)->getLandingPadInst());
}

bool ssap_catches_all(LLVMValueRef Pad) {
  return any_of(
      unwrap<LandingPadInst>(Pad)->operands(),
      [](const Value *Clause) { return isa<ConstantPointerNull>(Clause); });
}

void ssap_set_cleanup(LLVMValueRef Pad) {
  unwrap<LandingPadInst>(Pad)->setCleanup(true);
}

/// A null type stands for the usual one.
LLVMValueRef ssap_prepend_cleanup_pad(LLVMBasicBlockRef B, LLVMTypeRef Ref) {
  LLVMContext &Context = unwrap(B)->getContext();
  Type *Ty = Ref ? unwrap(Ref)
                 : StructType::get(PointerType::getUnqual(Context),
                                   Type::getInt32Ty(Context));
  auto *Pad = LandingPadInst::Create(Ty, 0, "", unwrap(B)->begin());
  Pad->setCleanup(true);
  return wrap(Pad);
}

/// Moves what follows a call to the end of `Normal`, and puts an invoke that is
/// like the call before it.
LLVMValueRef ssap_insert_invoke(LLVMValueRef Ref, LLVMBasicBlockRef Normal,
                                LLVMBasicBlockRef Pad) {
  auto *Call = unwrap<CallInst>(Ref);
  BasicBlock *Upper = Call->getParent();
  auto Rest = std::next(Call->getIterator());
  // The debug records ahead of it go too.
  Rest.setHeadBit(true);
  unwrap(Normal)->splice(unwrap(Normal)->end(), Upper, Rest, Upper->end());

  SmallVector<OperandBundleDef, 1> Bundles;
  Call->getOperandBundlesAsDefs(Bundles);
  auto *Invoke = InvokeInst::Create(
      Call->getFunctionType(), Call->getCalledOperand(), unwrap(Normal),
      unwrap(Pad), SmallVector<Value *>(Call->args()), Bundles);
  Invoke->insertBefore(*Upper, Call->getIterator());
  Invoke->setCallingConv(Call->getCallingConv());
  Invoke->setAttributes(Call->getAttributes());
  Invoke->copyMetadata(*Call);
  // Only a plain call may have these.
  Invoke->setMetadata("noalias.addrspace", nullptr);
  Invoke->setMetadata(LLVMContext::MD_tbaa, nullptr);
  Invoke->takeName(Call);
  return wrap(Invoke);
}

LLVMTypeRef ssap_exception_type(LLVMValueRef F) {
  if (!unwrap<Function>(F)->hasPersonalityFn())
    return nullptr;
  for (BasicBlock &B : *unwrap<Function>(F)) {
    if (const auto *Resume = dyn_cast_if_present<ResumeInst>(terminatorOf(B)))
      return wrap(Resume->getValue()->getType());
    if (!B.empty() && B.isLandingPad())
      return wrap(B.getLandingPadInst()->getType());
  }
  return nullptr;
}

void ssap_add_clauses(LLVMValueRef ToRef, LLVMValueRef FromRef) {
  auto *To = unwrap<LandingPadInst>(ToRef);
  const auto *From = unwrap<LandingPadInst>(FromRef);
  for (unsigned Index = 0; Index < From->getNumClauses(); ++Index)
    if (!is_contained(To->operands(), From->getClause(Index)))
      To->addClause(From->getClause(Index));
  To->setCleanup(To->isCleanup() || From->isCleanup());
}

} // extern "C"
