; RUN: %opt -passes=bailout-rs -S %s -o %t && FileCheck %s < %t
; RUN: %opt -passes=bailout-rs,bailout-rs -S %s | diff %t -

declare i1 @test()
declare i32 @slow(i32)
declare void @touch(ptr)
declare i32 @personality(...)

; Two guards with one environment share an exit, and %double is not passed.
; CHECK-LABEL: define i32 @shared(
; CHECK-NOT: @slow
; CHECK: bailout:
; CHECK-NEXT: [[STATE:%.*]] = phi i32 [ 0, %head ], [ 1, %second ]
; CHECK-NEXT: [[RESULT:%.*]] = tail call i32 @shared.unspeculated(i32 [[STATE]], i32 %n, i32 %i)
; CHECK-NEXT: ret i32 [[RESULT]]
define i32 @shared(i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %double = shl i32 %i, 1
  %a = call i1 @test()
  br i1 %a, label %second, label %cold, !prof !0
second:
  %b = call i1 @test()
  br i1 %b, label %latch, label %cold, !prof !0
cold:
  %s = call i32 @slow(i32 %double)
  br label %latch
latch:
  %step = phi i32 [ 1, %second ], [ %s, %cold ]
  %next = add i32 %i, %step
  %again = icmp slt i32 %next, %n
  br i1 %again, label %head, label %done, !prof !0
done:
  ret i32 %next
}

; The slot stays in the first frame, which so cannot end before the call.
; CHECK-LABEL: define void @slot(
; CHECK-NOT: lifetime
; CHECK: {{^}}  call void @slot.unspeculated(i32 0, ptr %slot)
define void @slot() personality ptr @personality {
entry:
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(i64 4, ptr %slot)
  br label %head
head:
  %x = load i32, ptr %slot
  switch i32 %x, label %cold [ i32 0, label %head ], !prof !1
cold:
  invoke void @touch(ptr %slot) to label %head unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  call void @llvm.lifetime.end.p0(i64 4, ptr %slot)
  resume { ptr, i32 } %e
}

; CHECK-LABEL: define void @two_cold_cases(
; CHECK: phi i32 [ 0, %head ], [ 1, %head.split ]
define void @two_cold_cases(i32 %x) {
  br label %head
head:
  switch i32 %x, label %head [ i32 0, label %a
                               i32 1, label %b ], !prof !{!"branch_weights", i32 2000, i32 1, i32 1}
a:
  br label %head
b:
  br label %head
}

; CHECK-LABEL: define void @recursive(
; CHECK: call void @recursive.unspeculated(i32 0)
define void @recursive() {
  %c = call i1 @test()
  br i1 %c, label %join, label %cold, !prof !0
cold:
  call void @touch(ptr null)
  br label %join
join:
  call void @recursive()
  ret void
}

; CHECK-LABEL: define internal i32 @shared.unspeculated(i32 %0, i32 %1, i32 %2)
; CHECK-NEXT: dispatch:
; CHECK-NEXT: switch i32 %0, label %resume [
; CHECK: resume:
; CHECK-NEXT: shl i32 %2, 1
; CHECK-NEXT: br label %cold

; CHECK-LABEL: define internal void @slot.unspeculated(
; CHECK-NOT: alloca
; CHECK: invoke void @touch(ptr %1)

!0 = !{!"branch_weights", i32 2000, i32 1}
!1 = !{!"branch_weights", i32 1, i32 2000}
