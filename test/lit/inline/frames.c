// A symbolizer shows the inlined frames, and each copy has assignment IDs of its own.
// RUN: clang -O2 -g -Xclang -disable-llvm-passes -S -emit-llvm %s -o %t.ll
// RUN: %opt -passes=no-op-module,declare-to-assign,inline-rs -S %t.ll -o %t.inlined.ll
// RUN: FileCheck %s --check-prefix=IR < %t.inlined.ll
// RUN: llc -filetype=obj %t.inlined.ll -o %t.o
// RUN: llvm-objdump -d %t.o | awk '/call/ { print "0x" substr($1, 1, length($1) - 1) }' \
// RUN:   | llvm-symbolizer --obj=%t.o --basenames | FileCheck %s

// IR: %{{.*}} = alloca i32, align 4, !DIAssignID [[ID:![0-9]+]]
// IR-NOT: alloca {{.*}} [[ID]]{{$}}
// IR: #dbg_assign({{.*}}, [[ID]], ptr
void sink(int *);

// CHECK: inner
// CHECK-NEXT: frames.c:[[#@LINE+3]]
static inline __attribute__((always_inline)) void inner(void) {
  int local = 1;
  sink(&local);
}

// CHECK-NEXT: middle
// CHECK-NEXT: frames.c:[[#@LINE+1]]
static inline __attribute__((always_inline)) void middle(void) { inner(); }

// CHECK-NEXT: outer
// CHECK-NEXT: frames.c:[[#@LINE+2]]
void outer(void) {
  middle();
  inner();
}
