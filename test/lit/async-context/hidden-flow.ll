; What a site needs although no edge of the CFG or of the call graph shows it.
; RUN: %opt -passes='async-context-rs<closed-world>' -disable-output %s 2>&1 | grep -v why: | FileCheck %s --match-full-lines
target datalayout = "ni:1"

declare void @wait() "suspends"
declare i32 @setjmp(ptr) nocallback returns_twice

; CHECK:      contexts of @jumps: the largest takes 8 bytes
; CHECK-NEXT:   call @wait in %entry: 4 bytes
; CHECK-NEXT:     live %x: i32, 4 bytes
; CHECK-NEXT:     live %v: ptr, 8 bytes, recomputable
; CHECK-NEXT:   call @wait in %first: 8 bytes
; CHECK-NEXT:     live after longjmp %x: i32, 4 bytes
; CHECK-NEXT:     live after longjmp %v: ptr, 8 bytes, recomputable
; CHECK-NEXT:     slot %v: i32, 4 bytes
define i32 @jumps(i32 %x) {
entry:
  %v = alloca i32
  call void @wait()
  %again = call i32 @setjmp(ptr null)
  switch i32 %again, label %second [i32 0, label %first]
first:
  store volatile i32 7, ptr %v
  call void @wait()
  ret i32 0
second:
  %held = load volatile i32, ptr %v
  %sum = add i32 %x, %held
  ret i32 %sum
}

; CHECK-NEXT: contexts of @variadic: the largest takes 0 bytes
; CHECK-NEXT:   call @wait in %0: at least 0 bytes
define void @variadic(...) {
  call void @wait()
  ret void
}

; A collector may move the object meanwhile.
; CHECK-NEXT: contexts of @moving: the largest takes 16 bytes
; CHECK-NEXT:   call @wait in %0: 16 bytes
; CHECK-NEXT:     live %object: ptr addrspace(1), 8 bytes
; CHECK-NEXT:     live %bits: i64, 8 bytes
define void @moving(ptr addrspace(1) %object) {
  %bits = ptrtoint ptr addrspace(1) %object to i64
  call void @wait()
  store i64 %bits, ptr addrspace(1) %object
  ret void
}

; CHECK-NEXT: contexts of @coroutine: the largest takes 0 bytes
; CHECK-NEXT:   call @wait in %0: 0 bytes
define internal void @coroutine() presplitcoroutine {
  call void @wait()
  ret void
}

; CHECK-NEXT: contexts of @resumes: the largest takes 0 bytes
; CHECK-NEXT:   call @llvm.coro.resume in %0: 0 bytes
define void @resumes(ptr %handle) {
  call void @llvm.coro.resume(ptr %handle)
  ret void
}
