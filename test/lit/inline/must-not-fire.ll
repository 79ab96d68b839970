; RUN: %opt -passes=inline-rs -S %s -o %t -pass-remarks-missed=inline 2>&1 | FileCheck %s
; RUN: opt -S %s | diff %t -

declare void @effect()

declare void @no_body() alwaysinline

define void @kept() alwaysinline {
  ret void
}

define void @signature() alwaysinline {
  ret void
}

define void @bundled() alwaysinline {
  ret void
}

define void @itself() alwaysinline {
  call void @itself() noinline
  ret void
}

define void @twice() alwaysinline {
  call void @effect() returns_twice
  ret void
}

define void @escapes() alwaysinline {
  %slot = alloca i8
  call void (...) @llvm.localescape(ptr %slot)
  ret void
}

define void @jumps() alwaysinline {
  indirectbr ptr null, [label %next]
next:
  ret void
}

define void @features() alwaysinline "target-features"="+avx2" {
  ret void
}

define void @strict() alwaysinline strictfp {
  ret void
}

define void @foreign() alwaysinline personality ptr @foreign {
  ret void
}

define void @collected() alwaysinline gc "other" {
  ret void
}

define void @coroutine() alwaysinline presplitcoroutine {
  ret void
}

define void @caller() gc "one" personality ptr @effect {
  ; CHECK: 'no_body' is not inlined into 'caller': it has no body
  call void @no_body()
  ; CHECK: 'kept' is not inlined into 'caller': the call is noinline
  call void @kept() noinline
  ; CHECK: 'signature' is not inlined into 'caller': the call has another signature
  call void @signature(i32 0)
  ; CHECK: 'bundled' is not inlined into 'caller': the call has operand bundles
  call void @bundled() ["deopt"()]
  ; CHECK: 'itself' is not inlined into 'caller': it calls itself
  call void @itself()
  ; CHECK: 'twice' is not inlined into 'caller': it has a call that returns twice
  call void @twice()
  ; CHECK: 'escapes' is not inlined into 'caller': it uses va_start, localescape
  call void @escapes()
  ; CHECK: 'jumps' is not inlined into 'caller': it has an indirect branch
  call void @jumps()
  ; CHECK: 'features' is not inlined into 'caller': it needs target features that the caller lacks
  call void @features()
  ; CHECK: 'strict' is not inlined into 'caller': only one of the two is strictfp
  call void @strict()
  ; CHECK: 'foreign' is not inlined into 'caller': it has another personality
  call void @foreign()
  ; CHECK: 'collected' is not inlined into 'caller': it has another garbage collector
  call void @collected()
  ; CHECK: 'coroutine' is not inlined into 'caller': it is a coroutine
  call void @coroutine()
  ret void
}
