// RUN: clang++ -std=c++20 -g -O1 -Xclang -disable-llvm-passes -c -emit-llvm %s -o %t
// RUN: %opt -passes=async-context-rs -disable-output %t 2>&1 | FileCheck %s --implicit-check-not='contexts of' \
// RUN:   --implicit-check-not=9000
#include <coroutine>

struct Task {
  struct promise_type {
    Task get_return_object() { return {}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
};

extern "C" void fill(char *);

// CHECK: contexts of @large: the largest takes 4{{[01][0-9][0-9]}} bytes
// CHECK: coro-suspend in {{.*}}coroutine.cpp:[[@LINE+9]]:3: 4{{[01][0-9][0-9]}} bytes
// CHECK: slot {{.*}} ('lasting', line [[@LINE+6]]): [4000 x i8], 4000 bytes
extern "C" Task large() {
  {
    char brief[9000];
    fill(brief);
  }
  char lasting[4000];
  fill(lasting);
  co_await std::suspend_always();
}

// A coroutine returns to its caller, which keeps nothing.
void caller() { large(); }
