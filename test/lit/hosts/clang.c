// RUN: clang -O2 -fpass-plugin=%plugin -Xclang -fdebug-pass-manager -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=ORDER
// ORDER-NOT: SROAPass
// ORDER:     Running pass: mem2reg-rs on collatz
// ORDER:     Running pass: SROAPass on collatz

// RUN: clang -O2 -g -fpass-plugin=%plugin -Rpass=mem2reg-rs %s -o %t 2>&1 | FileCheck %s --check-prefix=REMARK
// RUN: %t | FileCheck %s
// RUN: clang -O2 -g -fpass-plugin=%plugin -c %s -o %t.o && llvm-dwarfdump --verify --quiet %t.o
// RUN: llvm-dwarfdump --name=steps %t.o | FileCheck %s --check-prefix=DWARF
// REMARK: clang.c:[[#]]:{{.*}} remark: promoted 2 slots
// DWARF:      DW_TAG_variable
// DWARF-NEXT: DW_AT_location

// Nothing runs at -O0, unless asked.
// RUN: clang -O0 -fpass-plugin=%plugin -Xclang -fdebug-pass-manager -c %s -o %t.o 2>&1 | not grep mem2reg-rs
// RUN: env 'SSAPASSES_AT_PIPELINE_START=mem2reg-rs<force>' clang -O0 -fpass-plugin=%plugin -Rpass=mem2reg-rs %s -o %t 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK
// RUN: %t | FileCheck %s

// CHECK: 111 steps
int printf(const char *, ...);

__attribute__((noinline)) int collatz(long n) {
  int steps = 0;
  for (; n != 1; steps++)
    n = n % 2 ? 3 * n + 1 : n / 2;
  return steps;
}

int main(int count, char **arguments) { printf("%d steps\n", collatz(26 + count)); }
