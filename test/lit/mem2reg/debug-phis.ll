; Debug records at phis, and the phis' own locations.
; RUN: %check_like_stock

declare void @may_throw()
declare i32 @__CxxFrameHandler3(...)

define void @f(i1 %c, i32 %x) personality ptr @__CxxFrameHandler3 !dbg !3 {
entry:
  %a = alloca i32
  %b = alloca i32
  %folds = alloca i32
  #dbg_declare(ptr %a, !10, !DIExpression(), !4)
  #dbg_declare(ptr %a, !10, !DIExpression(), !4)
  #dbg_declare(ptr %a, !13, !DIExpression(), !4)
  #dbg_declare(ptr %b, !11, !DIExpression(), !4)
  #dbg_declare(ptr %folds, !12, !DIExpression(), !4)
  store i32 0, ptr %a, !dbg !DILocation(line: 2, column: 3, scope: !3)
  store i32 0, ptr %b
  store i32 %x, ptr %folds
  br i1 %c, label %then, label %join
then:
  store i32 1, ptr %a, !dbg !DILocation(line: 2, column: 9, scope: !3)
  store i32 1, ptr %b, !dbg !4
  store i32 %x, ptr %folds
  br label %join

; One record for each variable that a phi covers, in the reverse order of the phis.
; CHECK: join:
; CHECK-NEXT: %b.0 = phi i32 [ 1, %then ], [ 0, %entry ]{{$}}
; CHECK-NEXT: %a.0 = phi i32 [ 1, %then ], [ 0, %entry ], !dbg ![[LINE2:[0-9]+]]
; CHECK-NEXT: #dbg_value(i32 %a.0,
; CHECK-NEXT: #dbg_value(i32 %b.0,
; CHECK-NEXT: #dbg_value(i32 %x,
; CHECK-NEXT: invoke
join:
  %lb = load i32, ptr %b
  %lf = load i32, ptr %folds
  invoke void @may_throw() to label %again unwind label %dispatch
again:
  store i32 2, ptr %a, !dbg !DILocation(line: 5, scope: !3)
  invoke void @may_throw() to label %exit unwind label %dispatch

; A catchswitch leaves no room for a record. The location from before the first phi still counts.
; CHECK: dispatch:
; CHECK-NEXT: %a.1 = phi i32 [ 2, %again ], [ %a.0, %join ], !dbg ![[LINE0:[0-9]+]]
; CHECK-NEXT: catchswitch
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %pad = catchpad within %switch []
  %la = load i32, ptr %a
  catchret from %pad to label %exit
exit:
  ret void
}

; CHECK-DAG: ![[LINE2]] = !DILocation(line: 2, scope:
; CHECK-DAG: ![[LINE0]] = !DILocation(line: 0, scope:

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "test.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", unit: !0, file: !1, spFlags: DISPFlagDefinition, type: !DISubroutineType(types: null))
!4 = !DILocation(line: 1, column: 1, scope: !3)
!5 = !DIBasicType(size: 32)
!6 = !DIBasicType(size: 64)
!10 = !DILocalVariable(name: "a", scope: !3, type: !5)
!11 = !DILocalVariable(name: "b", scope: !3, type: !5)
!12 = !DILocalVariable(name: "folds", scope: !3, type: !5)
!13 = !DILocalVariable(name: "wide", scope: !3, type: !6)
