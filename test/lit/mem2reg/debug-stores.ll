; Debug records at stores: which are written, what they hold, and which go.
; RUN: %check_like_stock

define void @f(i32 %x, i32 %y, ptr %p) !dbg !3 {
  %dead = alloca i32
  %once = alloca i32
  %twice = alloca i32
  %pointer = alloca ptr

; A dead slot's records stay.
; CHECK: #dbg_declare(ptr {{poison|undef}}, ![[FIRST:[0-9]+]], !DIExpression(), ![[LINE1:[0-9]+]])
  #dbg_declare(ptr %dead, !10, !DIExpression(), !4)
; So do records of the address itself.
; CHECK-NEXT: #dbg_value(ptr {{poison|undef}}, ![[WIDE:[0-9]+]], !DIExpression(), ![[LINE1]])
  #dbg_value(ptr %once, !12, !DIExpression(), !4)

; Newest first, argument lists last. Only the single-store path converts value records.
; CHECK-NEXT: #dbg_value(i32 %x, ![[SECOND:[0-9]+]], !DIExpression(DW_OP_plus_uconst, 1), ![[LINE0:[0-9]+]])
; CHECK-NEXT: #dbg_value(i32 %x, ![[FIRST]], !DIExpression(), ![[LINE0]])
; CHECK-NEXT: #dbg_value(i32 %x, ![[SECOND]], !DIExpression(DW_OP_plus_uconst, 2), ![[LINE0]])
  #dbg_value(!DIArgList(ptr %once), !11, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_deref, DW_OP_plus_uconst, 2), !4)
  #dbg_declare(ptr %once, !10, !DIExpression(), !4)
  #dbg_value(ptr %once, !11, !DIExpression(DW_OP_deref, DW_OP_plus_uconst, 1), !4)
  store i32 %x, ptr %once

; A value must cover the variable or its fragment. The slot's size stands in for an unknown one.
; CHECK-NEXT: #dbg_value(i32 %x, ![[UNSIZED:[0-9]+]], !DIExpression(),
; CHECK-NEXT: #dbg_value(i32 %x, ![[WIDE]], !DIExpression(DW_OP_LLVM_fragment, 0, 32),
; CHECK-NEXT: #dbg_value(i32 poison, ![[WIDE]], !DIExpression(),
; CHECK-NEXT: #dbg_value(i32 %y, ![[UNSIZED]], !DIExpression(),
; CHECK-NEXT: #dbg_value(i32 %y, ![[WIDE]], !DIExpression(DW_OP_LLVM_fragment, 0, 32),
; CHECK-NEXT: #dbg_value(i32 poison, ![[WIDE]], !DIExpression(),
  #dbg_declare(ptr %twice, !12, !DIExpression(), !4)
  #dbg_declare(ptr %twice, !12, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !4)
  #dbg_declare(ptr %twice, !13, !DIExpression(), !4)
  #dbg_value(ptr %twice, !11, !DIExpression(DW_OP_deref), !4)
  store i32 %x, ptr %twice
  store i32 %y, ptr %twice

; A lone deref carries over to the value; with more after it, it does not.
; CHECK-NEXT: #dbg_value(ptr poison, ![[SECOND]], !DIExpression(DW_OP_deref, DW_OP_plus_uconst, 4),
; CHECK-NEXT: #dbg_value(ptr %p, ![[FIRST]], !DIExpression(DW_OP_deref),
; CHECK-NEXT: ret void
  #dbg_declare(ptr %pointer, !10, !DIExpression(DW_OP_deref), !4)
  #dbg_declare(ptr %pointer, !11, !DIExpression(DW_OP_deref, DW_OP_plus_uconst, 4), !4)
  store ptr %p, ptr %pointer
  ret void
}

; CHECK: ![[LINE0]] = !DILocation(line: 0, scope:

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "test.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", unit: !0, file: !1, spFlags: DISPFlagDefinition, type: !DISubroutineType(types: null))
!4 = !DILocation(line: 1, column: 1, scope: !3)
!5 = !DIBasicType(size: 32)
!6 = !DIBasicType(size: 64)
!10 = !DILocalVariable(name: "first", scope: !3, type: !5)
!11 = !DILocalVariable(name: "second", scope: !3, type: !5)
!12 = !DILocalVariable(name: "wide", scope: !3, type: !6)
!13 = !DILocalVariable(name: "unsized", scope: !3)
