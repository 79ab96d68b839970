; Stock crashes on a fake use that has one slot twice.
; RUN: %opt -passes=mem2reg-rs -S %s | FileCheck %s

; CHECK-LABEL: @twice(
; CHECK-NEXT: ret void
define void @twice() {
  %x = alloca i32
  call void (...) @llvm.fake.use(ptr %x, ptr %x)
  ret void
}
