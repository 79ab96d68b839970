// Variables that live across suspensions, and an exception that leaves a coroutine.
// RUN: clang++ -std=c++20 -O2 -g -fpass-plugin=%plugin -Rpass=mem2reg-rs %s -o %t 2>&1 | FileCheck %s --check-prefix=REMARK
// RUN: %t | FileCheck %s
// RUN: env 'SSAPASSES_AT_PIPELINE_START=mem2reg-rs<force;hoist;lifetimes>,merge-blocks-rs,latch-fold-rs' \
// RUN:   clang++ -std=c++20 -O1 -fpass-plugin=%plugin %s -o %t
// RUN: %t | FileCheck %s
#include <coroutine>
#include <cstdio>

struct Numbers {
  struct promise_type {
    long Current;
    Numbers get_return_object() { return {Handle::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(long Next) { return Current = Next, std::suspend_always(); }
    void return_void() {}
    void unhandled_exception() { throw; }
  };
  using Handle = std::coroutine_handle<promise_type>;
  Handle Frame;
  ~Numbers() { Frame.destroy(); }
  long next() { return Frame.resume(), Frame.promise().Current; }
};

// REMARK: coroutines.cpp:[[@LINE+1]]:{{.*}} remark: promoted
Numbers fibonacci(long Limit) {
  for (long A = 0, B = 1;; B += A, A = B - A) {
    if (A > Limit)
      throw A;
    co_yield A;
  }
}

// CHECK: 17 numbers add up to 2583, and then comes 1597
int main() {
  long Sum = 0, Count = 0;
  try {
    for (Numbers Source = fibonacci(1000);; Count++)
      Sum += Source.next();
  } catch (long Next) {
    std::printf("%ld numbers add up to %ld, and then comes %ld\n", Count, Sum, Next);
  }
}
