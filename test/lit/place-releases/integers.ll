; A reference may be an integer, as with NaN-boxing. A sum of unboxed numbers keeps nothing alive.
; RUN: %opt -passes='place-releases-rs<retain=retain;release=release>' -S %s \
; RUN:   | FileCheck %s --implicit-check-not='call void @re' --implicit-check-not=holder

declare "owned" i64 @next()

; CHECK: %number = load i64, ptr %address
; CHECK: %more = add
; CHECK-NEXT: call void @release(i64 %boxed)
define i64 @sum() {
entry:
  br label %loop
loop:
  %sum = phi i64 [ 0, %entry ], [ %more, %loop ]
  %boxed = call i64 @next()
  %bits = and i64 %boxed, 281474976710655
  %address = inttoptr i64 %bits to ptr
  %number = load i64, ptr %address
  %more = add i64 %sum, %number
  %again = icmp ult i64 %more, 100
  br i1 %again, label %loop, label %done
done:
  ret i64 %more
}

; CHECK-LABEL: @handle(
; CHECK: store i8 0, ptr %slot
; CHECK-NEXT: call void @release(i64 %handle)
define void @handle(ptr %table) {
  %handle = call i64 @next()
  %half = udiv i64 %handle, 2
  %offset = mul i64 %half, 16
  %slot = getelementptr i8, ptr %table, i64 %offset
  store i8 0, ptr %slot
  ret void
}
