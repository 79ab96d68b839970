; Odd uses on which stock crashes, or deletes another alloca's marker.
; REQUIRES: llvm-22
; RUN: %opt -passes=mem2reg-rs -S %s | FileCheck %s
; RUN: %opt -passes='mem2reg-rs<lifetimes>' -S %s | FileCheck %s

declare void @escape(ptr)

; CHECK-LABEL: @twice_in_a_fake_use(
; CHECK-NEXT: ret void
define void @twice_in_a_fake_use() {
  %x = alloca i32
  call void (...) @llvm.fake.use(ptr %x, ptr %x)
  ret void
}

; %x becomes a slot only in the second round.
; CHECK-LABEL: @twice_in_its_own_marker(
; CHECK-NEXT: ret void
define void @twice_in_its_own_marker() {
  %x = alloca i32
  %p = alloca ptr
  store ptr %x, ptr %p
  call void @llvm.lifetime.start(ptr %x) ["tag"(ptr %x)]
  ret void
}

; CHECK-LABEL: @in_another_marker(
; CHECK-NEXT: %owner = alloca
; CHECK-NEXT: %direct = alloca
; CHECK-NEXT: %late = alloca
; CHECK-NEXT: %behind_a_cast = alloca
; CHECK: call void @llvm.lifetime.start.p0(ptr %owner)
; CHECK: load i32, ptr %late
define i32 @in_another_marker() {
  %owner = alloca i32
  %direct = alloca i32
  %late = alloca i32
  %behind_a_cast = alloca i32
  %p = alloca ptr
  store ptr %late, ptr %p
  store i32 1, ptr %late
  %cast = bitcast ptr %behind_a_cast to ptr
  call void @llvm.lifetime.start(ptr %owner) ["tag"(ptr %direct, ptr %late, ptr %cast)]
  call void @escape(ptr %owner)
  %v = load i32, ptr %late
  ret i32 %v
}
