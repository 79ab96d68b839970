; RUN: %opt -passes='async-context-rs<json=%t>' -disable-output %s 2>&1 | count 0
; RUN: FileCheck %s < %t
; RUN: not %opt -passes='async-context-rs<json=%t/no/such>' -disable-output %s 2>&1 | FileCheck %s --check-prefix=PATH
; RUN: not %opt -passes='async-context-rs<all>' %s 2>&1 | FileCheck %s --check-prefix=NAME --implicit-check-not=error:
; RUN: not %opt -passes='async-context-rs<suspend=[a>' %s 2>&1 | FileCheck %s --check-prefix=GLOB
; RUN: not %opt -passes='async-context-rs<suspend=[^a]>' %s 2>&1 | FileCheck %s --check-prefix=CARET
; RUN: not %opt -passes='async-context-rs<json=>' %s 2>&1 | FileCheck %s --check-prefix=EMPTY
; RUN: not %opt -passes='mem2reg-rs,async-context-rs' %s 2>&1 | FileCheck %s --check-prefix=LEVEL

; PATH: error: async-context-rs: cannot write to {{.*}}/no/such: Not a directory
; NAME: error: async-context-rs: unknown parameter 'all'; the valid ones are: suspend=GLOB, all-calls, closed-world, json=PATH, quiet
; GLOB: async-context-rs: '[a' is no glob
; CARET: async-context-rs: '[^a]' is no glob: it has '[^'; use *, ?, [a-z] and [!a-z]
; EMPTY: async-context-rs: json= needs a PATH
; LEVEL: async-context-rs is a module pass; put the function passes around it in function(...)

declare void @wait() "suspends"

; CHECK:      {"version":1,"functions":[{"name":"say \"hi\"","suspends":true,"largest_bytes":6,"sites":[
; CHECK-SAME: {"kind":"call","callee":"wait","block":"%1","position":null,
; CHECK-SAME: "why":{"chain":[{"function":"wait","via":"direct"}],"length":1,"source":"attribute"},
; CHECK-SAME: "live":[{"name":"%0","type":"i16","size":2,"variable":null,"recomputable":false},
; CHECK-SAME: {"name":"%\"a\\22\\0Ab\"","type":"ptr","size":8,"variable":null,"recomputable":true}],
; CHECK-SAME: "slots":[{"name":"%\"a\\22\\0Ab\"","type":"i32","size":4,"variable":null}],
; CHECK-SAME: "bytes":6,"bytes_are_exact":true}]},
; CHECK-SAME: {"name":"calm","suspends":false,"largest_bytes":0,"sites":[]}]}
define i16 @"say \22hi\22"(i16 %0) {
  %"a\22\0Ab" = alloca i32
  store i32 0, ptr %"a\22\0Ab"
  call void @wait()
  load i32, ptr %"a\22\0Ab"
  ret i16 %0
}

define void @calm() {
  ret void
}
