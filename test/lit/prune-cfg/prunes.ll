; RUN: %opt -passes=prune-cfg-rs -S %s -pass-remarks=prune 2> %t | FileCheck %s
; RUN: FileCheck %s --check-prefix=REMARK < %t

declare void @use(i32)
@label = global ptr blockaddress(@cascade, %spin)
; CHECK: @label = global ptr inttoptr (i32 1 to ptr)

; The dead loop keeps its predecessors, and the switch is constant only once that has gone.
; REMARK: removed 3 instructions, 2 conditions, 2 unreachable blocks and 0 loops
; CHECK-LABEL: @cascade(
; CHECK-NEXT: entry:
; CHECK-NEXT: ret i32 30
define i32 @cascade(i32 %x, i1 %c) {
entry:
  %zero = sub i32 %x, %x
  %never = icmp ne i32 %zero, 0
  br i1 %never, label %spin, label %join
spin:
  call void @use(i32 %x)
  br i1 %c, label %spin, label %join
join:
  %p = phi i32 [ 3, %entry ], [ 4, %spin ]
  switch i32 %p, label %other [ i32 3, label %three ]
three:
  ret i32 30
other:
  ret i32 0
}

; CHECK-LABEL: @dead_cycle_with_two_entries(
; CHECK-NEXT: entry:
; CHECK-NEXT: ret void
define void @dead_cycle_with_two_entries(i1 %c) {
entry:
  br i1 false, label %fork, label %done
fork:
  br i1 %c, label %a, label %b
a:
  call void @use(i32 0)
  br label %b
b:
  br i1 %c, label %a, label %done
done:
  ret void
}

; CHECK-LABEL: @known_address(
; CHECK-NOT: indirectbr
; CHECK-NOT: ret i32 1
define i32 @known_address() {
  indirectbr ptr blockaddress(@known_address, %b), [label %a, label %b]
a:
  ret i32 1
b:
  ret i32 2
}

; The outer loop counts, and the inner one is promised to end.
; CHECK-LABEL: @idle_nest(
; CHECK-NEXT: entry:
; CHECK-NEXT: ret i32 %n
define i32 @idle_nest(i32 %n, ptr %p) {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %more = icmp ult i32 %i, %n
  br i1 %more, label %inner, label %done
inner:
  %flag = load i1, ptr %p
  br i1 %flag, label %inner, label %latch, !llvm.loop !0
latch:
  %next = add i32 %i, 1
  br label %outer
done:
  ret i32 %n
}

; CHECK-LABEL: @unused_slot(
; CHECK-NEXT: ret void
define void @unused_slot(ptr %p) {
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(i64 4, ptr %slot)
  %unused = load i32, ptr %slot
  ret void
}

!0 = distinct !{!0, !{!"llvm.loop.mustprogress"}}
