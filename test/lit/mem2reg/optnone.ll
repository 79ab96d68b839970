; RUN: %check_like_stock
; RUN: %opt -passes='mem2reg-rs<force>' -S %s | FileCheck %s --check-prefix=FORCE

; CHECK: %x = alloca i32
; FORCE: Function Attrs: noinline optnone
; FORCE-NEXT: define
; FORCE-NEXT: ret i32 1
define i32 @f() noinline optnone {
  %x = alloca i32
  store i32 1, ptr %x
  %v = load i32, ptr %x
  ret i32 %v
}
