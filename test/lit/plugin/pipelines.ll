; Our pass parses and prints at every level as LLVM's own does.
; DEFINE: %{print} = %opt -print-pipeline-passes -disable-verify -disable-output %s
; RUN: %{print} -passes='mem2reg-rs,loop(indvars)' > %t
; RUN: %{print} -passes='always-inline,mem2reg-rs' >> %t
; RUN: %{print} -passes='cgscc(inline,mem2reg-rs)' >> %t
; RUN: %{print} -passes='cgscc(mem2reg-rs)' >> %t
; RUN: %{print} -passes='function(mem2reg-rs<hoist;lifetimes>),mem2reg-rs' >> %t
; RUN: FileCheck %s --match-full-lines < %t

; CHECK:      function(mem2reg-rs,loop(indvars))
; CHECK-NEXT: always-inline,function(mem2reg-rs)
; CHECK-NEXT: cgscc(inline,function(mem2reg-rs))
; CHECK-NEXT: cgscc(function(mem2reg-rs))
; CHECK-NEXT: function(mem2reg-rs<hoist;lifetimes>),function(mem2reg-rs)

; RUN: %opt -passes='cgscc(inline,mem2reg-rs)' -S %s | FileCheck %s --check-prefix=RAN
; RUN: %opt -passes='always-inline,mem2reg-rs' -S %s | FileCheck %s --check-prefix=RAN
; RAN: %x.0 = phi

; RUN: not %opt -passes='mem2reg-rs<hoist;host>' %s -S 2>&1 | FileCheck %s --check-prefix=WRONG
; RUN: not %opt -passes='always-inline,mem2reg-rs<host>' %s -S 2>&1 | FileCheck %s --check-prefix=WRONG
; WRONG: error: mem2reg-rs: unknown parameter 'host'; the valid ones are: hoist, lifetimes, force
; WRONG-NOT: unknown parameter

; RUN: not %opt -passes='mem2reg-rs<hoist,force>' %s -S 2>&1 | FileCheck %s --check-prefix=COMMA
; COMMA: error: mem2reg-rs: no '>' ends the parameters; separate them with ';'

; RUN: not %opt -passes='mem2reg-rs(dce)' %s -S 2>&1 | FileCheck %s --check-prefix=NESTED
; NESTED: invalid use of 'mem2reg-rs' pass as function pipeline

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
