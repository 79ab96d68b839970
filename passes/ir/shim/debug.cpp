// Debug records and the metadata that they refer to.
#include "prefetch.h"
#include "shim.h"
#include "versions.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"
using namespace llvm;
using namespace ssapasses;

namespace {
enum class RecordKind : uint8_t { Declare, DeclareValue, Value, Assign };

struct Description {
  DILocalVariable *Variable;
  DIExpression *Expression;
  DILocation *Location;
};

/// A size in bits, which a scalable vector multiplies at run time.
struct Bits {
  uint64_t Least;
  bool Scalable;
};

Bits bits(TypeSize Size) {
  return {Size.getKnownMinValue(), Size.isScalable()};
}
} // namespace

extern "C" {

void ssap_prefetch_records(LLVMValueRef V) {
  // Even a search that finds nothing loads the place for a new entry.
  if (const auto *Users = ValueAsMetadata::getIfExists(unwrap(V)))
    prefetch(Users, 0, sizeof(*Users));
}

bool ssap_is_described(LLVMValueRef Ref) {
  const auto *I = unwrap<Instruction>(Ref);
  return I->isUsedByMetadata() || I->hasMetadataOtherThanDebugLoc();
}

void ssap_records_using(LLVMValueRef V, Sink<DbgVariableRecord *> Out) {
  if (!unwrap(V)->isUsedByMetadata() || isa<Constant>(unwrap(V)))
    return;
  SmallVector<DbgVariableRecord *> Records;
  findRecords(unwrap(V), Records);
  for (DbgVariableRecord *Record : Records)
    Out(Record);
}

void ssap_assigns_linked_to(LLVMValueRef I, Sink<DbgVariableRecord *> Out) {
  for (DbgVariableRecord *Assign :
       at::getDVRAssignmentMarkers(unwrap<Instruction>(I)))
    Out(Assign);
}

void ssap_records_before(LLVMValueRef I, Sink<DbgVariableRecord *> Out) {
  for (DbgVariableRecord &Record :
       filterDbgVars(unwrap<Instruction>(I)->getDbgRecordRange()))
    Out(&Record);
}

void ssap_erase_labels_before(LLVMValueRef I) {
  for (DbgRecord &Record :
       make_early_inc_range(unwrap<Instruction>(I)->getDbgRecordRange()))
    if (isa<DbgLabelRecord>(Record))
      Record.eraseFromParent();
}

LLVMValueRef ssap_poison_for(const DbgVariableRecord *Record) {
  LLVMContext &Context = Record->getVariable()->getContext();
  const Value *Held = Record->getNumVariableLocationOps()
                          ? Record->getVariableLocationOp(0)
                          : nullptr;
  return wrap(
      PoisonValue::get(Held ? Held->getType() : Type::getInt1Ty(Context)));
}

DIExpression *ssap_only_fragment(const DIExpression *Expression) {
  return const_cast<DIExpression *>(
      DIExpression::convertToUndefExpression(Expression));
}

bool ssap_record_is_erased(const DbgVariableRecord *Record) {
  return !Record->getMarker();
}

bool ssap_holds(const DbgVariableRecord *Record, LLVMValueRef V) {
  return is_contained(Record->location_ops(), unwrap(V));
}

RecordKind ssap_record_kind(DbgVariableRecord *Record) {
  if (Record->isDbgAssign())
    return RecordKind::Assign;
  if (isDeclareValue(*Record))
    return RecordKind::DeclareValue;
  return Record->isDbgDeclare() ? RecordKind::Declare : RecordKind::Value;
}

Description ssap_record_description(const DbgVariableRecord *Record) {
  auto *Variable = cast<DILocalVariable>(Record->getRawVariable());
  // The variable's size is asked for next.
  prefetch(Variable->getRawType(), -CacheLine, 2 * CacheLine);
  return {Variable, cast<DIExpression>(Record->getRawExpression()),
          Record->getDebugLoc().get()};
}

Text ssap_variable_name(const DILocalVariable *Variable) {
  return text(Variable->getName());
}

Metadata *ssap_scope(const DILocation *Location) {
  return Location->getRawScope();
}

DILocation *ssap_inlined_at(const DILocation *Location) {
  return Location->getInlinedAt();
}

unsigned ssap_variable_line(const DILocalVariable *Variable) {
  return Variable->getLine();
}

Text ssap_file(const DILocation *Location) {
  return text(Location->getFilename());
}

unsigned ssap_column(const DILocation *Location) {
  return Location->getColumn();
}

unsigned ssap_line(const DILocation *Location) { return Location->getLine(); }

DILocation *ssap_without_line(const DILocation *Location) {
  return DILocation::get(Location->getContext(), 0, 0, Location->getScope(),
                         Location->getInlinedAt());
}

DILocation *ssap_merge_locations(DILocation *A, DILocation *B) {
  return DILocation::getMergedLocation(A, B);
}

bool ssap_computes(const DIExpression *Expression) {
  return Expression->isComplex();
}

bool ssap_is_deref(const DIExpression *Expression) {
  return Expression->isDeref();
}

bool ssap_starts_with_deref(const DIExpression *Expression) {
  return Expression->startsWithDeref();
}

DIExpression *ssap_without_leading_deref(const DIExpression *Expression) {
  return DIExpression::get(
      Expression->getContext(),
      Expression->getSingleLocationExpressionElements()->drop_front());
}

bool ssap_fragment(const DIExpression *Expression, uint64_t *Offset,
                   uint64_t *Size) {
  auto Fragment = Expression->getFragmentInfo();
  if (Fragment) {
    *Offset = Fragment->OffsetInBits;
    *Size = Fragment->SizeInBits;
  }
  return Fragment.has_value();
}

bool ssap_active_bits(DIExpression *Expression, DILocalVariable *Variable,
                      Bits *Out) {
  auto Size = Expression->getActiveBits(Variable);
  if (Size)
    *Out = {*Size, false};
  return Size.has_value();
}

bool ssap_allocation_bits(LLVMValueRef F, LLVMValueRef Alloca, Bits *Out) {
  auto Size = unwrap<AllocaInst>(Alloca)->getAllocationSizeInBits(
      unwrap<Function>(F)->getDataLayout());
  if (Size)
    *Out = bits(*Size);
  return Size.has_value();
}

Bits ssap_element_bits(LLVMValueRef F, LLVMValueRef Alloca) {
  return bits(unwrap<Function>(F)->getDataLayout().getTypeAllocSizeInBits(
      unwrap<AllocaInst>(Alloca)->getAllocatedType()));
}

/// Adds a #dbg_value to the records ahead of `Before`, as the first or last.
/// It takes the memory of `Spare`, an unlinked record, unless that is null.
void ssap_insert_value_record(LLVMValueRef Before, bool First, LLVMValueRef V,
                              const Description *About,
                              DbgVariableRecord *Spare) {
  if (Spare)
    Spare->~DbgVariableRecord();
  auto *Record = new (Spare ? Spare : operator new(sizeof(DbgVariableRecord)))
      DbgVariableRecord(ValueAsMetadata::get(unwrap(V)), About->Variable,
                        About->Expression, About->Location);
  auto *I = unwrap<Instruction>(Before);
  I->getParent()->createMarker(I)->insertDbgRecord(Record, First);
}

void ssap_insert_value_copy(DbgVariableRecord *Original) {
  auto *Copy = new DbgVariableRecord(
      Original->getRawLocation(), Original->getVariable(),
      Original->getExpression(), Original->getDebugLoc().get());
  Copy->insertBefore(Original);
}

void ssap_unlink_record(DbgVariableRecord *Record) {
  Record->removeFromParent();
}

void ssap_free_record(DbgVariableRecord *Record) { Record->deleteRecord(); }

void ssap_forget_value(DbgVariableRecord *Record, LLVMValueRef V) {
  if (is_contained(Record->location_ops(), unwrap(V)))
    Record->setKillLocation();
  if (Record->isDbgAssign() && Record->getAddress() == unwrap(V))
    Record->setKillAddress();
}

LLVMValueRef ssap_record_position(DbgVariableRecord *Record) {
  return wrap(Record->getMarker()->MarkedInstr);
}

void ssap_move_record(DbgVariableRecord *Record, LLVMValueRef Before) {
  auto *I = unwrap<Instruction>(Before);
  Record->removeFromParent();
  I->getParent()->createMarker(I)->insertDbgRecord(Record,
                                                   /*InsertAtHead=*/false);
}

void ssap_salvage_records(LLVMValueRef I) {
  salvageDebugInfo(*unwrap<Instruction>(I));
}

DbgVariableRecord *ssap_copy_record(const DbgVariableRecord *Original,
                                    LLVMValueRef Before) {
  auto *I = unwrap<Instruction>(Before);
  DbgVariableRecord *Copy = Original->clone();
  I->getParent()->createMarker(I)->insertDbgRecord(Copy,
                                                   /*InsertAtHead=*/false);
  return Copy;
}

/// Hands `Edit` the place of each value that the record refers to.
void ssap_map_record(DbgVariableRecord *Record, Sink<LLVMValueRef *> Edit) {
  auto Mapped = [&](Value *Old) {
    LLVMValueRef New = wrap(Old);
    Edit(&New);
    return unwrap(New);
  };
  for (unsigned Index = 0; Index < Record->getNumVariableLocationOps(); ++Index)
    if (Value *Old = Record->getVariableLocationOp(Index))
      if (Value *New = Mapped(Old); New != Old)
        Record->replaceVariableLocationOp(Index, New);
  if (Record->isDbgAssign() && Record->getAddress())
    Record->setAddress(Mapped(Record->getAddress()));
}

bool ssap_follows_records(LLVMValueRef I) {
  return unwrap<Instruction>(I)->DebugMarker;
}

} // extern "C"
