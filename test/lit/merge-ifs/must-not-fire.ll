; RUN: %opt -passes=merge-ifs-rs -S %s -o %t -pass-remarks-missed=. 2>&1 | FileCheck %s
; RUN: opt -S %s | diff %t -

declare void @effect()

define void @other_value(i1 %a, i1 %b, i32 %x, ptr noalias %p, ptr %q) {
entry:
  br i1 %a, label %first, label %middle
first:
  store i32 %x, ptr %p
  br label %middle
middle:
  br i1 %b, label %second, label %join
second:
  store i32 0, ptr %p
  br label %join
join:
  ret void
}

; CHECK: what the first body stores may be read (load)
define void @counts(i1 %a, i1 %b, i32 %x, ptr noalias %p, ptr %q) {
entry:
  br i1 %a, label %first, label %middle
first:
  %l = load i32, ptr %p
  %v = add i32 %l, 1
  store i32 %v, ptr %p
  br label %middle
middle:
  br i1 %b, label %second, label %join
second:
  %m = load i32, ptr %p
  %w = add i32 %m, 1
  store i32 %w, ptr %p
  br label %join
join:
  ret void
}

; CHECK-NEXT: what the first body stores may be read (load)
define void @read_between(i1 %a, i1 %b, i32 %x, ptr noalias %p, ptr %q) {
entry:
  br i1 %a, label %first, label %middle
first:
  store i32 %x, ptr %p
  br label %middle
middle:
  %l = load i32, ptr %p
  br i1 %b, label %second, label %join
second:
  store i32 %x, ptr %p
  br label %join
join:
  ret void
}

; CHECK-NEXT: the code between them has an effect (call)
define void @effect_between(i1 %a, i1 %b, i32 %x, ptr noalias %p, ptr %q) {
entry:
  br i1 %a, label %first, label %middle
first:
  store i32 %x, ptr %p
  br label %middle
middle:
  call void @effect()
  br i1 %b, label %second, label %join
second:
  store i32 %x, ptr %p
  br label %join
join:
  ret void
}

; CHECK-NEXT: the body does more than compute and store (store)
define void @volatile(i1 %a, i1 %b, i32 %x, ptr noalias %p, ptr %q) {
entry:
  br i1 %a, label %first, label %middle
first:
  store volatile i32 %x, ptr %p
  br label %middle
middle:
  br i1 %b, label %second, label %join
second:
  store volatile i32 %x, ptr %p
  br label %join
join:
  ret void
}

; CHECK-NEXT: a phi tells which way was taken
define void @phi(i1 %a, i1 %b, i32 %x, ptr noalias %p, ptr %q) {
entry:
  br i1 %a, label %first, label %middle
first:
  store i32 %x, ptr %p
  br label %middle
middle:
  br i1 %b, label %second, label %join
second:
  store i32 %x, ptr %p
  br label %join
join:
  %way = phi i1 [ true, %second ], [ false, %middle ]
  ret void
}
