; RUN: %edit -passes='function(remove-never,delete-unreachable)' -S %s | FileCheck %s --implicit-check-not=never

; The first case that stays becomes the default.
; CHECK-LABEL: @switch(
; CHECK-NEXT: entry:
; CHECK-NEXT:     #dbg_value(i32 %x,
; CHECK-NEXT:   switch i32 %x, label %a [
; CHECK-NEXT:     i32 3, label %join
; CHECK-NEXT:   ], !dbg !{{[0-9]+}}, !prof ![[WEIGHTS:[0-9]+]]
; CHECK:      join:
; CHECK-NEXT:   %r = phi i32 [ 0, %entry ], [ 1, %a ]{{$}}
; CHECK-NEXT:     #dbg_value(i32 {{poison|undef}},
define i32 @switch(i32 %x) !dbg !3 {
entry:
    #dbg_value(i32 %x, !5, !DIExpression(), !4)
  switch i32 %x, label %never [ i32 1, label %a  i32 2, label %never  i32 3, label %join ], !dbg !4, !prof !6
never:
  %dead = add i32 %x, 1
    #dbg_value(i32 %dead, !5, !DIExpression(), !4)
  switch i32 %x, label %join [ i32 1, label %join  i32 2, label %more ]
more:
  br label %join
a:
  br label %join
join:
  %r = phi i32 [ %dead, %more ], [ 1, %a ], [ 2, %never ], [ 2, %never ], [ 0, %entry ]
    #dbg_value(i32 %dead, !5, !DIExpression(), !4)
  ret i32 %r
}

; CHECK-LABEL: @loops(
; CHECK:        br label %second{{$}}
; CHECK:      second:
; CHECK-NEXT:   br label %second, !llvm.loop
define void @loops(i1 %c) {
  br i1 %c, label %head, label %second
head:
  br label %second
second:
  br i1 %c, label %second, label %never, !llvm.loop !7
never:
  ret void
}

; CHECK-LABEL: @indirect(
; CHECK:        indirectbr ptr %to, [label %a, label %b]
; CHECK:      a:
; CHECK-NEXT:   unreachable
define void @indirect(ptr %to) {
  indirectbr ptr %to, [label %a, label %never, label %b]
a:
  br label %never
b:
  ret void
never:
  ret void
}

; CHECK: ![[WEIGHTS]] = !{!"branch_weights", !"expected", i32 20, i32 40}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "t.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(unit: !0, spFlags: DISPFlagDefinition, type: !DISubroutineType(types: null))
!4 = !DILocation(line: 1, scope: !3)
!5 = !DILocalVariable(name: "v", scope: !3)
!6 = !{!"branch_weights", !"expected", i32 10, i32 20, i32 30, i32 40}
!7 = distinct !{!7}
