; RUN: %edit -passes=skip-jumps -S %s | FileCheck %s

; CHECK-LABEL: @phis_and_weights(
; CHECK:        br i1 %c, label %join, label %other, !prof
; CHECK:      jump:
; CHECK-NEXT:   br label %join
; CHECK:        phi i32 [ 1, %jump ], [ %v, %other ], [ 1, %entry ]
define i32 @phis_and_weights(i1 %c, ptr %p) {
entry:
  br i1 %c, label %jump, label %other, !prof !{!"branch_weights", i32 3, i32 4}
jump:
  br label %join
other:
  %v = load i32, ptr %p
  br label %join
join:
  %r = phi i32 [ 1, %jump ], [ %v, %other ]
  ret i32 %r
}

; An edge that skips a header no longer closes that loop. One that skips past an exit leaves it be.
; CHECK-LABEL: @loops(
; CHECK:      latch:
; CHECK-NEXT:   br i1 %c, label %body, label %second{{$}}
; CHECK:      second:
; CHECK-NEXT:   br i1 %c, label %second, label %exit, !llvm.loop
define void @loops(i1 %c) {
  indirectbr ptr null, [label %head]
head:
  br label %body
body:
  br i1 %c, label %latch, label %exit
latch:
  br i1 %c, label %head, label %second, !llvm.loop !0
second:
  br i1 %c, label %second, label %jump, !llvm.loop !1
jump:
  br label %exit
exit:
  ret void
}

; An inner latch that comes to close the outer loop too must not describe it.
; CHECK-LABEL: @nest(
; CHECK:        br i1 %c, label %inner, label %outer{{$}}
define void @nest(i1 %c) {
  br label %outer
outer:
  br i1 %c, label %inner, label %exit
inner:
  br i1 %c, label %inner, label %latch, !llvm.loop !0
latch:
  br label %outer
exit:
  ret void
}

!0 = distinct !{!0}
!1 = distinct !{!1}
