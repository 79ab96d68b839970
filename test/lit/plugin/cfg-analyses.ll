; The CFG passes ask for LLVM's analyses only when they need them, and leave them for the next pass.
; RUN: %opt -passes='require<loops>,require<postdomtree>,merge-blocks-rs,latch-fold-rs,require<domtree>,require<loops>,check-cached' \
; RUN:   -debug-pass-manager -disable-output %s 2>&1 | FileCheck %s --check-prefix=CACHED
; RUN: %opt -passes='merge-blocks-rs,latch-fold-rs' -debug-pass-manager -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=DominatorTreeAnalysis --implicit-check-not=LoopAnalysis
; RUN: %opt -passes='merge-blocks-rs,latch-fold-rs<max-increments=2>,loop(indvars)' -print-pipeline-passes -disable-output %s \
; RUN:   | FileCheck %s --check-prefix=PIPELINE

; CACHED:      Running pass: merge-blocks-rs on loop
; CACHED-NEXT: Invalidating analysis: PostDominatorTreeAnalysis on loop
; CACHED-NEXT: Running pass: latch-fold-rs on loop
; CACHED-NEXT: Running pass: RequireAnalysisPass<{{(llvm::)?}}DominatorTreeAnalysis
; CACHED-NEXT: Running pass: RequireAnalysisPass<{{(llvm::)?}}LoopAnalysis
; CACHED-NEXT: Running pass: {{.*}}Oracle{{.*}} on loop

; CHECK:      Running pass: latch-fold-rs on loop
; CHECK-NEXT: Running analysis: LoopAnalysis on loop
; CHECK-NEXT: Running analysis: DominatorTreeAnalysis on loop
; CHECK:      Running pass: latch-fold-rs on triangle

; PIPELINE: function(merge-blocks-rs,latch-fold-rs<max-increments=2>,loop(indvars))

define void @loop(i1 %c) {
  br label %head
head:
  br label %body
body:
  br i1 %c, label %latch, label %exit
latch:
  br label %head
exit:
  ret void
}

define void @triangle(i1 %c) {
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  ret void
}
