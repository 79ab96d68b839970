; REQUIRES: since-llvm-20
; RUN: %check_like_stock

; The call goes whole, which frees %y for the next round.
; CHECK-LABEL: @fake_use(
; CHECK-NEXT: ret void
; CHECK: declare void @llvm.fake.use
define void @fake_use() {
  %x = alloca i32
  %y = alloca i32
  %cast = bitcast ptr %y to ptr
  call void (...) @llvm.fake.use(ptr %x, ptr %cast)
  ret void
}
