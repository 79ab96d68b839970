; RUN: %opt -passes=inline-rs -S %s | FileCheck %s

; The callee keeps the runs and the counts that its copies have not taken.
; CHECK-LABEL: define void @callee(
; CHECK-SAME: !prof [[LEFT:![0-9]+]]
; CHECK: call void %p(), !prof [[REST:![0-9]+]]
define void @callee(ptr %p) alwaysinline !prof !{!"function_entry_count", i64 100} {
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  store i8 0, ptr %p, !alias.scope !0
  call void %p(), !prof !{!"branch_weights", i32 50}
  ret void
}

; CHECK-LABEL: define void @caller(
; CHECK-NEXT: scope.decl(metadata [[FIRST:![0-9]+]])
; CHECK-NEXT: store {{.*}} !alias.scope [[FIRST]], !noalias [[OUTER:![0-9]+]]
; CHECK-NEXT: call void %p(), !prof [[SHARE:![0-9]+]], !noalias [[OUTER]]
; CHECK-NOT: [[FIRST]]{{[^0-9]}}
; CHECK: ret void
define void @caller(ptr %p) !prof !{!"function_entry_count", i64 20} {
  call void @callee(ptr %p), !noalias !0
  call void @callee(ptr %p)
  ret void
}

; CHECK-DAG: [[LEFT]] = !{!"function_entry_count", i64 60}
; CHECK-DAG: [[REST]] = !{!"branch_weights", i32 30}
; CHECK-DAG: [[SHARE]] = !{!"branch_weights", i32 10}
!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
