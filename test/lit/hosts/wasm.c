// REQUIRES: ld.lld, wasm-interp
// RUN: clang --target=wasm32 -O2 -g -nostdlib -Wl,--no-entry -fpass-plugin=%plugin -Rpass=mem2reg-rs %s -o %t.wasm 2>&1 | grep promoted
// RUN: wasm-interp --enable-all --run-all-exports %t.wasm | FileCheck %s

volatile unsigned first = 1071, second = 462;

// CHECK: gcd() => i32:21
__attribute__((export_name("gcd"))) unsigned gcd(void) {
  unsigned a = first, b = second;
  while (b) {
    unsigned rest = a % b;
    a = b, b = rest;
  }
  return a;
}
