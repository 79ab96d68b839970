; Before LLVM 22, a lifetime marker may be about a cast of the slot.
; UNSUPPORTED: since-llvm-22
; RUN: %opt -passes='mem2reg-rs<lifetimes>' -S %s | FileCheck %s

; CHECK-LABEL: @casts(
; CHECK-NEXT:    ret i32 1
define i32 @casts() {
  %x = alloca i32
  %gep = getelementptr i32, ptr %x, i32 0
  %far = addrspacecast ptr %x to ptr addrspace(1)
  call void @llvm.lifetime.start.p0(i64 4, ptr %gep)
  store i32 1, ptr %x
  %v = load i32, ptr %x
  call void @llvm.lifetime.end.p1(i64 4, ptr addrspace(1) %far)
  ret i32 %v
}

; CHECK-LABEL: @offset(
; CHECK-NEXT:    alloca
define void @offset() {
  %x = alloca i32
  %gep = getelementptr i8, ptr %x, i32 1
  call void @llvm.lifetime.start.p0(i64 1, ptr %gep)
  ret void
}
