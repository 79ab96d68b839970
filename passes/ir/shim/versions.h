// All that differs between the supported releases of LLVM.
#ifndef SSAPASSES_VERSIONS_H
#define SSAPASSES_VERSIONS_H

#include "llvm/Analysis/AssumeBundleQueries.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#if LLVM_VERSION_MAJOR >= 22
#include "llvm/Plugins/PassPlugin.h"
#else
#include "llvm/Passes/PassPlugin.h"
#endif

namespace ssapasses {
using namespace llvm;

/// Makes a node a leaf below `Parent`, without a word to its relatives.
inline void resetNode(DomTreeNode &Node, DomTreeNode *Parent) {
  BasicBlock *B = Node.getBlock();
  std::destroy_at(&Node);
  new (&Node) DomTreeNode(B, Parent);
}

#if LLVM_VERSION_MAJOR >= 20
inline unsigned numberOf(const BasicBlock &B) { return B.getNumber(); }

inline void numberNewBlock(BasicBlock &, unsigned) {}

/// Returns the number that the next new block has to get.
inline unsigned numberBlocks(Function &F) { return F.getMaxBlockNumber(); }

inline bool declares(const Module &M, Intrinsic::ID ID) {
  return Intrinsic::getDeclarationIfExists(&M, ID);
}

inline Function *declare(Module &M, Intrinsic::ID ID) {
  return Intrinsic::getOrInsertDeclaration(&M, ID);
}

inline bool isFakeUse(Intrinsic::ID ID) { return ID == Intrinsic::fake_use; }

inline void addChild(DomTreeNode &Parent, DomTreeNode &Child) {
  Parent.addChild(&Child);
}
#else
/// Blocks have no numbers yet. Ours go in the count of operands, which every
/// value has room for and LLVM reads only in a user.
struct BlockNumber : Value {
  static constexpr unsigned Limit = 1u << NumUserOperandsBits;

