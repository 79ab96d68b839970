; What a latch assigns must not show after the exit, nor the old value in the next iteration.
; RUN: %opt -passes=latch-fold-rs -S %s | FileCheck %s

; CHECK:      head:
; CHECK-NEXT:   %i = phi
; CHECK-NEXT:     #dbg_value(i32 poison, ![[LAST:[0-9]+]], !DIExpression(DW_OP_LLVM_fragment, 0, 16),
; CHECK-NEXT:     #dbg_value(i32 poison, ![[I:[0-9]+]],
; CHECK-NEXT:     #dbg_value(i32 poison, ![[LAST]], !DIExpression(DW_OP_LLVM_fragment, 16, 16),
; CHECK-NEXT:     #dbg_value(i32 %i, ![[I]],
; CHECK-NEXT:   %c = icmp
; CHECK-NEXT:     #dbg_value(i32 7,
; CHECK-NEXT:   %n = add i32 %i, 1, !dbg
; CHECK-NEXT:     #dbg_declare(ptr %p,
; CHECK-NEXT:   br i1 %c, label %head, label %second
define void @f(i32 %end, ptr %p) !dbg !3 {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %n, %latch ]
    #dbg_value(i32 %i, !5, !DIExpression(), !4)
  %c = icmp slt i32 %i, %end
    #dbg_value(i32 7, !7, !DIExpression(), !4)
  br i1 %c, label %latch, label %second
latch:
    #dbg_label(!9, !4)
    #dbg_value(!DIArgList(i32 %i, i32 %end), !6, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value, DW_OP_LLVM_fragment, 0, 16), !4)
  %n = add i32 %i, 1, !dbg !4
    #dbg_value(i32 %n, !5, !DIExpression(), !4)
    #dbg_assign(i32 %n, !6, !DIExpression(DW_OP_LLVM_fragment, 16, 16), !10, ptr poison, !DIExpression(), !4)
    #dbg_declare(ptr %p, !8, !DIExpression(), !4)
  br label %head

; CHECK:      second:
; CHECK-NEXT:     #dbg_value(i32 poison, ![[I]],
; CHECK-NEXT:     #dbg_declare(ptr %p,
; CHECK-NEXT:   br i1 %c, label %second, label %exit{{$}}
second:
  br i1 %c, label %empty, label %exit, !llvm.loop !11
empty:
    #dbg_value(i32 0, !5, !DIExpression(), !4)
    #dbg_declare(ptr %p, !8, !DIExpression(), !4)
  br label %second
exit:
  ret void
}

; CHECK-DAG: ![[LAST]] = !DILocalVariable(name: "last"
; CHECK-DAG: ![[I]] = !DILocalVariable(name: "i"

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "t.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(unit: !0, spFlags: DISPFlagDefinition, type: !DISubroutineType(types: null))
!4 = !DILocation(line: 1, scope: !3)
!5 = !DILocalVariable(name: "i", scope: !3)
!6 = !DILocalVariable(name: "last", scope: !3)
!7 = !DILocalVariable(name: "before", scope: !3)
!8 = !DILocalVariable(name: "declared", scope: !3)
!9 = !DILabel(scope: !3, name: "next", file: !1, line: 1)
!10 = distinct !DIAssignID()
; On a block that is no latch this means nothing, and must not come to describe the loop.
!11 = distinct !{!11, !{!"llvm.loop.mustprogress"}}
