; Records keep their order, also through empty blocks.
; RUN: %opt -passes=merge-blocks-rs -S %s -o %t && FileCheck %s < %t
; RUN: %opt -passes=stock-merge -S %s | diff %t -

; CHECK:      entry:
; CHECK-NEXT:   #dbg_value(i32 1,
; CHECK-NEXT:   #dbg_value(i32 %x,
; CHECK-NEXT:   #dbg_label(
; CHECK-NEXT:   %a = add
; CHECK-NEXT:   #dbg_value(i32 3,
; CHECK-NEXT:   #dbg_value(i32 4,
; CHECK-NEXT:   ret i32 %a
define i32 @f(i32 %x) !dbg !3 {
entry:
    #dbg_value(i32 1, !5, !DIExpression(), !4)
  br label %first
last:
    #dbg_value(i32 4, !5, !DIExpression(), !4)
  ret i32 %a
empty:
  br label %last
first:
  %p = phi i32 [ %x, %entry ]
    #dbg_value(i32 %p, !5, !DIExpression(), !4)
  br label %second
second:
    #dbg_label(!6, !4)
  %a = add i32 %p, 1
    #dbg_value(i32 3, !5, !DIExpression(), !4)
  br label %empty
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "t.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(unit: !0, spFlags: DISPFlagDefinition, type: !DISubroutineType(types: null))
!4 = !DILocation(line: 1, scope: !3)
!5 = !DILocalVariable(name: "v", scope: !3)
!6 = !DILabel(scope: !3, name: "second", file: !1, line: 1)
