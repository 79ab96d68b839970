// Hints to the CPU. The passes spend much of their time waiting for memory.
#ifndef SSAPASSES_PREFETCH_H
#define SSAPASSES_PREFETCH_H

#include <cstdint>

namespace llvm {
class Instruction;
} // namespace llvm

namespace ssapasses {

constexpr intptr_t CacheLine = 64;

/// Starts to load `Bytes` from `Offset` past `Base`. The range may lie outside
/// any object.
inline void prefetch(const void *Base, intptr_t Offset, intptr_t Bytes) {
  const uintptr_t Start = reinterpret_cast<uintptr_t>(Base) + Offset;
  for (intptr_t Line = 0; Line < Bytes; Line += CacheLine)
    __builtin_prefetch(reinterpret_cast<const void *>(Start + Line));
}

/// Instructions are mostly allocated in layout order, so what lies this far
/// beyond one is likely to be needed soon.
constexpr intptr_t PrefetchDistance = 2048;

inline void prefetchBeyond(const llvm::Instruction &I) {
  prefetch(&I, PrefetchDistance, 3 * CacheLine);
}

} // namespace ssapasses

#endif
