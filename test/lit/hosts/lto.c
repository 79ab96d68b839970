// REQUIRES: ld.lld
// RUN: rm -rf %t && mkdir %t && cd %t
// DEFINE: %{compile} = clang -O2 -Xclang -disable-llvm-passes -emit-llvm -c %s
// DEFINE: %{link} = clang -O2 -flto -fuse-ld=lld -Wl,--load-pass-plugin=%plugin a.o b.o c.o main.o
// DEFINE: %{passes} = mem2reg-rs,merge-blocks-rs,latch-fold-rs
// RUN: %{compile} -DPART=a -o a.o && %{compile} -DPART=b -o b.o && %{compile} -DPART=c -o c.o && %{compile} -o main.o

// RUN: env SSAPASSES_AT_FULL_LTO_EARLY=%{passes} 'SSAPASSES_AT_FULL_LTO_LAST=async-context-rs<suspend=printf>' \
// RUN:   %{link} -Wl,-mllvm,-pass-remarks=-rs -o full 2>&1 | FileCheck %s --check-prefixes=RAN,LAST
// RUN: ./full | FileCheck %s

// With summaries, the same link is ThinLTO.
// RUN: opt -module-summary a.o -o a.o && opt -module-summary b.o -o b.o
// RUN: opt -module-summary c.o -o c.o && opt -module-summary main.o -o main.o
// RUN: env SSAPASSES_AT_EARLY_SIMPLIFICATION=%{passes} %{link} -Wl,--thinlto-jobs=1,-mllvm,-pass-remarks=-rs -o one 2>&1 \
// RUN:   | FileCheck %s --check-prefix=RAN
// RUN: env SSAPASSES_AT_EARLY_SIMPLIFICATION=%{passes} %{link} -Wl,--thinlto-jobs=4 -o four
// RUN: cmp one four
// RUN: ./four | FileCheck %s
// RUN: not env SSAPASSES_AT_OPTIMIZER_LAST=wrong %{link} -Wl,--thinlto-jobs=4 2>&1 | FileCheck %s --check-prefix=WRONG

// RAN: promoted 3 slots
// RAN: merged away
// RAN: was folded into its exit test
// LAST: contexts of @main
// WRONG: error: SSAPASSES_AT_OPTIMIZER_LAST: unknown pass name 'wrong'
// WRONG: linker command failed with exit code 1
// CHECK: 3 7 10

#ifdef PART
// Enough functions to keep the threads at work together.
#define JOIN(a, b) a##b
#define NAME(part, suffix) JOIN(part, suffix)
#define BITS(suffix)                                                           \
  __attribute__((used)) int NAME(PART, suffix)(int n) {                        \
    int bits = 0;                                                              \
    for (int rest = n; bits++, rest > 1;)                                      \
      rest >>= 1;                                                              \
    return bits;                                                               \
  }
#define FOUR(M, s) M(s##0) M(s##1) M(s##2) M(s##3)
#define SIXTEEN(s) FOUR(BITS, s##0) FOUR(BITS, s##1) FOUR(BITS, s##2) FOUR(BITS, s##3)
SIXTEEN(_0) SIXTEEN(_1) SIXTEEN(_2) SIXTEEN(_3)
#else
int printf(const char *, ...), a_000(int), b_123(int), c_333(int);
int main(int count, char **arguments) {
  printf("%d %d %d\n", a_000(7 * count), b_123(100 * count), c_333(1000 * count));
}
#endif
