// Merging the locations of stores that were inlined from different calls draws
// new atom groups, whose numbers must be stock's.
// REQUIRES: llvm-22
// RUN: clang -O2 -g -gkey-instructions -Xclang -disable-llvm-passes -c -emit-llvm %s -o - \
// RUN:   | opt -passes=always-inline -o %t.bc
// RUN: %opt -passes=mem2reg-rs -S %t.bc -o %t.ll
// RUN: FileCheck %s < %t.ll
// RUN: opt -passes=mem2reg -S %t.bc | diff %t.ll -

// CHECK: = phi i32 {{.*}} !dbg ![[LOCATION:[0-9]+]]
// CHECK: ![[LOCATION]] = !DILocation({{.*}} atomGroup:

int test(void);

static inline __attribute__((always_inline)) void set(int *to, int value) {
  *to = value;
}

int f(void) {
  int a, b;
  set(&a, 1), set(&b, 2);
  while (test()) {
    if (test())
      set(&a, a + b);
    set(&b, b + a);
  }
  return a - b;
}