  // A bit-field has no pointer to member, so the block poses as this class.
  static unsigned get(const Value &B) {
    return static_cast<const BlockNumber &>(B).NumUserOperands;
  }
  static void set(Value &B, unsigned Number) {
    static_cast<BlockNumber &>(B).NumUserOperands = Number;
  }
};

inline unsigned numberOf(const BasicBlock &B) { return BlockNumber::get(B); }

inline void numberNewBlock(BasicBlock &B, unsigned Number) {
  if (Number >= BlockNumber::Limit)
    report_fatal_error("on LLVM 19, a function is limited to 2^27 blocks",
                       /*gen_crash_diag=*/false);
  BlockNumber::set(B, Number);
}

inline unsigned numberBlocks(Function &F) {
  unsigned Count = 0;
  for (BasicBlock &B : F)
    numberNewBlock(B, Count++);
  return Count;
}

inline bool declares(const Module &M, Intrinsic::ID ID) {
  return M.getFunction(Intrinsic::getName(ID));
}

inline Function *declare(Module &M, Intrinsic::ID ID) {
  return Intrinsic::getDeclaration(&M, ID);
}

inline bool isFakeUse(Intrinsic::ID) { return false; }

/// The tree owns the node. The pointer only passes through.
inline void addChild(DomTreeNode &Parent, DomTreeNode &Child) {
  Parent.addChild(std::unique_ptr<DomTreeNode>(&Child)).release();
}
#endif

#if LLVM_VERSION_MAJOR >= 21
/// While one exists, debug info is in records and not in intrinsics.
template <typename Unit> struct WithDebugRecords {
  explicit WithDebugRecords(Unit &) {}
};

inline DILocation *withInlinedAt(const DILocation &Old, DILocation *At) {
  return DILocation::getDistinct(
      Old.getContext(), Old.getLine(), Old.getColumn(), Old.getScope(), At,
      Old.isImplicitCode(), Old.getAtomGroup(), Old.getAtomRank());
}

inline bool isAssumed(const Value *V, Attribute::AttrKind Fact,
                      const Instruction *At, const DominatorTree *Tree,
                      AssumptionCache &Assumptions) {
  return bool(getKnowledgeValidInContext(V, {Fact}, Assumptions, At, Tree));
}
#else
template <typename Unit> struct WithDebugRecords {
  ScopedDbgInfoFormatSetter<Unit> Format;
  explicit WithDebugRecords(Unit &IR) : Format(IR, /*NewState=*/true) {}
};

inline DILocation *withInlinedAt(const DILocation &Old, DILocation *At) {
  return DILocation::getDistinct(Old.getContext(), Old.getLine(),
                                 Old.getColumn(), Old.getScope(), At,
                                 Old.isImplicitCode());
}

inline bool isAssumed(const Value *V, Attribute::AttrKind Fact,
                      const Instruction *At, const DominatorTree *Tree,
                      AssumptionCache &Assumptions) {
  return bool(getKnowledgeValidInContext(V, {Fact}, At, Tree, &Assumptions));
}
#endif

#if LLVM_VERSION_MAJOR >= 22
/// Which argument of a lifetime marker is the address. It is the last.
constexpr unsigned MarkedArgument = 0;

inline void findRecords(Value *V, SmallVectorImpl<DbgVariableRecord *> &Out) {
  findDbgUsers(V, Out);
}

inline bool isLikeToken(const Type &Ty) { return Ty.isTokenLikeTy(); }

inline bool isDeclareValue(const DbgVariableRecord &Record) {
  return Record.isDbgDeclareValue();
}
#else
constexpr unsigned MarkedArgument = 1;

inline void findRecords(Value *V, SmallVectorImpl<DbgVariableRecord *> &Out) {
  SmallVector<DbgVariableIntrinsic *, 0> None;
  findDbgUsers(None, V, &Out);
}

inline bool isLikeToken(const Type &Ty) { return Ty.isTokenTy(); }

inline bool isDeclareValue(const DbgVariableRecord &) { return false; }
#endif

#if LLVM_VERSION_MAJOR >= 23
/// The classes of a `br` without and with a condition.
using JumpInst = UncondBrInst;
using ForkInst = CondBrInst;

constexpr bool isBranchOpcode(unsigned Opcode) {
  return Opcode == Instruction::UncondBr || Opcode == Instruction::CondBr;
}

inline bool hasCondition(const Instruction &Branch) {
  return isa<CondBrInst>(Branch);
}

/// Which successor of a `br` an operand is.
inline unsigned branchEdgeOf(const Use &U) { return U.getOperandNo() == 2; }

/// Null for an erased block.
inline Instruction *terminatorOf(BasicBlock &B) {
  return B.getTerminatorOrNull();
}

inline std::optional<uint64_t> entryCount(const Function &F) {
  return F.getEntryCount();
}

/// Readies a node for `eraseNode`. Siblings are linked through the node, so it
/// leaves them before it is reset.
inline void dropChildren(DomTreeNode &Node, bool Listed) {
  if (Listed)
    Node.getIDom()->removeChild(&Node);
  resetNode(Node, nullptr);
}
#else
using JumpInst = BranchInst;
using ForkInst = BranchInst;

constexpr bool isBranchOpcode(unsigned Opcode) {
  return Opcode == Instruction::Br;
}

inline bool hasCondition(const BranchInst &Branch) {
  return Branch.isConditional();
}

inline unsigned branchEdgeOf(const Use &U) {
  return U.getUser()->getNumOperands() - 1 - U.getOperandNo();
}

inline Instruction *terminatorOf(BasicBlock &B) { return B.getTerminator(); }

inline std::optional<uint64_t> entryCount(const Function &F) {
  const auto Count = F.getEntryCount();
  return Count ? std::optional(Count->getCount()) : std::nullopt;
}

inline void dropChildren(DomTreeNode &Node, bool Listed) {
  resetNode(Node, Listed ? Node.getIDom() : nullptr);
}
#endif

/// The intrinsics about a function's frame that not all releases have.
inline bool isNewerFrameIntrinsic([[maybe_unused]] Intrinsic::ID ID) {
#if LLVM_VERSION_MAJOR >= 23
  if (ID == Intrinsic::structured_alloca ||
      ID == Intrinsic::write_volatile_register)
    return true;
#endif
#if LLVM_VERSION_MAJOR >= 22
  if (ID == Intrinsic::stackaddress)
    return true;
#endif
  return false;
}

} // namespace ssapasses

#endif
