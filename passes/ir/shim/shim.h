// Types that cross between Rust and C++.
//
// The shim translates and does not decide. Each .cpp file serves the Rust
// module of the same name, which declares its functions and checks their
// arguments.
#ifndef SSAPASSES_SHIM_H
#define SSAPASSES_SHIM_H

#include "llvm-c/Types.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>

namespace ssapasses {

/// Borrowed bytes, not terminated by NUL.
struct Text {
  const char *Data;
  size_t Length;

  operator llvm::StringRef() const { return {Data, Length}; }
};

inline Text text(llvm::StringRef String) {
  return {String.data(), String.size()};
}

/// A Rust closure that is handed any number of items.
template <typename Item> struct Sink {
  void *Closure;
  void (*Call)(void *Closure, Item);

  void operator()(Item Next) const { Call(Closure, Next); }
};

} // namespace ssapasses

#endif
