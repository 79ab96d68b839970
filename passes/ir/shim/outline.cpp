// Sums up each instruction of a function in a few bytes.
#include "kind.h"
#include "sweep.h"
#include "llvm/IR/IntrinsicInst.h"
using namespace llvm;
using namespace ssapasses;

namespace {
struct Outline {
  LLVMValueRef Instruction;
  unsigned Block;
  Kind Own, First;
  bool Used, ConstantFirst, Plain;
};

LLVM_ATTRIBUTE_ALWAYS_INLINE bool isPlain(const Instruction &I) {
  if (const auto *Gep = dyn_cast<GetElementPtrInst>(&I)) {
    bool Moves = false;
    for (const Value *Index : Gep->indices()) {
      const auto *Number = dyn_cast<ConstantInt>(Index);
      if (!Number && (isa<Constant, BinaryOperator>(Index) ||
                      Gep->getSourceElementType()->isEmptyTy()))
        return false;
      Moves |= !Number || !Number->isZero();
    }
    return Moves;
  }
  if (const auto *Call = dyn_cast<CallBase>(&I))
    return !Call->getCalledFunction() ||
           !Call->getCalledFunction()->isIntrinsic();
  const auto *Fork = dyn_cast<ForkInst>(&I);
  return !Fork || !hasCondition(*Fork) ||
         Fork->getSuccessor(0) != Fork->getSuccessor(1);
}

LLVM_ATTRIBUTE_ALWAYS_INLINE Outline outline(Instruction &I, unsigned Block) {
  const Value &First = I.getNumOperands() ? *I.getOperand(0) : I;
  return {wrap(&I),      Block,          kindOf(I),
          kindOf(First), !I.use_empty(), isa<Constant>(First),
          isPlain(I)};
}
} // namespace

extern "C" {

Outline ssap_outline(LLVMValueRef Ref) {
  auto &I = *unwrap<Instruction>(Ref);
  return outline(I, numberOf(*I.getParent()));
}

size_t ssap_outlines(LLVMValueRef *Next, Outline *Out, size_t Room) {
  return sweep(Next, Out, Room,
               [](Instruction &I, unsigned Block, Outline &Item) {
                 Item = outline(I, Block);
                 return true;
               });
}

} // extern "C"
