; RUN: %opt -passes=split-callsites-rs -S %s -pass-remarks=. 2> %t | FileCheck %s
; RUN: FileCheck %s --check-prefix=REMARK < %t
; RUN: %opt -passes='split-callsites-rs<budget=0>' -S %s -o %t && opt -S %s | diff %t -

define i32 @callee(i32 %x, ptr %p) {
  ret i32 %x
}

; REMARK: the call of 'callee' was split in 2
; CHECK-LABEL: @null_test(
; CHECK: entry.split:
; CHECK-NEXT: [[A:%.*]] = add i32 %x, 1
; CHECK-NEXT: @callee(i32 [[A]], ptr null)
; CHECK: set:
; CHECK-NEXT: [[B:%.*]] = add i32 %x, 1
; CHECK-NEXT: @callee(i32 [[B]], ptr nonnull %p)
; CHECK: %sum.joined = phi i32 [ [[A]], %entry.split ], [ [[B]], %set ]
define i32 @null_test(i32 %x, ptr %p) {
entry:
  %c = icmp eq ptr %p, null
  br i1 %c, label %join, label %set
set:
  br label %join
join:
  %sum = add i32 %x, 1
  %r = call i32 @callee(i32 %sum, ptr %p)
  %both = add i32 %r, %sum
  ret i32 %both
}

; REMARK: was split in 3
; CHECK-LABEL: @cases(
; CHECK-DAG: musttail call i32 @callee(i32 1,
; CHECK-DAG: musttail call i32 @callee(i32 2,
; CHECK-DAG: musttail call i32 @callee(i32 %x,
; CHECK-NOT: join
define i32 @cases(i32 %x, ptr %p) {
  switch i32 %x, label %join [ i32 1, label %join
                               i32 2, label %join ]
join:
  %r = musttail call i32 @callee(i32 %x, ptr %p)
  ret i32 %r
}

; The loop's hints go to its new latch, and only there.
; CHECK-LABEL: @first_round(
; CHECK: @callee(i32 0,
; CHECK: label %head.split, label %done{{$}}
; CHECK: @callee(i32 %r.joined,
; CHECK-NEXT: br label %head, !llvm.loop
define void @first_round(i1 %c) {
entry:
  br label %head
head:
  %x = phi i32 [ 0, %entry ], [ %r, %head ]
  %r = call i32 @callee(i32 %x, ptr null)
  br i1 %c, label %head, label %done, !llvm.loop !0
done:
  ret void
}

; Edges into the loop and round it share no block, so it stays a loop.
; RUN: %opt -passes='split-callsites-rs,print<loops>' -disable-output %s 2>&1 | grep 'shared<header>'
define void @in_and_round(i1 %c) {
entry:
  br i1 %c, label %other, label %shared
other:
  br label %shared
shared:
  %x = phi i32 [ 0, %entry ], [ 1, %other ], [ 0, %shared ], [ 1, %latch ]
  call i32 @callee(i32 %x, ptr null)
  br i1 %c, label %shared, label %latch
latch:
  br label %shared
}

!0 = distinct !{!0}
