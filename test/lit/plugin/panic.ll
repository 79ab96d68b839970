; A panic names the pass and the function, and ends the host with an error instead of a crash.
; RUN: not opt -load-pass-plugin=%panicking_plugin -passes=panic-rs -S %s 2>&1 | FileCheck %s

; CHECK: LLVM ERROR: panic-rs panicked on function 'f': gave up on 3 blocks
; CHECK-NOT: define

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
