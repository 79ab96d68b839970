; RUN: opt -load-pass-plugin=%example_plugin -passes=dead-arithmetic -S %s | FileCheck %s
; RUN: env NEW_PASS_AT_PIPELINE_START=dead-arithmetic opt -load-pass-plugin=%example_plugin -passes='default<O0>' -S %s | FileCheck %s

; CHECK:      define
; CHECK-NEXT:   %used = add
; CHECK-NEXT:   ret
define i32 @f(i32 %x) {
  %used = add i32 %x, 1
  %first = xor i32 %used, 2
  %second = shl i32 %first, 3
  ret i32 %used
}
