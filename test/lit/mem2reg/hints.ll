; Users that go with the slot: markers, bundles and unused casts.
; RUN: %check_like_stock

; A marker never resets the value.
; CHECK-LABEL: @markers(
; CHECK-NEXT: ret i32 7
define i32 @markers() {
  %x = alloca i32
  call void @llvm.lifetime.start.p0(i64 -1, ptr %x)
  store i32 7, ptr %x
  call void @llvm.lifetime.end.p0(i64 -1, ptr %x)
  call void @llvm.lifetime.start.p0(i64 -1, ptr %x)
  %v = load i32, ptr %x
  ret i32 %v
}

; CHECK-LABEL: @bundles(
; CHECK-NEXT: call void @llvm.assume(i1 true) [ "ignore"(ptr {{poison|undef}}, i64 4), "nonnull"(ptr %p) ]
; CHECK-NEXT: call void @llvm.assume(i1 true) [ "ignore"(ptr {{poison|undef}}), "ignore"(ptr {{poison|undef}}) ]
; CHECK-NEXT: ret void
define void @bundles(ptr %p) {
  %x = alloca i32
  call void @llvm.assume(i1 true) ["align"(ptr %x, i64 4), "nonnull"(ptr %p)]
  %cast = bitcast ptr %x to ptr
  %gep = getelementptr [1 x i32], ptr %x, i64 0, i32 0
  %far = addrspacecast ptr %x to ptr addrspace(1)
  call void @llvm.assume(i1 true) ["nonnull"(ptr %cast), "nonnull"(ptr %gep)]
  ret void
}

; CHECK: declare void @llvm.lifetime.start
