; A back edge of an indirectbr cannot be joined with another, so the loop becomes a nest.
; RUN: %opt -passes=loop-simplify-rs -S %s | FileCheck %s
; RUN: %opt -passes=loop-simplify-rs,print-unsimplified -disable-output %s | count 0

; CHECK: latch:
; CHECK-NEXT: br label %head.outer
define void @f(ptr %to) {
  br label %head
head:
  indirectbr ptr %to, [label %head, label %latch]
latch:
  br label %head
}
