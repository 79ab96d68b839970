; Remarks without debug info.
; RUN: %opt -passes=mem2reg-rs -pass-remarks-missed=mem2reg-rs -disable-output %s 2>&1 | FileCheck %s
; RUN: %opt -passes='mem2reg-rs<hoist>' -pass-remarks=. -pass-remarks-missed=. -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=HOIST --implicit-check-not="'late'"

; CHECK: an unnamed [2 x i32] stays in memory: its address is used as a value (ret){{$}}
; CHECK-NEXT: 'late' stays in memory: it is allocated outside the entry block (alloca); use mem2reg-rs<hoist>
; CHECK-NEXT: 'a: "b"' stays in memory: its address is passed to 'take' (call){{$}}
; HOIST: promoted 1 slot (1 dead, 0 single store, 0 single block, 0 general) with 0 phis
define ptr @f() {
  %1 = alloca [2 x i32]
  br label %next
next:
  %late = alloca i32
  %"a: \22b\22" = alloca i32
  call void @take(ptr %"a: \22b\22")
  ret ptr %1
}

declare void @take(ptr)

; No remedy is offered that would not help.
; CHECK-NEXT: 'sent' stays in memory: its address is stored (store){{$}}
; CHECK-NEXT: 'called' stays in memory: its address is used as a value (call){{$}}
; CHECK-NEXT: 'cleared' stays in memory: its address is passed to 'llvm.memset.p0.i32' (call){{$}}
; CHECK-NEXT: 'dynamic' stays in memory: it is allocated as i32 but accessed as i8 (store){{$}}
; CHECK-NEXT: 'inner' stays in memory: it is allocated as i32 but accessed as i8 (store){{$}}
define void @g(ptr %out, i32 %n) {
  %sent = alloca i32
  %called = alloca i32
  %cleared = alloca i32
  %dynamic = alloca i32, i32 %n
  store volatile ptr %sent, ptr %out
  call void %called()
  call void @llvm.memset(ptr %cleared, i8 0, i32 %n, i1 false)
  store i8 0, ptr %dynamic
  br label %next
next:
  %inner = alloca i32
  store i8 0, ptr %inner
  ret void
}
