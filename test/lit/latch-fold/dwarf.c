// After the loop the counter's register holds one more than the counter, so the
// counter's location must be a list of ranges that ends there.
// RUN: clang --target=x86_64-linux-gnu -g -O1 -Xclang -disable-llvm-passes -c -emit-llvm %s -o %t.bc
// RUN: %opt -passes=mem2reg-rs,merge-blocks-rs,latch-fold-rs %t.bc | llc -O1 -filetype=obj -o %t.o
// RUN: llvm-dwarfdump --name=i %t.o | FileCheck %s

// CHECK:      DW_AT_location {{.*}} loclist
// CHECK-NEXT:   DW_OP_breg
// CHECK-NEXT: DW_AT_name ("i")
void count(int n) {
  int i;
  for (i = 0; i < n; i++)
    ;
  __asm__ volatile("nop");
}
