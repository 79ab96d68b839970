// DEFINE: %{clang} = clang -O2 -fpass-plugin=%plugin -c %s -o %t.o
// DEFINE: %{passes} = %{clang} -mllvm -print-pipeline-passes

// Each variable reaches its own point. A printed pipeline shows the parameters.
// RUN: env 'SSAPASSES_AT_PIPELINE_START=latch-fold-rs<max-increments=1>' \
// RUN:   'SSAPASSES_AT_EARLY_SIMPLIFICATION=latch-fold-rs<max-increments=2>' \
// RUN:   'SSAPASSES_AT_PEEPHOLE=latch-fold-rs<max-increments=3>' \
// RUN:   'SSAPASSES_AT_LATE_LOOP_OPTIMIZATIONS=no-op-loopnest' \
// RUN:   'SSAPASSES_AT_LOOP_OPTIMIZER_END=no-op-loop' \
// RUN:   'SSAPASSES_AT_SCALAR_OPTIMIZER_LATE=latch-fold-rs<max-increments=4>' \
// RUN:   'SSAPASSES_AT_CGSCC_OPTIMIZER_LATE=latch-fold-rs<max-increments=5>' \
// RUN:   'SSAPASSES_AT_OPTIMIZER_EARLY=latch-fold-rs<max-increments=6>' \
// RUN:   'SSAPASSES_AT_VECTORIZER_START=latch-fold-rs<max-increments=7>' \
// RUN:   'SSAPASSES_AT_OPTIMIZER_LAST=function(merge-blocks-rs),async-context-rs' \
// RUN:   %{passes} | FileCheck %s --implicit-check-not=mem2reg-rs
// CHECK:      increments=1>
// CHECK-SAME: sroa
// CHECK-SAME: increments=2>
// CHECK-SAME: increments=3>
// CHECK-SAME: increments=5>
// CHECK-SAME: no-op-loopnest
// CHECK-SAME: no-op-loop
// CHECK-SAME: increments=4>
// CHECK-SAME: increments=6>
// CHECK-SAME: increments=7>
// CHECK-SAME: loop-vectorize
// CHECK-SAME: function(merge-blocks-rs),async-context-rs

// Another variable leaves the default on, and an empty one turns it off.
// RUN: env SSAPASSES_AT_OPTIMIZER_LAST=merge-blocks-rs %{passes} | grep 'mem2reg-rs.*merge-blocks-rs'
// RUN: env SSAPASSES_AT_PIPELINE_START= %{passes} | grep sroa | not grep mem2reg-rs

// RUN: rm -f %t.o*
// RUN: not env SSAPASSES_AT_OPTIMIZER_LAST=mem2reg-sr %{clang} 2>&1 | FileCheck %s --check-prefix=NAME --match-full-lines
// RUN: not env 'SSAPASSES_AT_PEEPHOLE=mem2reg-rs<fast>' %{clang} 2>&1 | FileCheck %s --check-prefix=PARAMETER
// RUN: not env SSAPASSES_AT_PEEPHOLE=async-context-rs %{clang} 2>&1 | FileCheck %s --check-prefix=LEVEL
// RUN: not env 'SSAPASSES_AT_PIPELINE_START=default<O1>' %{clang} 2>&1 | FileCheck %s --check-prefix=ITSELF
// RUN: not env SSAPASSES_AT_START=mem2reg-rs %{clang} 2>&1 | FileCheck %s --check-prefix=POINT
// RUN: not ls %t.o
// NAME: error: SSAPASSES_AT_OPTIMIZER_LAST: unknown pass name 'mem2reg-sr'
// PARAMETER: error: mem2reg-rs: unknown parameter 'fast'; the valid ones are
// PARAMETER: error: SSAPASSES_AT_PEEPHOLE:
// LEVEL: error: async-context-rs is a module pass
// ITSELF: error: SSAPASSES_AT_PIPELINE_START: a standard pipeline would contain itself
// POINT: error: SSAPASSES_AT_START: after SSAPASSES_AT_ must come one of PIPELINE_START, EARLY_SIMPLIFICATION,
int f(int x) { return x; }
