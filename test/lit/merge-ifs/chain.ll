; Only the second body's store is promised not to alias the load. Once it also stands for the first,
; the load may not move ahead of it.
; RUN: %opt -passes=merge-ifs-rs -S %s | FileCheck %s
; CHECK: store i32 1, ptr %p, align 4{{$}}
; CHECK: load i32
; CHECK: store i32 1
define i32 @f(i1 %a, i1 %b, i1 %c, ptr %p, ptr %q) {
  br i1 %a, label %first, label %middle
first:
  store i32 1, ptr %p
  br label %middle
middle:
  br i1 %b, label %second, label %late
second:
  store i32 1, ptr %p, !noalias !0
  br label %late
late:
  %v = load i32, ptr %q, !alias.scope !0
  br i1 %c, label %third, label %join
third:
  store i32 1, ptr %p
  br label %join
join:
  ret i32 %v
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
