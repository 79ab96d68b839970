; The exit test closes the outer loop. Each loop must keep its own metadata: with the inner one's
; `mustprogress`, the endless outer loop would be deleted.
; RUN: %opt -passes='latch-fold-rs,check-cached' -S %s | FileCheck %s

; CHECK:      inner:
; CHECK:        br i1 %c, label %inner, label %inner.split, !llvm.loop ![[INNER:[0-9]+]]
; CHECK:      inner.split:
; CHECK-NEXT:   br label %outer, !llvm.loop ![[OUTER:[0-9]+]]
; CHECK-DAG: ![[INNER]] = distinct !{![[INNER]], ![[PROGRESS:[0-9]+]]}
; CHECK-DAG: ![[PROGRESS]] = !{!"llvm.loop.mustprogress"}
; CHECK-DAG: ![[OUTER]] = distinct !{![[OUTER]]}
define void @f(i32 %n, i1 %stop) {
entry:
  br label %outer
outer:
  %last = phi i32 [ 0, %entry ], [ %i, %inner ]
  br i1 %stop, label %done, label %inner
inner:
  %i = phi i32 [ 0, %outer ], [ %next, %latch ]
  %c = icmp slt i32 %i, %n
  br i1 %c, label %latch, label %outer, !llvm.loop !1
latch:
  %next = add i32 %i, 1
  br label %inner, !llvm.loop !0
done:
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.mustprogress"}}
!1 = distinct !{!1}
