; RUN: %opt -passes=inline-rs -S %s -pass-remarks-missed=inline 2>&1 | FileCheck %s
; CHECK: the call closes a cycle of marked calls
; CHECK-LABEL: define void @ping(
; CHECK-NEXT: call void @ping()
; CHECK-LABEL: define void @passes_itself(
; CHECK-NEXT: call void @apply(ptr @apply)
define void @ping() alwaysinline {
  call void @pong()
  ret void
}

define internal void @pong() alwaysinline {
  call void @ping()
  ret void
}

define void @passes_itself() {
  call void @apply(ptr @apply)
  ret void
}

define internal void @apply(ptr %f) alwaysinline {
  call void %f(ptr %f)
  ret void
}
