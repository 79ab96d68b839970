; What counts as a slot, and what must stay.
; RUN: %check_like_stock

declare void @escape(ptr)

; CHECK-LABEL: @odd_allocas(
; CHECK-NEXT: call void (...) @use(i32 1, i32 2, i32 3, i32 4, ptr null)
define void @odd_allocas(i32 %count) {
  %array = alloca i32, i32 %count
  %aligned = alloca i32, align 256
  %far = alloca i32, addrspace(5)
  %argument = alloca inalloca i32
  %error = alloca swifterror ptr
  store i32 1, ptr %array
  store atomic i32 2, ptr %aligned seq_cst, align 4
  store i32 3, ptr addrspace(5) %far
  store i32 4, ptr %argument
  store ptr null, ptr %error
  %a = load i32, ptr %array
  %b = load atomic i32, ptr %aligned acquire, align 4
  %c = load i32, ptr addrspace(5) %far
  %d = load i32, ptr %argument
  %e = load ptr, ptr %error
  call void (...) @use(i32 %a, i32 %b, i32 %c, i32 %d, ptr %e)
  ret void
}

; CHECK-LABEL: @kept(
; CHECK-NEXT: %volatile_load = alloca
; CHECK-NEXT: %volatile_store = alloca
; CHECK-NEXT: %narrow_load = alloca
; CHECK-NEXT: %float_store = alloca
; CHECK-NEXT: %passed = alloca
; CHECK-NEXT: %stored = alloca
; CHECK-NEXT: %stored_in_itself = alloca
; CHECK-NEXT: %compared = alloca
; CHECK-NEXT: %offset = alloca
; CHECK-NEXT: %loaded_through_gep = alloca
; CHECK-NEXT: %nested_cast = alloca
; CHECK-NEXT: %vector_gep = alloca
; CHECK-NEXT: %assumed_far = alloca
; CHECK: %late = alloca
define void @kept(ptr %out) {
  %volatile_load = alloca i32
  %volatile_store = alloca i32
  %narrow_load = alloca i32
  %float_store = alloca i32
  %passed = alloca i32
  %stored = alloca i32
  %stored_in_itself = alloca ptr
  %compared = alloca i32
  %offset = alloca i32
  %loaded_through_gep = alloca i32
  %nested_cast = alloca i32
  %vector_gep = alloca i32
  %assumed_far = alloca i32
  %a = load volatile i32, ptr %volatile_load
  store volatile i32 0, ptr %volatile_store
  %b = load i8, ptr %narrow_load
  store float 0.0, ptr %float_store
  call void @escape(ptr %passed)
  store ptr %stored, ptr %out
  store ptr %stored_in_itself, ptr %stored_in_itself
  %c = icmp eq ptr %compared, %out
  %d = getelementptr i8, ptr %offset, i64 1
  %e = getelementptr i8, ptr %loaded_through_gep, i64 0
  %f = load i32, ptr %e
  %g = bitcast ptr %nested_cast to ptr
  %h = bitcast ptr %g to ptr
  %i = getelementptr i8, ptr %vector_gep, <2 x i64> zeroinitializer
  %j = addrspacecast ptr %assumed_far to ptr addrspace(1)
  call void @llvm.assume(i1 true) ["nonnull"(ptr addrspace(1) %j)]
  br label %next
next:
  %late = alloca i32
  ret void
}

; Functions that have only aggregates are screened before they are swept.
; CHECK-LABEL: @unused_aggregates(
; CHECK-NEXT: %bytes = alloca
; CHECK-NEXT: store i32 0, ptr %bytes
define void @unused_aggregates() {
  %before = alloca [0 x i8]
  %bytes = alloca [4 x i8]
  %after = alloca { i32, i32 }
  store i32 0, ptr %bytes
  ret void
}

; CHECK-LABEL: @whole_aggregate(
; CHECK-NEXT: ret [2 x i8] %value
define [2 x i8] @whole_aggregate([2 x i8] %value) {
  %pair = alloca [2 x i8]
  store [2 x i8] %value, ptr %pair
  %result = load [2 x i8], ptr %pair
  ret [2 x i8] %result
}

declare void @use(...)
