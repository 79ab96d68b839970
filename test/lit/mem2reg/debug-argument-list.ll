; An assign whose value is a list is copied whole. Stock copies only its first operand.
; RUN: %opt -passes=mem2reg-rs -S %s | FileCheck %s

; CHECK: #dbg_value(!DIArgList(i32 %x, i32 %y),
define void @f(i32 %x, i32 %y) !dbg !3 {
  %a = alloca i32, !DIAssignID !20
  #dbg_assign(i1 poison, !10, !DIExpression(), !20, ptr %a, !DIExpression(), !4)
  store i32 0, ptr %a, !DIAssignID !21
  #dbg_assign(!DIArgList(i32 %x, i32 %y), !10, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !21, ptr %a, !DIExpression(), !4)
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
!10 = !DILocalVariable(name: "a", scope: !3, type: !5)
!20 = distinct !DIAssignID()
!21 = distinct !DIAssignID()
