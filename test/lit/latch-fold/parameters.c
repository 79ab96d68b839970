// RUN: clang -g -O0 -Xclang -disable-O0-optnone -fno-discard-value-names -S -emit-llvm %s -o %t.raw
// RUN: %opt -passes=mem2reg-rs,merge-blocks-rs -S %t.raw -o %t
// RUN: %opt -passes=latch-fold-rs -pass-remarks-missed=. -disable-output %t 2>&1 | FileCheck %s --check-prefix=ONE
// RUN: %opt -passes='latch-fold-rs<max-increments=2>' -pass-remarks=. -S %t 2>&1 | FileCheck %s --check-prefix=TWO
// RUN: not %opt -passes='latch-fold-rs<max-increments=-1>' %t 2>&1 | FileCheck %s --check-prefix=NUMBER
// RUN: not %opt -passes='latch-fold-rs<max-increments>' %t 2>&1 | FileCheck %s --check-prefix=NAME

// NUMBER: latch-fold-rs: max-increments takes a number from 0 to 4294967295, not '-1'
// NAME: latch-fold-rs: unknown parameter 'max-increments'; the valid ones are: max-increments=N

int length(const char *p) {
  int i;
  // ONE: parameters.c:[[@LINE+2]]:3: the latch of loop 'for.cond' stays: it holds 2 increments
  // TWO: parameters.c:[[@LINE+1]]:3: the latch of loop 'for.cond' was folded into its exit test
  for (i = 0; *p; i++, p++)
    ;
  // TWO:      %inc = add nsw i32 %i.0, 1
  // TWO-NEXT: %incdec.ptr = getelementptr
  // TWO-NEXT: br i1 %tobool, label %for.cond, label %for.end, {{.*}}!llvm.loop
  return i;
}
