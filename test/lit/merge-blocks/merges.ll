; RUN: %opt -passes='require<loops>,merge-blocks-rs,check-cached' -S %s -o %t && FileCheck %s < %t
; RUN: %opt -passes=stock-merge -S %s | diff %t -

declare void @use(i32)

; CHECK-LABEL: @backward_chain(
; CHECK-NEXT: entry:
; CHECK-NEXT:   %a = add i32 %x, 1
; CHECK-NEXT:   call void @use(i32 %a)
; CHECK-NEXT:   ret i32 %a
; CHECK-NEXT: }
define i32 @backward_chain(i32 %x) {
entry:
  br label %first
third:
  %r = phi i32 [ %q, %second ]
  ret i32 %r
second:
  %q = phi i32 [ %a, %first ]
  call void @use(i32 %q)
  br label %third
first:
  %a = add i32 %x, 1
  br label %second
}

; CHECK-LABEL: @repeated_edges(
; CHECK-NEXT: entry:
; CHECK-NEXT:   ret i32 %x
define i32 @repeated_edges(i1 %c, i32 %x, ptr %to) {
entry:
  br i1 %c, label %a, label %a
a:
  %p = phi i32 [ %x, %entry ], [ %x, %entry ]
  switch i32 %p, label %b [ i32 1, label %b ]
b:
  indirectbr ptr %to, [label %c1]
c1:
  ret i32 %p
}

; The lower terminator keeps its metadata, and its successors' phis follow it.
; CHECK-LABEL: @latch(
; CHECK:      head:
; CHECK-NEXT:   %i = phi i32 [ 0, %entry ], [ %n, %head ], [ %n, %head ]
; CHECK-NEXT:   %n = add i32 %i, 1
; CHECK-NEXT:   switch i32 %n, label %head [
; CHECK:        ], !prof !0, !llvm.loop !1
; CHECK:      exit:
; CHECK-NEXT:   %r = phi i32 [ %n, %head ]
define i32 @latch() {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %n, %tail ], [ %n, %tail ]
  br label %tail
tail:
  %n = add i32 %i, 1
  switch i32 %n, label %head [ i32 5, label %head  i32 9, label %exit ], !prof !0, !llvm.loop !1
exit:
  %r = phi i32 [ %n, %tail ]
  ret i32 %r
}

; CHECK-LABEL: @first_name_in_the_chain(
; CHECK-NEXT: named:
; CHECK-NEXT:   ret void
define void @first_name_in_the_chain() {
  br label %1
1:
  br label %named
named:
  br label %later
later:
  ret void
}

; CHECK-LABEL: @ring(
; CHECK:      c:
; CHECK-NEXT:   call void @use(i32 3)
; CHECK-NEXT:   call void @use(i32 1)
; CHECK-NEXT:   call void @use(i32 2)
; CHECK-NEXT:   br label %c
; CHECK-NEXT: }
define void @ring() {
  ret void
a:
  call void @use(i32 1)
  br label %b
b:
  call void @use(i32 2)
  br label %c
c:
  call void @use(i32 3)
  br label %a
}

; CHECK-LABEL: @phis_of_each_other(
; CHECK:      dead:
; CHECK-NEXT:   ret i32 poison
define i32 @phis_of_each_other() {
  ret i32 0
dead:
  br label %lower
lower:
  %p = phi i32 [ %q, %dead ]
  %q = phi i32 [ %p, %dead ]
  ret i32 %p
}

!0 = !{!"branch_weights", i32 7, i32 8, i32 9}
!1 = distinct !{!1}
