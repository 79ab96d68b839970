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

; The same where only the second condition keeps the addresses apart.
; CHECK-LABEL: @by_condition(
; CHECK: store i32 7
; CHECK: load i32
define i32 @by_condition(ptr %p, i64 %i, i1 %a, i1 %c) {
entry:
  br i1 %a, label %b1, label %m1
b1:
  %q1 = getelementptr inbounds i32, ptr %p, i64 %i
  store i32 7, ptr %q1
  br label %m1
m1:
  %b = icmp ne i64 %i, 0
  br i1 %b, label %b2, label %m2
b2:
  %q2 = getelementptr inbounds i32, ptr %p, i64 %i
  store i32 7, ptr %q2
  br label %m2
m2:
  %x = load i32, ptr %p
  br i1 %c, label %b3, label %end
b3:
  %q3 = getelementptr inbounds i32, ptr %p, i64 %i
  store i32 7, ptr %q3
  br label %end
end:
  ret i32 %x
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
