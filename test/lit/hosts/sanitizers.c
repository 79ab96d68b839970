// The sanitizers find what is wrong, and nothing else.
// REQUIRES: sanitizers
// DEFINE: %{build} = clang -O1 -g -fpass-plugin=%plugin -Rpass=mem2reg-rs %s -o %t
// RUN: %{build} -fsanitize=address,undefined -fno-sanitize-recover=all 2>&1 | grep promoted
// RUN: %t | FileCheck %s
// RUN: not %t s 2>&1 | FileCheck %s --check-prefix=SCOPE
// RUN: not %t o 2>&1 | FileCheck %s --check-prefix=OVERFLOW
// RUN: %{build} -fsanitize=memory
// RUN: %t | FileCheck %s
// RUN: not %t u 2>&1 | FileCheck %s --check-prefix=UNSET

// CHECK: total 45
// SCOPE: stack-use-after-scope
// OVERFLOW: signed integer overflow
// UNSET: use-of-uninitialized-value
int printf(const char *, ...);

int main(int count, char **arguments) {
  char fault = count > 1 ? arguments[1][0] : 0;
  int total = fault == 'o' ? __INT_MAX__ : 0, *volatile pointer = &total, unset;
  for (int i = 0; i < 10; i++)
    total += i;
  if (fault == 's') {
    int inner = 1;
    pointer = &inner;
  }
  if (fault == 'u')
    pointer = &unset;
  printf("total %d\n", *pointer);
}
