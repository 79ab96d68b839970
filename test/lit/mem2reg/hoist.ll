; RUN: %opt -passes='mem2reg-rs<hoist>' -S %s | FileCheck %s
; RUN: %opt -passes='mem2reg-rs<hoist;no-hoist>' -S %s | FileCheck %s --check-prefix=OFF

declare i32 @get()
declare void @use(...)

; Each iteration starts with an undefined value, so none is carried round the loop.
; CHECK-LABEL: @fresh_in_each_iteration(
; CHECK: loop:
; CHECK-NEXT: br i1
; CHECK: %x.0 = phi i32 [ %new, %set ], [ undef, %loop ]
; OFF-LABEL: @fresh_in_each_iteration(
; OFF: %x = alloca
define void @fresh_in_each_iteration(i1 %c) {
entry:
  br label %loop
loop:
  %x = alloca i32
  br i1 %c, label %set, label %read
set:
  %new = call i32 @get()
  store i32 %new, ptr %x
  br label %read
read:
  %v = load i32, ptr %x
  call void (...) @use(i32 %v)
  br label %loop
}

; A loop inside the alloca's scope does carry it.
; CHECK-LABEL: @carried_by_an_inner_loop(
; CHECK: outer:
; CHECK-NEXT: br label
; CHECK: %sum.0 = phi i32 [ 0, %outer ], [ %next, %inner ]
define void @carried_by_an_inner_loop(i1 %c) {
entry:
  br label %outer
outer:
  %sum = alloca i32
  store i32 0, ptr %sum
  br label %inner
inner:
  %v = load i32, ptr %sum
  %next = add i32 %v, 1
  store i32 %next, ptr %sum
  br i1 %c, label %inner, label %outer
}

; The second slot is read through the pointer that the iteration before left.
; CHECK-LABEL: @escapes(
; CHECK: loop:
; CHECK-NEXT: %last.0 = phi ptr [ %first, %entry ], [ %outlives, %loop ]
; CHECK-NEXT: %passed = alloca i32
; CHECK-NEXT: %outlives = alloca i32
; CHECK: load i32, ptr %last.0
define void @escapes(ptr %first) {
entry:
  %last = alloca ptr
  store ptr %first, ptr %last
  br label %loop
loop:
  %passed = alloca i32
  %outlives = alloca i32
  store i32 1, ptr %outlives
  %previous = load ptr, ptr %last
  %v = load i32, ptr %previous
  call void (...) @use(ptr %passed, i32 %v)
  store ptr %outlives, ptr %last
  br label %loop
}
