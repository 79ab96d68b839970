; RUN: %opt -passes='mem2reg-rs<lifetimes>' -S %s | FileCheck %s
; RUN: %opt -passes=mem2reg-rs -S %s | FileCheck %s --check-prefix=OFF

declare i32 @get()
declare void @use(i32)

; CHECK-LABEL: @scoped_to_the_body(
; CHECK: loop:
; CHECK-NEXT: br i1
; CHECK: %x.0 = phi i32 [ %new, %set ], [ undef, %loop ]
; OFF-LABEL: @scoped_to_the_body(
; OFF: %x.0 = phi i32 [ undef, %entry ], [ %x.1, %read ]
define void @scoped_to_the_body(i1 %c) {
entry:
  %x = alloca i32
  br label %loop
loop:
  call void @llvm.lifetime.start.p0(i64 -1, ptr %x)
  br i1 %c, label %set, label %read
set:
  %new = call i32 @get()
  store i32 %new, ptr %x
  br label %read
read:
  %v = load i32, ptr %x
  call void @use(i32 %v)
  call void @llvm.lifetime.end.p0(i64 -1, ptr %x)
  br label %loop
}

; CHECK-LABEL: @scoped_to_the_loop(
; CHECK: %x.0 = phi i32 [ 0, %entry ], [ %next, %loop ]
; CHECK: ret i32 %next
define i32 @scoped_to_the_loop(i1 %c) {
entry:
  %x = alloca i32
  call void @llvm.lifetime.start.p0(i64 -1, ptr %x)
  store i32 0, ptr %x
  br label %loop
loop:
  %v = load i32, ptr %x
  %next = add i32 %v, 1
  store i32 %next, ptr %x
  br i1 %c, label %loop, label %exit
exit:
  %result = load i32, ptr %x
  call void @llvm.lifetime.end.p0(i64 -1, ptr %x)
  ret i32 %result
}

; CHECK-LABEL: @ended_on_one_path(
; CHECK: phi i32 [ undef, %end ], [ %y, %entry ]
define i32 @ended_on_one_path(i1 %c, i32 %y) {
entry:
  %x = alloca i32
  call void @llvm.lifetime.start.p0(i64 -1, ptr %x)
  store i32 0, ptr %x
  store i32 %y, ptr %x
  br i1 %c, label %end, label %join
end:
  call void @llvm.lifetime.end.p0(i64 -1, ptr %x)
  br label %join
join:
  %v = load i32, ptr %x
  ret i32 %v
}
