; RUN: %edit -passes=split-all -S %s | FileCheck %s

declare i32 @get()
declare i32 @personality(...)

; Each of two parallel edges takes one phi entry. The loop's metadata follows the back edges.
; CHECK-LABEL: @loop(
; CHECK:      head:
; CHECK-NEXT:   %i = phi i32 [ 0, %entry.split ], [ %x, %[[A:.*]] ], [ %x, %[[B:.*]] ]
; CHECK-NEXT:   switch i32 %i, label %[[A]] [
; CHECK-NEXT:     i32 1, label %[[OUT:.*]]
; CHECK-NEXT:     i32 2, label %[[B]]
; CHECK-NEXT:   ], !dbg ![[AT:[0-9]+]], !prof !{{[0-9]+$}}
; CHECK:      [[B]]:
; CHECK-NEXT:   br label %head, !dbg ![[AT]], !llvm.loop ![[LOOP:[0-9]+]]
; CHECK:      [[OUT]]:
; CHECK-NEXT:   br label %exit, !dbg ![[AT]]{{$}}
; CHECK:      [[A]]:
; CHECK-NEXT:   br label %head, !dbg ![[AT]], !llvm.loop ![[LOOP]]
define void @loop(i32 %x) !dbg !3 {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %x, %head ], [ %x, %head ]
  switch i32 %i, label %head [ i32 1, label %exit  i32 2, label %head ], !dbg !4, !prof !5, !llvm.loop !6
exit:
  ret void
}

; CHECK-LABEL: @cannot_be_split(
; CHECK:        to label %entry.split unwind label %pad
; CHECK:        %p = phi i32 [ %v, %entry.split ]
; CHECK-NEXT:   indirectbr ptr %to, [label %asm]
; CHECK:        to label %asm.split [label %asm.split1]
define void @cannot_be_split(ptr %to) personality ptr @personality {
entry:
  %v = invoke i32 @get() to label %normal unwind label %pad
normal:
  %p = phi i32 [ %v, %entry ]
  indirectbr ptr %to, [label %asm]
asm:
  callbr void asm "", "!i"() to label %exit [label %exit]
exit:
  ret void
pad:
  %l = landingpad i32 cleanup
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "t.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(unit: !0, spFlags: DISPFlagDefinition, type: !DISubroutineType(types: null))
!4 = !DILocation(line: 1, scope: !3)
!5 = !{!"branch_weights", i32 1, i32 2, i32 3}
!6 = distinct !{!6}
