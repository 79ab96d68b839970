// Before LLVM 21, a host may keep debug info in intrinsics.
// UNSUPPORTED: since-llvm-21
// RUN: clang -O2 -g -Xclang -disable-llvm-passes -c -emit-llvm %s -o %t.bc
// RUN: %opt --experimental-debuginfo-iterators=false -passes=mem2reg-rs -S %t.bc | FileCheck %s

// CHECK-NOT: dbg_declare(
// CHECK: dbg_value(i32 %0,
int f(int x) { return x; }
