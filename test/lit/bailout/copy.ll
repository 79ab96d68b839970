; The copy keeps nothing that is about the original's name, its entry or one round of its loops.
; RUN: %opt -passes=bailout-rs -S %s | FileCheck %s

; CHECK-LABEL: define internal void @f.unspeculated(
; CHECK: store i8 0, ptr %1, align 1{{$}}
; CHECK: attributes #1 = { noinline "no-bailout" "target-cpu"="znver2" }
declare i1 @test()

define void @f(ptr %p) "instrument-function-exit-inlined"="exit" "dontcall-error" "target-cpu"="znver2" {
entry:
  br label %head
head:
  %c = call i1 @test()
  br i1 %c, label %head, label %cold, !prof !0
cold:
  store i8 0, ptr %p, !noalias !1
  br label %head
}

!0 = !{!"branch_weights", i32 2000, i32 1}
!1 = !{!2}
!2 = distinct !{!2, !3}
!3 = distinct !{!3}
