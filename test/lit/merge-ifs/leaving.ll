; Bodies that leave are shared, and each test is still made only if the one before it fails.
; RUN: %opt -passes=merge-ifs-rs -S %s | FileCheck %s

declare void @report(i32)
declare i1 @test()

; CHECK-LABEL: @chain(
; CHECK:      br i1 %null, label %first, label %middle
; CHECK:      first:
; CHECK-NEXT:   %u = add i32 %x, 1
; CHECK-NEXT:   store i32 %u, ptr %q, align 4{{$}}
; CHECK-NEXT:   call void @report(i32 %u)
; CHECK-NEXT:   br label %exit
; CHECK:        %b = load i1, ptr %p
; CHECK-NEXT:   br i1 %b, label %last, label %first, !prof
; CHECK-NOT:    store
; CHECK:        br i1 %c, label %first, label %exit
; CHECK-NOT:    store
; CHECK:        %r = phi i32 [ %u, %first ], [ 0, %last ]{{$}}
define i32 @chain(i32 %x, ptr %p, ptr %q) {
entry:
  %null = icmp eq ptr %p, null
  br i1 %null, label %first, label %middle
first:
  %u = add nsw i32 %x, 1
  store i32 %u, ptr %q, !noalias !0
  call void @report(i32 %u)
  br label %exit
middle:
  %b = load i1, ptr %p
  br i1 %b, label %last, label %second, !prof !3
second:
  %v = add nsw i32 %x, 1
  store i32 %v, ptr %q, !noalias !0
  call void @report(i32 %v)
  br label %exit
last:
  %c = call i1 @test()
  br i1 %c, label %third, label %exit
third:
  %w = add i32 %x, 1
  store i32 %w, ptr %q
  call void @report(i32 %w)
  br label %exit
exit:
  %r = phi i32 [%u, %first], [0, %last], [%v, %second], [%w, %third]
  ret i32 %r
}

; CHECK-LABEL: @returns(
; CHECK: br i1 %b, label %first, label %exit
; CHECK-NOT: second
define i32 @returns(i1 %a, i1 %b, i32 %x, ptr %p) {
entry:
  br i1 %a, label %first, label %middle
first:
  %u = load i32, ptr %p
  ret i32 %u
middle:
  br i1 %b, label %second, label %exit
second:
  %v = load i32, ptr %p
  ret i32 %v
exit:
  ret i32 0
}

; CHECK-LABEL: @continues(
; CHECK: br label %head, !llvm.loop
; CHECK: br i1 %b, label %first, label %exit
; CHECK-NOT: second
define void @continues() {
entry:
  br label %head
head:
  %a = call i1 @test()
  br i1 %a, label %first, label %middle
first:
  br label %head, !llvm.loop !4
middle:
  %b = call i1 @test()
  br i1 %b, label %second, label %exit
second:
  br label %head, !llvm.loop !4
exit:
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
!3 = !{!"branch_weights", i32 9, i32 1}
!4 = distinct !{!4, !{!"llvm.loop.mustprogress"}}
