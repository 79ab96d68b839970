; RUN: %opt -passes='require<loops>,loop-simplify-rs,check-cached' -S %s -pass-remarks=. -pass-remarks-missed=. \
; RUN:   2> %t | FileCheck %s
; RUN: FileCheck %s --check-prefix=REMARK < %t
; RUN: %opt -passes=loop-simplify-rs,print-unsimplified -disable-output %s | FileCheck %s --check-prefix=LEFT \
; RUN:   --implicit-check-not=head

declare i1 @test()
declare i32 @personality(...)

; REMARK: added 3 blocks, resolved 0 undefined exits and cut off 0 unreachable blocks
; CHECK-LABEL: @all_three(
; CHECK: br i1 %c, label %head.preheader, label %exit
; CHECK: %i = phi i32 [ 0, %head.preheader ], [ [[NEXT:%.*]], %head.backedge ]
; CHECK-NEXT: br i1 %c, label %head.backedge, label %latch{{$}}
; CHECK: br i1 %c, label %head.backedge, label %exit.loopexit{{$}}
; CHECK-DAG: [[NEXT]] = phi i32 [ 1, %head ], [ 2, %latch ]
; CHECK-DAG: br label %head, !llvm.loop [[OUTER:![0-9]+]]
define void @all_three(i1 %c) {
entry:
  br i1 %c, label %head, label %exit
head:
  %i = phi i32 [ 0, %entry ], [ 1, %head ], [ 2, %latch ]
  br i1 %c, label %head, label %latch, !llvm.loop !0
latch:
  br i1 %c, label %head, label %exit, !llvm.loop !0
exit:
  ret void
}

; The hints on a latch of two loops are the inner one's.
; CHECK-LABEL: @shared_latch(
; CHECK: br i1 %c, label %inner, label %head.loopexit, !llvm.loop
; CHECK: head.loopexit:
; CHECK-NEXT: br label %head{{$}}
define void @shared_latch(i1 %c) {
  br label %head
head:
  br label %inner
inner:
  br i1 %c, label %inner, label %head, !llvm.loop !1
}

; CHECK-LABEL: @shared_pad(
; CHECK-COUNT-2: landingpad
; CHECK: pad:
; CHECK-NEXT: phi { ptr, i32 }
define void @shared_pad() personality ptr @personality {
  invoke i1 @test() to label %head unwind label %pad
head:
  invoke i1 @test() to label %head unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
}

; REMARK: resolved 1 undefined exit and cut off 1 unreachable block
; CHECK-LABEL: @undefined_exit_and_dead_edge(
; CHECK: br i1 false, label %body, label %exit
; CHECK: dead:
; CHECK-NEXT: unreachable
define void @undefined_exit_and_dead_edge() {
  br label %head
head:
  br i1 undef, label %body, label %exit
dead:
  br label %body
body:
  br label %head
exit:
  ret void
}

; REMARK: a loop gets no preheader block
; LEFT: indirect head
define void @indirect(ptr %to) {
  indirectbr ptr %to, [label %head, label %head]
head:
  br label %head
}

; A cycle with two entries is no loop.
; REMARK-NOT: added
; CHECK-LABEL: @irreducible(
; CHECK-NOT: preheader
define void @irreducible(i1 %c) {
  br i1 %c, label %a, label %b
a:
  br label %b
b:
  br label %a
}

!0 = distinct !{!0}
!1 = distinct !{!1}
