// In the copy, a debugger finds the function's own frame, with its variables.
// RUN: env SSAPASSES_AT_PIPELINE_START='function(lower-expect,mem2reg-rs),bailout-rs' clang -O2 -g -fpass-plugin=%plugin -c %s -o %t.o
// RUN: llvm-dwarfdump --verify %t.o
// RUN: llvm-dwarfdump --name=sum.unspeculated --show-children %t.o | FileCheck %s

// CHECK: DW_AT_name ("sum.unspeculated")
// CHECK: DW_AT_artificial
// CHECK: DW_TAG_inlined_subroutine
// CHECK-NEXT: DW_AT_abstract_origin ({{.*}} "sum")
// CHECK: DW_AT_location
// CHECK: DW_AT_abstract_origin ({{.*}} "total")
long slow(long);

long sum(const long *items, int count) {
  long total = 0;
  for (int i = 0; i < count; i++)
    total += __builtin_expect(items[i] < 0, 0) ? slow(total) : items[i];
  return total;
}
