// Reads values and instructions.
#include "kind.h"
#include "shim.h"
#include "versions.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
using namespace llvm;
using namespace ssapasses;

namespace {
enum class IntrinsicKind : uint8_t {
  None,
  FakeUse,
  Droppable,
  Memory,
  ConvergenceLoop,
  LifetimeStart,
  LifetimeEnd,
  CoroutineSuspend,
  Calling,
  Frame,
  Other,
};

struct UseAndUser {
  Use *TheUse;
  LLVMValueRef User;
};

UseAndUser withUser(Use *U) { return {U, U ? wrap(U->getUser()) : nullptr}; }
} // namespace

extern "C" {

Kind ssap_kind(LLVMValueRef V) { return kindOf(*unwrap(V)); }

IntrinsicKind ssap_intrinsic_kind(LLVMValueRef I) {
  const auto *Call = dyn_cast<CallBase>(unwrap(I));
  switch (Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic) {
  case Intrinsic::not_intrinsic:
    return IntrinsicKind::None;
  case Intrinsic::experimental_convergence_loop:
    return IntrinsicKind::ConvergenceLoop;
  case Intrinsic::lifetime_start:
    return IntrinsicKind::LifetimeStart;
  case Intrinsic::lifetime_end:
    return IntrinsicKind::LifetimeEnd;
  case Intrinsic::coro_suspend:
  case Intrinsic::coro_suspend_async:
  case Intrinsic::coro_suspend_retcon:
    return IntrinsicKind::CoroutineSuspend;
  case Intrinsic::coro_await_suspend_bool:
  case Intrinsic::coro_await_suspend_handle:
  case Intrinsic::coro_await_suspend_void:
  case Intrinsic::coro_destroy:
  case Intrinsic::coro_end_async:
  case Intrinsic::coro_resume:
  case Intrinsic::experimental_deoptimize:
  case Intrinsic::experimental_gc_statepoint:
  case Intrinsic::experimental_guard:
  case Intrinsic::experimental_patchpoint:
  case Intrinsic::experimental_patchpoint_void:
  case Intrinsic::icall_branch_funnel:
    return IntrinsicKind::Calling;
  case Intrinsic::addressofreturnaddress:
  case Intrinsic::call_preallocated_setup:
  case Intrinsic::eh_dwarf_cfa:
  case Intrinsic::eh_return_i32:
  case Intrinsic::eh_return_i64:
  case Intrinsic::eh_sjlj_callsite:
  case Intrinsic::eh_sjlj_functioncontext:
  case Intrinsic::eh_sjlj_lsda:
  case Intrinsic::eh_sjlj_setup_dispatch:
  case Intrinsic::eh_typeid_for:
  case Intrinsic::eh_unwind_init:
  case Intrinsic::experimental_stackmap:
  case Intrinsic::frameaddress:
  case Intrinsic::gcroot:
  case Intrinsic::get_dynamic_area_offset:
  case Intrinsic::localaddress:
  case Intrinsic::localescape:
  case Intrinsic::read_register:
  case Intrinsic::read_volatile_register:
  case Intrinsic::returnaddress:
  case Intrinsic::sponentry:
  case Intrinsic::stackprotector:
  case Intrinsic::stackrestore:
  case Intrinsic::stacksave:
  case Intrinsic::swift_async_context_addr:
  case Intrinsic::write_register:
    return IntrinsicKind::Frame;
  default:
    if (isFakeUse(Call->getIntrinsicID()))
      return IntrinsicKind::FakeUse;
    if (isNewerFrameIntrinsic(Call->getIntrinsicID()))
      return IntrinsicKind::Frame;
    if (isa<MemIntrinsic>(Call))
      return IntrinsicKind::Memory;
    if (Call->isDroppable())
      return IntrinsicKind::Droppable;
    return IntrinsicInst::mayLowerToFunctionCall(Call->getIntrinsicID())
               ? IntrinsicKind::Calling
               : IntrinsicKind::Other;
  }
}

bool ssap_is_constant(LLVMValueRef V) { return isa<Constant>(unwrap(V)); }

bool ssap_is_thread_dependent(LLVMValueRef V) {
  const auto *C = dyn_cast<Constant>(unwrap(V));
  return C && !isa<ConstantData>(C) && C->isThreadDependent();
}

bool ssap_as_unsigned(LLVMValueRef V, uint64_t *Out) {
  const auto *Number = dyn_cast<ConstantInt>(unwrap(V));
  const bool Fits = Number && Number->getValue().isIntN(64);
  if (Fits)
    *Out = Number->getZExtValue();
  return Fits;
}

/// Null if there is no such argument.
LLVMValueRef ssap_argument(LLVMValueRef Ref, unsigned Index) {
  const auto *F = unwrap<Function>(Ref);
  return Index < F->arg_size() ? wrap(F->getArg(Index)) : nullptr;
}

bool ssap_is_undefined(LLVMValueRef V) {
  return PatternMatch::match(unwrap(V), PatternMatch::m_Undef());
}

bool ssap_has_zero_indices(LLVMValueRef Gep) {
  return unwrap<GetElementPtrInst>(Gep)->hasAllZeroIndices();
}

bool ssap_has_constant_indices(LLVMValueRef Gep) {
  return unwrap<GetElementPtrInst>(Gep)->hasAllConstantIndices();
}

LLVMTypeRef ssap_type_of(LLVMValueRef V) { return wrap(unwrap(V)->getType()); }

void ssap_prefetch_name(LLVMValueRef V) {
  __builtin_prefetch(unwrap(V)->getValueName());
}

Text ssap_name(LLVMValueRef V) { return text(unwrap(V)->getName()); }

UseAndUser ssap_first_use(LLVMValueRef Ref) {
  Value *V = unwrap(Ref);
  return withUser(V->use_empty() ? nullptr : &*V->use_begin());
}

UseAndUser ssap_next_use(Use *U) { return withUser(U->getNext()); }

bool ssap_has_use_count(LLVMValueRef I, unsigned Count) {
  auto Use = unwrap(I)->use_begin(), End = unwrap(I)->use_end();
  for (; Count && Use != End; --Count)
    ++Use;
  return !Count && Use == End;
}

unsigned ssap_operand_count(LLVMValueRef I) {
  return unwrap<Instruction>(I)->getNumOperands();
}

/// Null if there is no such operand, or if the instruction was erased.
LLVMValueRef ssap_operand(LLVMValueRef Ref, unsigned Index) {
  const auto *I = unwrap<Instruction>(Ref);
  return Index < I->getNumOperands() ? wrap(I->getOperand(Index)) : nullptr;
}

/// Null if there is no such entry.
LLVMBasicBlockRef ssap_incoming_block(LLVMValueRef Ref, unsigned Index) {
  const auto *Phi = unwrap<PHINode>(Ref);
  return Index < Phi->getNumOperands() ? wrap(Phi->getIncomingBlock(Index))
                                       : nullptr;
}

LLVMBasicBlockRef ssap_parent(LLVMValueRef I) {
  return wrap(unwrap<Instruction>(I)->getParent());
}

Text ssap_opcode_name(LLVMValueRef I) {
  return text(unwrap<Instruction>(I)->getOpcodeName());
}

DILocation *ssap_location(LLVMValueRef I) {
  return unwrap<Instruction>(I)->getDebugLoc().get();
}

LLVMTypeRef ssap_allocated_type(LLVMValueRef Alloca) {
  return wrap(unwrap<AllocaInst>(Alloca)->getAllocatedType());
}

bool ssap_is_special_alloca(LLVMValueRef Ref) {
  const auto *Alloca = unwrap<AllocaInst>(Ref);
  return Alloca->isSwiftError() || Alloca->isUsedWithInAlloca();
}

bool ssap_is_volatile(LLVMValueRef I) {
  return unwrap<Instruction>(I)->isVolatile();
}

bool ssap_is_noundef(LLVMValueRef Load) {
  return unwrap<LoadInst>(Load)->hasMetadata(LLVMContext::MD_noundef);
}

bool ssap_is_nonnull(LLVMValueRef Load) {
  return unwrap<LoadInst>(Load)->hasMetadata(LLVMContext::MD_nonnull);
}

LLVMValueRef ssap_direct_callee(LLVMValueRef Call) {
  return wrap(dyn_cast_if_present<Function>(
      unwrap<CallBase>(Call)->getCalledOperand()));
}

bool ssap_is_inalloca(LLVMValueRef Alloca) {
  return unwrap<AllocaInst>(Alloca)->isUsedWithInAlloca();
}

} // extern "C"
