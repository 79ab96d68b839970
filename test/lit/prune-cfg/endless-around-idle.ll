; An inner loop goes, and its exit was the back edge of a loop that has no promise to end.
; RUN: %opt -passes=prune-cfg-rs -S %s | FileCheck %s

; CHECK-LABEL: @counted_inner(
; CHECK: br i1 %spin
define void @counted_inner(i1 %spin) {
entry:
  br label %outer
outer:
  %k = phi i32 [ 0, %entry ], [ %k.next, %outer.latch ]
  br label %middle
middle:
  br i1 %spin, label %inner, label %outer.latch
inner:
  %i = phi i32 [ 0, %middle ], [ %i.next, %inner.latch ]
  br label %inner.latch
inner.latch:
  %i.next = add i32 %i, 1
  %c = icmp ne i32 %i.next, 10
  br i1 %c, label %inner, label %middle
outer.latch:
  %k.next = add i32 %k, 1
  %d = icmp ne i32 %k.next, 10
  br i1 %d, label %outer, label %done
done:
  ret void
}

; The promise on a shared latch is the inner loop's.
; CHECK-LABEL: @promised_inner(
; CHECK: icmp eq i32 %x, 0
define void @promised_inner(i32 %n) {
entry:
  br label %outer
outer:
  %x = phi i32 [ 1, %entry ], [ %y, %inner ]
  %zero = icmp eq i32 %x, 0
  br i1 %zero, label %done, label %inner
inner:
  %i = phi i32 [ %x, %outer ], [ %y, %inner ]
  %y = mul i32 %i, 3
  %c = icmp eq i32 %y, %n
  br i1 %c, label %inner, label %outer, !llvm.loop !0
done:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.mustprogress"}}
