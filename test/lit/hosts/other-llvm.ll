; REQUIRES: other-llvm
; RUN: not %other_opt -load-pass-plugin=%plugin -passes=mem2reg-rs %s -S 2>&1 | FileCheck %s -DOURS=%major
; CHECK: error: ssapasses was built for LLVM [[OURS]].{{.*}}, but is loaded by {{.*}}LLVM
; CHECK-NOT: ModuleID
