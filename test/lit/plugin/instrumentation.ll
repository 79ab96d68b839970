; Our pass shows under its own name in LLVM's instrumentation.

; RUN: %opt -passes=mem2reg-rs -time-passes -disable-output %s 2>&1 | FileCheck %s --check-prefix=TIME
; TIME: Pass execution timing report
; TIME: %) mem2reg-rs

; RUN: %opt -passes='mem2reg-rs<hoist>' -print-after=mem2reg-rs -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=AFTER
; AFTER: IR Dump After mem2reg-rs on f
; AFTER: %x.0 = phi

; RUN: %opt -passes=mem2reg-rs -opt-bisect-limit=0 -S %s 2>&1 | FileCheck %s --check-prefix=BISECT
; BISECT: NOT running pass (1) mem2reg-rs on f
; BISECT: %x = alloca

define i32 @f(i1 %c) {
entry:
  %x = alloca i32
  store i32 1, ptr %x
  br i1 %c, label %then, label %join
then:
  store i32 2, ptr %x
  br label %join
join:
  %v = load i32, ptr %x
  ret i32 %v
}
