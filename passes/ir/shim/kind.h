// The distinctions among values that the passes draw.
#ifndef SSAPASSES_KIND_H
#define SSAPASSES_KIND_H

#include "versions.h"
#include <array>

namespace ssapasses {

enum class Kind : uint8_t {
  Alloca,
  Load,
  Store,
  Call,
  Phi,
  BitCast,
  AddrSpaceCast,
  Gep,
  IntegerCast,
  SimpleArithmetic,
  Multiply,
  Compare,
  Select,
  PointerCast,
  ExtractValue,
  Repack,
  Freeze,
  Exchange,
  Return,
  Resume,
  Branch,
  Switch,
  IndirectBranch,
  OtherInstruction,
  Undef,
  Poison,
  Aggregate,
  OtherValue,
};

constexpr Kind kindOf(unsigned ValueID) {
  constexpr unsigned Opcode = Value::InstructionVal;
  if (isBranchOpcode(ValueID - Opcode))
    return Kind::Branch;
  switch (ValueID) {
  case Opcode + Instruction::Alloca:
    return Kind::Alloca;
  case Opcode + Instruction::Load:
    return Kind::Load;
  case Opcode + Instruction::Store:
    return Kind::Store;
  case Opcode + Instruction::Call:
  case Opcode + Instruction::CallBr:
  case Opcode + Instruction::Invoke:
    return Kind::Call;
  case Opcode + Instruction::PHI:
    return Kind::Phi;
  case Opcode + Instruction::BitCast:
    return Kind::BitCast;
  case Opcode + Instruction::AddrSpaceCast:
    return Kind::AddrSpaceCast;
  case Opcode + Instruction::GetElementPtr:
    return Kind::Gep;
  case Opcode + Instruction::Trunc:
  case Opcode + Instruction::ZExt:
  case Opcode + Instruction::SExt:
    return Kind::IntegerCast;
  case Opcode + Instruction::Add:
  case Opcode + Instruction::Sub:
  case Opcode + Instruction::And:
  case Opcode + Instruction::Or:
  case Opcode + Instruction::Xor:
  case Opcode + Instruction::Shl:
  case Opcode + Instruction::LShr:
  case Opcode + Instruction::AShr:
    return Kind::SimpleArithmetic;
  case Opcode + Instruction::Mul:
    return Kind::Multiply;
  case Opcode + Instruction::ICmp:
    return Kind::Compare;
  case Opcode + Instruction::Select:
    return Kind::Select;
  case Opcode + Instruction::PtrToInt:
  case Opcode + Instruction::IntToPtr:
    return Kind::PointerCast;
  case Opcode + Instruction::ExtractValue:
    return Kind::ExtractValue;
  case Opcode + Instruction::InsertValue:
  case Opcode + Instruction::InsertElement:
  case Opcode + Instruction::ExtractElement:
  case Opcode + Instruction::ShuffleVector:
    return Kind::Repack;
  case Opcode + Instruction::Freeze:
    return Kind::Freeze;
  case Opcode + Instruction::AtomicCmpXchg:
  case Opcode + Instruction::AtomicRMW:
    return Kind::Exchange;
  case Opcode + Instruction::Ret:
    return Kind::Return;
  case Opcode + Instruction::Resume:
    return Kind::Resume;
  case Opcode + Instruction::Switch:
    return Kind::Switch;
  case Opcode + Instruction::IndirectBr:
    return Kind::IndirectBranch;
  case Value::UndefValueVal:
    return Kind::Undef;
  case Value::PoisonValueVal:
    return Kind::Poison;
  case Value::ConstantArrayVal:
  case Value::ConstantStructVal:
  case Value::ConstantVectorVal:
    return Kind::Aggregate;
  default:
    return ValueID >= Opcode ? Kind::OtherInstruction : Kind::OtherValue;
  }
}

/// Indexed by value ID, as a look-up cannot be mispredicted.
inline constexpr auto Kinds = [] {
  std::array<Kind, 256> Table{};
  for (unsigned ValueID = 0; ValueID < Table.size(); ++ValueID)
    Table[ValueID] = kindOf(ValueID);
  return Table;
}();

inline Kind kindOf(const Value &V) { return Kinds[V.getValueID()]; }

} // namespace ssapasses

#endif
