; The dominator tree is LLVM's, asked for only when needed, and preserved.
; RUN: %opt -passes='require<memoryssa>,mem2reg-rs,verify<domtree>' -debug-pass-manager -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=CACHED
; RUN: %opt -passes='mem2reg-rs,require<domtree>' -debug-pass-manager -disable-output %s 2>&1 | FileCheck %s

; CACHED:      Running pass: mem2reg-rs on straight
; CACHED-NEXT: Invalidating analysis: MemorySSAAnalysis on straight
; CACHED-NEXT: Running pass: DominatorTreeVerifierPass on straight
; CACHED:      Running pass: mem2reg-rs on unchanged
; CACHED-NEXT: Running pass: DominatorTreeVerifierPass on unchanged
; CACHED:      Running pass: mem2reg-rs on f
; CACHED-NEXT: Invalidating analysis: MemorySSAAnalysis on f
; CACHED-NEXT: Running pass: DominatorTreeVerifierPass on f

; CHECK:      Running pass: mem2reg-rs on straight
; CHECK-NEXT: Running pass: RequireAnalysisPass
; CHECK:      Running pass: mem2reg-rs on f
; CHECK-NEXT: Running analysis: DominatorTreeAnalysis on f
; CHECK-NEXT: Running pass: RequireAnalysisPass
; CHECK-NOT:  DominatorTreeAnalysis on f

define i32 @straight(i32 %a) {
  %x = alloca i32
  store i32 %a, ptr %x
  br label %next
next:
  %v = load i32, ptr %x
  ret i32 %v
}

define ptr @unchanged() {
  %x = alloca i32
  ret ptr %x
}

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
