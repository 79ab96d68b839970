; A block that has to stay heads the rest of its chain.
; RUN: %opt -passes=merge-blocks-rs -S %s | FileCheck %s

; CHECK-LABEL: @convergence(
; CHECK-NEXT: top:
; CHECK-NEXT:   %entry = call token
; CHECK-NEXT:   %anchor = call token
; CHECK-NEXT:   br label %second
; CHECK:      second:
; CHECK-NEXT:   %loop = call token
; CHECK-NEXT:   ret void
define void @convergence() convergent {
top:
  %entry = call token @llvm.experimental.convergence.entry()
  br label %between
between:
  %anchor = call token @llvm.experimental.convergence.anchor()
  br label %second
second:
  %loop = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %entry) ]
  br label %last
last:
  ret void
}

; Stock merges these, and the verifier refuses its result.
; CHECK-LABEL: @after_a_convergent_call(
; CHECK:      lower:
define void @after_a_convergent_call(i1 %c) convergent {
  %entry = call token @llvm.experimental.convergence.entry()
  br i1 %c, label %upper, label %exit
upper:
  call void @convergence() [ "convergencectrl"(token %entry) ]
  br label %lower
lower:
  %loop = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %entry) ]
  ret void
exit:
  ret void
}

; CHECK-LABEL: @ring(
; CHECK:        ret void
; CHECK-EMPTY:
; CHECK-NEXT: b:
; CHECK-NEXT:   %q = phi i32 [ %q, %b ]
; CHECK-NEXT:   br label %b
; CHECK-NEXT: }
define void @ring() {
  ret void
a:
  %p = phi i32 [ %q, %c ]
  br label %b
b:
  %q = phi i32 [ %p, %a ]
  br label %c
c:
  br label %a
}
