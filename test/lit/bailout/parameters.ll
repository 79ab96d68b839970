; RUN: %opt -passes='bailout-rs<bias=100>' -S %s | grep unspeculated
; RUN: %opt -passes='bailout-rs<bias=101>' -S %s | not grep unspeculated
; RUN: %opt -passes='bailout-rs<bias=100;budget=5>' -pass-remarks-missed=. -S %s 2>&1 | FileCheck %s
; RUN: not %opt -passes='bailout-rs<bias=1>' %s 2>&1 | grep 'bias must be at least 2'

; CHECK: would exceed the budget of 5
; CHECK-NOT: unspeculated
declare i1 @test()

define void @f() {
entry:
  br label %head
head:
  %c = call i1 @test()
  br i1 %c, label %latch, label %cold, !prof !0
cold:
  br label %latch
latch:
  br i1 %c, label %head, label %done
done:
  ret void
}

!0 = !{!"branch_weights", i32 100, i32 1}
