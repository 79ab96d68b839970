; RUN: %opt -passes=merge-ifs-rs -S %s | FileCheck %s

; Only what both bodies promise is left, and the weights are those of either branch being taken.
; CHECK-LABEL: @computed(
; CHECK-NEXT: entry:
; CHECK-NEXT: load i32, ptr %q
; CHECK-NEXT: [[EITHER:%.*]] = or i1 %a, %b
; CHECK-NEXT: br i1 [[EITHER]], label %second, label %join, !prof [[WEIGHTS:![0-9]+]]
; CHECK: %w = add nuw i32
; CHECK-NEXT: store i32 %w, ptr %p, align 4{{$}}
define void @computed(i1 %a, i1 %b, i32 %x, ptr noalias %p, ptr %q) {
entry:
  br i1 %a, label %first, label %middle, !prof !0
first:
  %l = load i32, ptr %q
  %v = add nuw i32 %l, 1
  store i32 %v, ptr %p
  br label %middle
middle:
  %between = load i32, ptr %q
  br i1 %b, label %second, label %join, !prof !0
second:
  %m = load i32, ptr %q
  %w = add nuw nsw i32 %m, 1
  store i32 %w, ptr %p, !noalias !1, !invariant.group !{}
  br label %join
join:
  ret void
}

; CHECK-LABEL: @both_negated(
; CHECK: [[BOTH:%.*]] = and i1 %a, %b
; CHECK-NEXT: br i1 [[BOTH]], label %join, label %second{{$}}
define void @both_negated(i1 %a, i1 %b, i32 %x, ptr noalias %p, ptr %q) {
entry:
  br i1 %a, label %middle, label %first
first:
  store i32 %x, ptr %p
  br label %middle
middle:
  br i1 %b, label %join, label %second, !prof !0
second:
  store i32 %x, ptr %p
  br label %join
join:
  ret void
}

; CHECK-LABEL: @first_negated(
; CHECK: [[NOT:%.*]] = xor i1 %a, true
; CHECK-NEXT: or i1 [[NOT]], %b
define void @first_negated(i1 %a, i1 %b, i32 %x, ptr noalias %p, ptr %q) {
entry:
  br i1 %a, label %middle, label %first
first:
  store i32 %x, ptr %p
  br label %middle
middle:
  br i1 %b, label %second, label %join
second:
  store i32 %x, ptr %p
  br label %join
join:
  ret void
}

; CHECK: [[WEIGHTS]] = !{!"branch_weights", i32 1610612736, i32 536870912}
!0 = !{!"branch_weights", i32 1, i32 1}
!1 = !{!2}
!2 = distinct !{!2, !3}
!3 = distinct !{!3}
