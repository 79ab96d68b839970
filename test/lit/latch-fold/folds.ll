; RUN: %opt -passes=latch-fold-rs -S %s | FileCheck %s
; RUN: %opt -passes='loop-simplify,lcssa,latch-fold-rs,check-cached' -S %s -o %t
; RUN: opt -passes=loop-rotate -rotation-max-header-size=0 -S %s | diff %t -

declare i1 @test()

; Flags and weights stay, and the loop's metadata moves.
; CHECK-LABEL: @counter(
; CHECK:      head:
; CHECK-NEXT:   %i = phi i32 [ 0, %entry ], [ %n, %head ]
; CHECK-NEXT:   %c = icmp slt i32 %i, %end
; CHECK-NEXT:   %n = add nsw i32 %i, 1
; CHECK-NEXT:   br i1 %c, label %head, label %exit, !prof !0, !llvm.loop !1
; CHECK-EMPTY:
; CHECK-NEXT: exit:
define i32 @counter(i32 %end) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %n, %latch ]
  %c = icmp slt i32 %i, %end
  br i1 %c, label %latch, label %exit, !prof !0
latch:
  %n = add nsw i32 %i, 1
  br label %head, !llvm.loop !1
exit:
  ret i32 %i
}

; CHECK-LABEL: @casts_and_no_preheader(
; CHECK:        %n = trunc i32 %shifted to i8
; CHECK-NEXT:   br i1 %c, label %exit, label %head
define void @casts_and_no_preheader(i1 %enter) {
entry:
  br i1 %enter, label %head, label %exit
head:
  %i = phi i8 [ 1, %entry ], [ %n, %latch ]
  %c = call i1 @test()
  br i1 %c, label %exit, label %latch
latch:
  %wide = sext i8 %i to i32
  %shifted = shl i32 1, %wide
  %n = trunc i32 %shifted to i8
  br label %head
exit:
  ret void
}

; With several exits, the pointer must not be used after the loop.
; CHECK-LABEL: @pointer(
; CHECK:      body:
; CHECK-NEXT:   %d = call i1 @test()
; CHECK-NEXT:   %q = getelementptr inbounds i8, ptr %p, i64 4
; CHECK-NEXT:   br i1 %d, label %head, label %exit
define void @pointer(ptr %start) {
entry:
  br label %head
head:
  %p = phi ptr [ %start, %entry ], [ %q, %latch ]
  %c = load i1, ptr %p
  br i1 %c, label %body, label %exit
body:
  %d = call i1 @test()
  br i1 %d, label %latch, label %exit
latch:
  %q = getelementptr inbounds i8, ptr %p, i64 4
  br label %head
exit:
  ret void
}

; CHECK-LABEL: @nest_with_empty_latches(
; CHECK:        br i1 %c, label %inner, label %after
; CHECK:        br i1 %d, label %outer, label %exit
define void @nest_with_empty_latches() {
  br label %outer
outer:
  br label %inner
inner:
  %c = call i1 @test()
  br i1 %c, label %inner.latch, label %after
inner.latch:
  br label %inner
after:
  %d = call i1 @test()
  br i1 %d, label %outer.latch, label %exit
outer.latch:
  br label %outer
exit:
  ret void
}

; Stock sees only the LCSSA phi of %v, which has no use outside the second loop.
; CHECK-LABEL: @value_from_another_loop(
; CHECK:        br i1 %e, label %head, label %exit
define void @value_from_another_loop(ptr %p) {
  br label %first
first:
  %v = load volatile i32, ptr %p
  %c = icmp eq i32 %v, 0
  br i1 %c, label %first, label %between
between:
  br label %head
head:
  %i = phi i32 [ 0, %between ], [ %n, %latch ]
  store i32 %i, ptr %p
  %d = call i1 @test()
  br i1 %d, label %body, label %exit
body:
  %e = call i1 @test()
  br i1 %e, label %latch, label %exit
latch:
  %n = add i32 %v, %i
  br label %head
exit:
  ret void
}

!0 = !{!"branch_weights", i32 99, i32 1}
!1 = distinct !{!1, !2}
!2 = !{!"llvm.loop.mustprogress"}
