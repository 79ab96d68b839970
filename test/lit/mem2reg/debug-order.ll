; Debug info that hangs on what has happened to other slots.
; RUN: %check_like_stock

define void @f(i1 %c, i32 %x) !dbg !3 {
entry:
  %count = alloca i32
  store i32 1, ptr %count
  %one = load i32, ptr %count

; Both allocas are linked to one assign, and both take the general path.
  %first = alloca i32, !DIAssignID !20
  %second = alloca i32, !DIAssignID !20
  #dbg_assign(i1 poison, !11, !DIExpression(), !20, ptr %first, !DIExpression(), !4)

; The count is a constant by this slot's turn, so the value covers the variable.
; CHECK: #dbg_value(i32 %x,
  %array = alloca i32, i32 %one
  #dbg_declare(ptr %array, !10, !DIExpression(), !4)
  store i32 %x, ptr %array

; CHECK-NEXT: #dbg_value(i32 1,
; CHECK-NEXT: #dbg_value(i32 2,
  store i32 1, ptr %first
  store i32 2, ptr %second
  br label %next
next:
  store i32 3, ptr %first
  store i32 4, ptr %second
  ret void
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
!10 = !DILocalVariable(name: "unsized", scope: !3)
!11 = !DILocalVariable(name: "shared", scope: !3, type: !5)
!20 = distinct !DIAssignID()
