// RUN: clang -g -O1 -Xclang -disable-llvm-passes -fno-discard-value-names -c -emit-llvm %s -o %t
// RUN: %opt -passes='function(mem2reg-rs),async-context-rs' -disable-output %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=' call '
// RUN: clang -DHANDED_OUT -O0 -c -emit-llvm %s -o %t
// RUN: %opt -passes='async-context-rs<closed-world>' -disable-output %t 2>&1 | FileCheck %s --check-prefix=HANDED-OUT

void sort(void (*compare)(void));

// An annotation takes a function's address, but hands it to nobody.
__attribute__((annotate("suspends"))) static void pause(void) {}

__attribute__((annotate("never-suspends"))) int run(void (*task)(void));

// CHECK:      contexts of @task
// CHECK-NEXT:   call @pause in {{.*}} at {{.*}}callbacks.c:[[@LINE+7]]:3: 20 bytes
// CHECK-NEXT:     why: @pause has the annotation "suspends"
// CHECK-NEXT:     live %buffer: ptr, 8 bytes, recomputable
// CHECK-NEXT:     live %div ('third', line [[@LINE+3]]): i32, 4 bytes
// CHECK-NEXT:     slot %buffer ('buffer', line [[@LINE+2]]): [4 x i32], 16 bytes
static int task(int n) {
  int buffer[4] = {n}, third = n / 3;
  pause();
  return buffer[third];
}

__attribute__((annotate("never-suspends"))) int entry(int n) { return task(n); }

// HANDED-OUT:      contexts of @others
// HANDED-OUT-NEXT:   indirect call
// HANDED-OUT-NEXT:     why: it may call @pause, which has the annotation "suspends"
// HANDED-OUT:        call @sort
// HANDED-OUT-NEXT:     why: @sort is only declared, and may call @pause
// HANDED-OUT-NOT:    call @run
void others(void (*unknown)(void)) {
  unknown();
#ifdef HANDED_OUT
  sort(pause);
#endif
  sort(unknown);
  run(unknown);
}
