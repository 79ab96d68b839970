; RUN: %opt -passes=dup-returns-rs -S %s -pass-remarks-missed=. 2> %t | FileCheck %s
; RUN: FileCheck %s --check-prefix=REMARK < %t

declare i32 @get()
declare { i32, i32 } @pair()
declare i8 @byte()

; CHECK-LABEL: @through_two_blocks(
; CHECK: tail call { i32, i32 } @pair()
; CHECK-NEXT: extractvalue
; CHECK-NEXT: ret i32
; CHECK-NOT: inner:
; CHECK: %r = phi i32 [ 0, %entry ]{{$}}
define i32 @through_two_blocks(i1 %c) {
entry:
  %slot = alloca i8
  br i1 %c, label %call, label %exit
call:
  %a = tail call { i32, i32 } @pair()
  br label %inner
inner:
  %first = extractvalue { i32, i32 } %a, 0
  br label %exit
exit:
  %r = phi i32 [ %first, %inner ], [ 0, %entry ]
  call void @llvm.lifetime.end.p0(i64 1, ptr %slot)
  ret i32 %r
}

; CHECK-LABEL: @destination(
; CHECK: tail call void @llvm.memset
; CHECK-NEXT: ret ptr %p
define ptr @destination(i1 %c, ptr %p, i64 %n) {
  br i1 %c, label %call, label %exit
call:
  tail call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 %n, i1 false)
  br label %exit
exit:
  ret ptr %p
}

; REMARK: the function returns something else than its result
; REMARK-NEXT: differ in zeroext
; CHECK-LABEL: @must_not_fire(
; CHECK-NOT: ret i8
; CHECK: exit:
define zeroext i8 @must_not_fire(i32 %x, ptr %p) {
  switch i32 %x, label %unmarked [ i32 0, label %not_last
                                   i32 1, label %other_value
                                   i32 2, label %not_extended ]
unmarked:
  %a = call zeroext i8 @byte()
  br label %exit
not_last:
  %b = tail call zeroext i8 @byte()
  store i8 0, ptr %p
  br label %exit
other_value:
  %c = tail call zeroext i8 @byte()
  br label %exit
not_extended:
  %d = tail call i8 @byte()
  br label %exit
exit:
  %r = phi i8 [ %a, %unmarked ], [ %b, %not_last ], [ 0, %other_value ], [ %d, %not_extended ]
  ret i8 %r
}
