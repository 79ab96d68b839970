// What a front end for a dynamic language emits: each operation tests its operands' tags, and falls
// back to a generic routine. docs/bailout.md says how to build it.
//
// Usage: dynamic [INDEX [ROUNDS]], where INDEX is that of the one item that is tagged as a real.
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  long is_real;
  union { long integer; double real; };
} Number;

static double real(Number n) { return n.is_real ? n.real : n.integer; }

__attribute__((noinline)) Number generic(Number a, char op, Number b) {
  double x = real(a), y = real(b);
  double z = op == '+' ? x + y : op == '-' ? x - y : x * y;
  return z == (long)z ? (Number){0, {z}} : (Number){1, .real = z};
}

#define APPLY(a, op, b)                                                       \
  ({                                                                          \
    Number x_ = (a), y_ = (b);                                                \
    __builtin_expect(x_.is_real, 0) || __builtin_expect(y_.is_real, 0)        \
        ? generic(x_, *#op, y_) : (Number){0, {x_.integer op y_.integer}};    \
  })

// How far each item lies from the one before, squared and summed, and the same with a trend.
__attribute__((noinline)) Number roughness(const Number *items, long count) {
  Number plain = {0}, detrended = {0}, before = {0}, trend = {0};
  for (long i = 0; i < count; i++) {
    Number step = APPLY(items[i], -, before), bend = APPLY(step, -, trend);
    plain = APPLY(plain, +, APPLY(step, *, step));
    detrended = APPLY(detrended, +, APPLY(bend, *, bend));
    before = items[i];
    trend = step;
  }
  return APPLY(plain, +, detrended);
}

int main(int argc, char **argv) {
  enum { COUNT = 1000 };
  static Number items[COUNT];
  long odd = argc > 1 ? atol(argv[1]) : -1, rounds = argc > 2 ? atol(argv[2]) : 1;
  for (long i = 0; i < COUNT; i++)
    items[i] = i == odd ? (Number){1, .real = 9} : (Number){0, {i % 7}};
  double total = 0;
  for (long round = 0; round < rounds; round++) {
    __asm__ volatile("" ::: "memory");
    total += real(roughness(items, COUNT));
  }
  printf("%.2f\n", total / rounds);
}
