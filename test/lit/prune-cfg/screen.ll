; These look like the instructions that are kept from LLVM's simplifier, but do simplify.
; RUN: %opt -passes=prune-cfg-rs -S %s | FileCheck %s

declare ptr @new()
declare i32 @get()

; CHECK-LABEL: @beyond_zext(
; CHECK: ret i1 false
define i1 @beyond_zext(ptr %p) {
  %v = load i8, ptr %p
  %w = zext i8 %v to i32
  %c = icmp eq i32 %w, 256
  ret i1 %c
}

; CHECK-LABEL: @beyond_sext(
; CHECK: ret i1 false
define i1 @beyond_sext(ptr %p) {
  %v = load i8, ptr %p
  %w = sext i8 %v to i32
  %c = icmp eq i32 %w, 128
  ret i1 %c
}

; CHECK-LABEL: @beyond_mask(
; CHECK: ret i1 true
define i1 @beyond_mask(ptr %p) {
  %v = load i32, ptr %p
  %w = and i32 %v, 4
  %c = icmp ne i32 %w, 3
  ret i1 %c
}

; CHECK-LABEL: @range(
; CHECK: ret i1 false
define i1 @range(ptr %p) {
  %v = load i8, ptr %p, !range !{i8 0, i8 2}
  %c = icmp eq i8 %v, 2
  ret i1 %c
}

; CHECK-LABEL: @returned_range(
; CHECK: ret i1 false
define i1 @returned_range(ptr %p) {
  %v = call range(i32 1, 5) i32 @get()
  %c = icmp eq i32 %v, 0
  ret i1 %c
}

; CHECK-LABEL: @nonnull(
; CHECK: ret i1 true
define i1 @nonnull(ptr %p) {
  %v = call nonnull ptr @new()
  %c = icmp ne ptr %v, null
  ret i1 %c
}

; CHECK-LABEL: @boolean(
; CHECK: ret i1 %v
define i1 @boolean(ptr %p) {
  %v = load i1, ptr %p
  %c = icmp ne i1 %v, false
  ret i1 %c
}

; CHECK-LABEL: @empty_element(
; CHECK-NEXT: ret ptr %p
define ptr @empty_element(ptr %p, i64 %i) {
  %q = getelementptr {}, ptr %p, i64 %i
  ret ptr %q
}

; CHECK-LABEL: @whole_mask(
; CHECK: ret i32 %w
define i32 @whole_mask(ptr %p) {
  %v = load i32, ptr %p
  %w = and i32 %v, 255
  %x = and i32 %w, -1
  ret i32 %x
}
