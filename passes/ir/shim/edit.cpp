// Creates, changes and erases instructions.
#include "shim.h"
#include "versions.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include <charconv>
#include <cstdlib>
using namespace llvm;
using namespace ssapasses;

namespace {
/// Reaches a protected member.
struct MetadataClearer : Value {
  static void clear(Value &V) { (V.*&MetadataClearer::clearMetadata)(); }
};

/// Does with one look-up in the context's metadata table what the destructor
/// would do with three. In a tight loop their cache misses overlap, too.
void clearMetadata(ArrayRef<LLVMValueRef> Refs) {
  for (LLVMValueRef Ref : Refs) {
    auto *I = unwrap<Instruction>(Ref);
    // The context also lists instructions by their !DIAssignID, which a load
    // cannot have. Only the destructor keeps that list right.
    if (I->hasMetadataOtherThanDebugLoc() &&
        (isa<LoadInst>(I) || !I->hasMetadata(LLVMContext::MD_DIAssignID)))
      MetadataClearer::clear(*I);
  }
}

/// glibc merges small freed blocks only at the next large request, by when they
/// have left the cache. Making one now costs less.
void settleHeap() {
  void *volatile Large = std::malloc(2048);
  std::free(Large);
}
} // namespace

extern "C" {

/// Fails if the values are the same or their types differ.
bool ssap_replace_all_uses(LLVMValueRef Old, LLVMValueRef New) {
  if (Old == New || unwrap(Old)->getType() != unwrap(New)->getType())
    return false;
  unwrap(Old)->replaceAllUsesWith(unwrap(New));
  return true;
}

void ssap_drop_droppable_uses(LLVMValueRef V) {
  unwrap(V)->dropDroppableUses();
}

/// Takes an instruction out of the function without freeing it. Fails if it is
/// out already.
bool ssap_unlink(LLVMValueRef Ref) {
  auto *I = unwrap<Instruction>(Ref);
  if (!I->getParent())
    return false;
  I->removeFromParent();
  I->dropAllReferences();
  return true;
}

/// Frees unlinked instructions. Stops and fails at one that is still used.
bool ssap_free_instructions(const LLVMValueRef *Refs, size_t Count) {
  // Few enough to stay in the cache from the first loop to the second.
  constexpr size_t BatchSize = 256;
  for (size_t Done = 0; Done < Count; Done += BatchSize) {
    const auto Batch =
        ArrayRef(Refs + Done, Count - Done).take_front(BatchSize);
    clearMetadata(Batch);
    for (LLVMValueRef Ref : Batch) {
      if (!unwrap(Ref)->use_empty())
        return false;
      // With a location, the destructor would still search for metadata.
      unwrap<Instruction>(Ref)->setDebugLoc({});
      unwrap(Ref)->deleteValue();
    }
  }
  constexpr size_t WorthSettling = 128;
  if (Count >= WorthSettling)
    settleHeap();
  return true;
}

void ssap_clear_name(LLVMValueRef V) { unwrap(V)->setName(""); }

void ssap_set_versioned_name(LLVMValueRef V, LLVMValueRef Namesake,
                             unsigned Version) {
  // A Twine would format the number through a stream.
  char Digits[std::numeric_limits<unsigned>::digits10 + 1];
  SmallString<64> Name(unwrap(Namesake)->getName());
  Name.push_back('.');
  Name.append(Digits, std::to_chars(Digits, std::end(Digits), Version).ptr);
  unwrap(V)->setName(Name);
}

void ssap_set_location(LLVMValueRef I, DILocation *Location) {
  unwrap<Instruction>(I)->setDebugLoc(Location);
}

LLVMValueRef ssap_prepend_phi(LLVMBasicBlockRef B, LLVMTypeRef Ty,
                              unsigned Capacity) {
  return wrap(PHINode::Create(unwrap(Ty), Capacity, "", unwrap(B)->begin()));
}

/// Fails if the phi was erased or has another type.
bool ssap_add_incoming(LLVMValueRef Ref, LLVMValueRef V,
                       LLVMBasicBlockRef Predecessor) {
  auto *Phi = unwrap<PHINode>(Ref);
  if (!Phi->getParent() || Phi->getType() != unwrap(V)->getType())
    return false;
  Phi->addIncoming(unwrap(V), unwrap(Predecessor));
  return true;
}

bool ssap_takes_fast_math_flags(LLVMValueRef I) {
  return isa<FPMathOperator>(unwrap(I));
}

void ssap_set_no_signed_zeros(LLVMValueRef I) {
  unwrap<Instruction>(I)->setHasNoSignedZeros(true);
}

void ssap_insert_unreachable_marker(LLVMValueRef Before) {
  auto *I = unwrap<Instruction>(Before);
  LLVMContext &Context = I->getContext();
  new StoreInst(ConstantInt::getTrue(Context),
                PoisonValue::get(PointerType::getUnqual(Context)),
                /*isVolatile=*/false, Align(1), I->getIterator());
}

void ssap_assume_nonnull(LLVMValueRef Ref, AssumptionCache *Assumptions) {
  auto *Load = unwrap<LoadInst>(Ref);
  auto *Test = new ICmpInst(ICmpInst::ICMP_NE, Load,
                            Constant::getNullValue(Load->getType()));
  Test->insertAfter(Load);
  auto *Assume =
      CallInst::Create(declare(*Load->getModule(), Intrinsic::assume), {Test});
  Assume->insertAfter(Test);
  Assumptions->registerAssumption(cast<AssumeInst>(Assume));
}

/// Fails if there is no such operand, or if the value has another type.
bool ssap_set_operand(LLVMValueRef Ref, unsigned Index, LLVMValueRef V) {
  auto *I = unwrap<Instruction>(Ref);
  if (!I->getParent() || Index >= I->getNumOperands() ||
      I->getOperand(Index)->getType() != unwrap(V)->getType())
    return false;
  I->setOperand(Index, unwrap(V));
  return true;
}

/// Its debug records stay behind.
void ssap_move_before(LLVMValueRef I, LLVMValueRef Before) {
  auto *Next = unwrap<Instruction>(Before);
  unwrap<Instruction>(I)->moveBefore(*Next->getParent(), Next->getIterator());
}

void ssap_name_after(LLVMValueRef V, LLVMValueRef Namesake, Text Suffix) {
  if (unwrap(Namesake)->hasName())
    unwrap(V)->setName(unwrap(Namesake)->getName() + StringRef(Suffix));
}

void ssap_drop_alias_scopes(LLVMValueRef Ref) {
  unwrap<Instruction>(Ref)->setMetadata(LLVMContext::MD_alias_scope, nullptr);
  unwrap<Instruction>(Ref)->setMetadata(LLVMContext::MD_noalias, nullptr);
}

} // extern "C"
