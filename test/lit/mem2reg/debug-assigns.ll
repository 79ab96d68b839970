; Assignment tracking.
; RUN: %check_like_stock

define i32 @f(i1 %c) !dbg !3 {
entry:
; The alloca's own assign goes. Each of the two stores that share an ID copies theirs.
; CHECK: entry:
; CHECK-NEXT: #dbg_value(i32 9, ![[VARIABLE:[0-9]+]], !DIExpression(), ![[LINE1:[0-9]+]])
; CHECK-NEXT: #dbg_value(i32 9, ![[VARIABLE]], !DIExpression(), ![[LINE1]])
  %a = alloca i32, !DIAssignID !20
  #dbg_assign(i1 poison, !10, !DIExpression(), !20, ptr %a, !DIExpression(), !4)
  %untracked = alloca i32
  store i32 0, ptr %a, !DIAssignID !21
  store i32 1, ptr %a, !DIAssignID !21
  #dbg_assign(i32 9, !10, !DIExpression(), !21, ptr %a, !DIExpression(), !4)

; Without an assign on its alloca, a store's assign stays.
; CHECK-NEXT: #dbg_assign(i32 5, {{.*}}, ptr {{poison|undef}},
  store i32 5, ptr %untracked, !DIAssignID !22
  #dbg_assign(i32 5, !11, !DIExpression(), !22, ptr %untracked, !DIExpression(), !4)
  br i1 %c, label %then, label %join

; A store without an assign, and a phi, get records as for a declare.
; CHECK: then:
; CHECK-NEXT: #dbg_value(i32 2, ![[VARIABLE]], !DIExpression(), ![[LINE0:[0-9]+]])
then:
  store i32 2, ptr %a
  br label %join
; CHECK: %a.0 = phi
; CHECK-NEXT: #dbg_value(i32 %a.0, ![[VARIABLE]], !DIExpression(), ![[LINE0]])
join:
  %v = load i32, ptr %a
  ret i32 %v
}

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
!11 = !DILocalVariable(name: "untracked", scope: !3, type: !5)
!20 = distinct !DIAssignID()
!21 = distinct !DIAssignID()
!22 = distinct !DIAssignID()
