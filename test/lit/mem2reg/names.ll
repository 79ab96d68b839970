; Phis are named by block number, which text and bitcode assign differently.
; LLVM 19 has no such numbers, so there all goes by the layout.
; RUN: %if since-llvm-20 %{ %check_like_stock %}
; RUN: llvm-as %s -o - | %opt -passes=mem2reg-rs -S | FileCheck %s --check-prefix=BITCODE

; CHECK-LABEL: @versions(
; CHECK: %v.1 = phi i32 [ 2, %then ], [ 1, %outer ]
; CHECK: %v.0 = phi i32 [ %v.1, %inner ], [ 0, %entry ]
; BITCODE-LABEL: @versions(
; BITCODE: %v.0 = phi i32 [ 2, %then ], [ 1, %outer ]
; BITCODE: %v.1 = phi i32 [ %v.0, %inner ], [ 0, %entry ]
define i32 @versions(i1 %c) {
entry:
  %v = alloca i32
  store i32 0, ptr %v
  br i1 %c, label %outer, label %last
outer:
  store i32 1, ptr %v
  br i1 %c, label %then, label %inner
then:
  store i32 2, ptr %v
  br label %inner
inner:
  br label %last
last:
  %result = load i32, ptr %v
  ret i32 %result
}

; The name a.0 is free again by %a's turn, but a load of %b still holds b.0. The first unnamed
; slot's phi holds .0 although it folds.
; CHECK-LABEL: @clashes(
; CHECK: %.02 = phi
; CHECK-NEXT: %b.01 = phi
; CHECK-NEXT: %a.0 = phi
define void @clashes(i32 %x) {
entry:
  %early = alloca i32
  %b = alloca i32
  %0 = alloca i32
  %1 = alloca i32
  %a = alloca i32
  %a.0 = load i32, ptr %early
  store i32 %x, ptr %0
  br label %loop
loop:
  %la = load i32, ptr %a
  %b.0 = load i32, ptr %b
  %2 = load i32, ptr %0
  %3 = load i32, ptr %1
  store i32 %x, ptr %a
  store i32 %x, ptr %b
  store i32 %x, ptr %0
  store i32 %x, ptr %1
  br label %loop
}
