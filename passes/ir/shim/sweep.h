// One pass over a function's instructions, in batches that Rust has room for.
#ifndef SSAPASSES_SWEEP_H
#define SSAPASSES_SWEEP_H

#include "prefetch.h"
#include "versions.h"

namespace ssapasses {

/// Lists up to `Room` instructions from `*Next` on, and returns how many.
/// `*Next` becomes the instruction to go on from, or null at the end.
/// `Describe` is given the block's number, and says whether it filled the item.
template <typename Item, typename Describer>
size_t sweep(LLVMValueRef *Next, Item *Out, size_t Room, Describer Describe) {
  size_t Count = 0;
  auto From = unwrap<Instruction>(*Next)->getIterator();
  for (BasicBlock *B = From->getParent(); B;) {
    const unsigned Number = numberOf(*B);
    for (Instruction &I : make_range(From, B->end())) {
      if (Count == Room) {
        *Next = wrap(&I);
        return Count;
      }
      prefetchBeyond(I);
      Count += Describe(I, Number, Out[Count]);
    }
    if ((B = B->getNextNode()))
      From = B->begin();
  }
  *Next = nullptr;
  return Count;
}

} // namespace ssapasses

#endif
