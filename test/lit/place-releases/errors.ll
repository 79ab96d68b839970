; What cannot be counted safely is an error that names the function and the instruction.
; DEFINE: %{fails} = not %opt -passes='place-releases-rs<retain=retain;release=release>' -disable-output
; RUN: split-file --leading-lines %s %t
; RUN: %{fails} %t/stored.ll 2>&1 | FileCheck %t/stored.ll
; RUN: %{fails} %t/slot.ll 2>&1 | FileCheck %t/slot.ll
; RUN: %{fails} %t/exchanged.ll 2>&1 | FileCheck %t/exchanged.ll
; RUN: %{fails} %t/inner.ll 2>&1 | FileCheck %t/inner.ll
; RUN: %{fails} %t/handed.ll 2>&1 | FileCheck %t/handed.ll
; RUN: %{fails} %t/pair.ll 2>&1 | FileCheck %t/pair.ll
; RUN: %{fails} %t/indirect.ll 2>&1 | FileCheck %t/indirect.ll
; RUN: %{fails} %t/tail.ll 2>&1 | FileCheck %t/tail.ll
; RUN: %{fails} %t/twice.ll 2>&1 | FileCheck %t/twice.ll
; RUN: %{fails} %t/types.ll 2>&1 | FileCheck %t/types.ll
; RUN: %{fails} %t/funclets.ll 2>&1 | FileCheck %t/funclets.ll
; RUN: %{fails} %t/runtime.ll 2>&1 | FileCheck %t/runtime.ll
; RUN: %{fails} %t/returned.ll 2>&1 | FileCheck %t/returned.ll
; RUN: %{fails} %t/unboxed.ll 2>&1 | FileCheck %t/unboxed.ll
; RUN: %{fails} %t/masked.ll 2>&1 | FileCheck %t/masked.ll
; RUN: %{fails} %t/resumed.ll 2>&1 | FileCheck %t/resumed.ll
; RUN: %{fails} %t/token.ll 2>&1 | FileCheck %t/token.ll
; RUN: not %opt -passes='place-releases-rs<retain=f>' %t/slot.ll 2>&1 | grep 'name two functions'

;--- stored.ll
; CHECK: in function 'stored': {{.*}}an owned value is stored to memory with no hand-over
; CHECK-NEXT: store ptr %a, ptr %to
define void @stored(ptr "owned" %a, ptr %to) {
  store ptr %a, ptr %to
  ret void
}

;--- slot.ll
; CHECK: in function 'slot': {{.*}}stored in a stack slot; run mem2reg-rs first
; CHECK-NEXT: store ptr %a, ptr %slot
define void @slot(ptr "owned" %a) {
  %slot = alloca ptr
  store ptr %a, ptr %slot
  ret void
}

;--- exchanged.ll
; CHECK: in function 'exchanged': {{.*}}stored to memory with no hand-over
; CHECK-NEXT: atomicrmw
define void @exchanged(ptr "owned" %a, ptr %to) {
  %old = atomicrmw xchg ptr %to, ptr %a seq_cst
  ret void
}

;--- inner.ll
; CHECK: in function 'inner': {{.*}}a pointer into an owned object is stored outside that object
; CHECK-NEXT: store ptr %p, ptr %to
define void @inner(ptr "owned" %a, ptr %to) {
  %p = getelementptr i8, ptr %a, i64 8
  store ptr %p, ptr %a
  store ptr %p, ptr %to
  ret void
}

;--- handed.ll
; CHECK: in function 'handed': {{.*}}a pointer into an object is handed over
; CHECK-NEXT: call void %f
define void @handed(ptr "owned" %a, ptr %f) {
  %p = getelementptr i8, ptr %a, i64 8
  call void %f(ptr "owned" %p)
  ret void
}

;--- pair.ll
; CHECK: in function 'pair': {{.*}}made from two objects
; CHECK-NEXT: %q = insertvalue
define void @pair(ptr "owned" %a, ptr "owned" %b) {
  %p = insertvalue [2 x ptr] poison, ptr %a, 0
  %q = insertvalue [2 x ptr] %p, ptr %b, 1
  ret void
}

;--- indirect.ll
; CHECK: in function 'indirect': {{.*}}on an edge that cannot be split
; CHECK-NEXT: indirectbr
define void @indirect(ptr "owned" %a, ptr %to) {
  indirectbr ptr %to, [label %use, label %done]
use:
  call void %to(ptr %a)
  br label %done
done:
  ret void
}

;--- tail.ll
; CHECK: in function 'tail': {{.*}}after a call that must come last
; CHECK-NEXT: musttail
declare void @look(ptr)
define void @tail(ptr "owned" %a) {
  musttail call void @look(ptr %a)
  ret void
}

;--- twice.ll
; CHECK: in function 'twice': {{.*}}after which the function goes on twice
; CHECK-NEXT: call void %f()
define void @twice(ptr "owned" %a, ptr %f) {
  call void %f() returns_twice
  call void %f(ptr %a)
  ret void
}

;--- types.ll
; CHECK: in function 'types': {{.*}}owned values have the types ptr and i64
; CHECK-NEXT: i64 %b
define void @types(ptr "owned" %a, i64 "owned" %b) {
  ret void
}

;--- funclets.ll
; CHECK: in function 'funclets': {{.*}}only landing pads are supported
; CHECK-NEXT: call void @look
declare i32 @__CxxFrameHandler3(...)
declare void @look(ptr)
define void @funclets(ptr "owned" %a) personality ptr @__CxxFrameHandler3 {
  call void @look(ptr %a)
  ret void
}

;--- runtime.ll
; CHECK: in function 'runtime': {{.*}}'release' is not a function whose one parameter is a ptr
; CHECK-NEXT: ptr %a
declare void @release(ptr, i32)
define void @runtime(ptr "owned" %a) {
  ret void
}

;--- returned.ll
; CHECK: in function 'returned': {{.*}}the result is not "owned"
; CHECK-NEXT: ret ptr %a
define ptr @returned(ptr "owned" %a) {
  ret ptr %a
}

;--- unboxed.ll
; CHECK: in function 'unboxed': {{.*}}the result is not "owned"
; CHECK-NEXT: ret ptr %p
define ptr @unboxed(i64 "owned" %a) {
  %bits = and i64 %a, 281474976710655
  %p = inttoptr i64 %bits to ptr
  ret ptr %p
}

;--- masked.ll
; CHECK: in function 'masked': {{.*}}stored outside that object
; CHECK-NEXT: store ptr %p
define void @masked(ptr "owned" %a, ptr %to) {
  %p = call ptr @llvm.ptrmask.p0.i64(ptr %a, i64 -8)
  store ptr %p, ptr %to
  ret void
}

;--- resumed.ll
; CHECK: in function 'resumed': {{.*}}leaves with an exception
; CHECK-NEXT: resume
define void @resumed(ptr "owned" %a) personality ptr @resumed {
  %e = insertvalue { ptr, i32 } poison, ptr %a, 0
  resume { ptr, i32 } %e
}

;--- token.ll
; CHECK: in function 'token': {{.*}}on an edge that cannot be split
; CHECK-NEXT: invoke
define void @token(ptr "owned" %a, ptr %f) personality ptr @token {
  invoke void %f(ptr %a) to label %next unwind label %pad
next:
  invoke void %f() to label %next unwind label %pad
pad:
  %e = landingpad token cleanup
  ret void
}
