// This file makes the host claim to be another LLVM.
// DEFINE: %{load} = env LD_PRELOAD=%t.so opt -load-pass-plugin=%plugin -passes=mem2reg-rs no-such-file.ll
// RUN: clang -shared -fPIC %s -o %t.so
// RUN: not %{load} 2>&1 | FileCheck %s -DOURS=%major -DHOST='LLVM 99.1.0'
// RUN: clang -shared -fPIC -DASSERTIONS %s -o %t.so
// RUN: not %{load} 2>&1 | FileCheck %s -DOURS=%major -DHOST='with ABI-breaking checks'

// CHECK: error: ssapasses was built for LLVM [[OURS]].{{.*}}, but is loaded by {{.*}}[[HOST]].
// CHECK-SAME: rebuild it with `LLVM_CONFIG=
#ifdef ASSERTIONS
int _ZN4llvm23EnableABIBreakingChecksE;
#else
void LLVMGetVersion(unsigned *major, unsigned *minor, unsigned *patch) {
  *major = 99, *minor = 1, *patch = 0;
}
#endif
