; Steps on edges, and the phis that carry references.
; RUN: %opt -passes='place-releases-rs<retain=retain;release=release>' -S %s \
; RUN:   | FileCheck %s --implicit-check-not='call void @re'

declare "owned" ptr @new()
declare void @look(ptr)
declare i1 @test()

; CHECK-LABEL: @dies_on_a_critical_edge(
; CHECK: br i1 %c, label %use, label %entry.split
; CHECK: entry.split:
; CHECK-NEXT: call void @release(ptr %a)
; CHECK: @look(ptr %a)
; CHECK-NEXT: call void @release(ptr %a)
define void @dies_on_a_critical_edge(i1 %c, ptr "owned" %a) {
entry:
  br i1 %c, label %use, label %done
use:
  call void @look(ptr %a)
  br label %done
done:
  ret void
}

; CHECK-LABEL: @borrowed_input(
; CHECK: switch i32 %x, label %make [
; CHECK-NEXT: i32 0, label %entry.split
; CHECK-NEXT: i32 1, label %entry.split
; CHECK: entry.split:
; CHECK-NEXT: call void @retain(ptr %lent)
; CHECK: %p = phi ptr {{.*}}[ null, %none ]
; CHECK-NEXT: ret ptr %p
define "owned" ptr @borrowed_input(i32 %x, ptr %lent) {
entry:
  switch i32 %x, label %make [ i32 0, label %join
                               i32 1, label %join
                               i32 2, label %none ]
make:
  %a = call ptr @new()
  br label %join
none:
  br label %join
join:
  %p = phi ptr [ %lent, %entry ], [ %lent, %entry ], [ %a, %make ], [ undef, %none ]
  ret ptr %p
}

; CHECK-LABEL: @only_released(
; CHECK: %a = call
; CHECK-NEXT: call void @release(ptr %a)
; CHECK: join:
; CHECK-NEXT: ret void
define void @only_released(i1 %c, ptr %lent) {
entry:
  br i1 %c, label %make, label %join
make:
  %a = call ptr @new()
  br label %join
join:
  %p = phi ptr [ %lent, %entry ], [ %a, %make ]
  ret void
}

; CHECK-LABEL: @walks_a_list(
; CHECK: br i1 %end, label %done, label %loop.split{{$}}
; CHECK: loop.split:
; CHECK-NEXT: call void @retain(ptr %next)
; CHECK-NEXT: call void @release(ptr %node)
; CHECK-NEXT: br label %loop, !llvm.loop
; CHECK: done:
; CHECK-NEXT: call void @release(ptr %node)
define void @walks_a_list(ptr "owned" %head) {
entry:
  br label %loop
loop:
  %node = phi ptr [ %head, %entry ], [ %next, %loop ]
  %next = load ptr, ptr %node
  %end = icmp eq ptr %next, null
  br i1 %end, label %done, label %loop, !llvm.loop !0
done:
  ret void
}

; CHECK-LABEL: @walks_one_object(
; CHECK-NOT: holder
; CHECK: done:
; CHECK-NEXT: call void @release(ptr %text)
define void @walks_one_object(ptr "owned" %text) {
entry:
  %first = getelementptr i8, ptr %text, i64 16
  br label %loop
loop:
  %at = phi ptr [ %first, %entry ], [ %next, %loop ]
  call void @look(ptr %at)
  %next = getelementptr i8, ptr %at, i64 1
  %end = call i1 @test()
  br i1 %end, label %done, label %loop
done:
  ret void
}

; CHECK-LABEL: @points_into_either(
; CHECK: left:
; CHECK-NEXT: call void @release(ptr %b)
; CHECK: right:
; CHECK-NEXT: call void @release(ptr %a)
; CHECK: %p.holder = phi ptr [ %a, %left ], [ %b, %right ]
; CHECK: @look(ptr %p)
; CHECK-NEXT: call void @release(ptr %p.holder)
define void @points_into_either(i1 %c, ptr "owned" %a, ptr "owned" %b) {
  br i1 %c, label %left, label %right
left:
  %x = getelementptr i8, ptr %a, i64 8
  br label %join
right:
  %y = getelementptr i8, ptr %b, i64 8
  br label %join
join:
  %p = phi ptr [ %x, %left ], [ %y, %right ]
  call void @look(ptr %p)
  ret void
}

; CHECK-LABEL: @undef_from_afar(
; CHECK: %early = phi ptr [ %lent, %set ], [ null, %entry ]
; CHECK: call void @retain(ptr %early)
define "owned" ptr @undef_from_afar(i1 %c, ptr %lent) {
entry:
  br i1 %c, label %set, label %join
set:
  br label %join
join:
  %early = phi ptr [ %lent, %set ], [ undef, %entry ]
  ret ptr %early
}

; CHECK-LABEL: @pointer_loaded_as_a_number(
; CHECK: @look(ptr %child)
; CHECK-NEXT: call void @release(ptr %a)
define void @pointer_loaded_as_a_number(ptr "owned" %a) {
  %bits = load atomic i64, ptr %a acquire, align 8
  %child = inttoptr i64 %bits to ptr
  call void @look(ptr %child)
  ret void
}

; CHECK-LABEL: @used_only_by_dead_code(
; CHECK-NEXT: entry:
; CHECK-NEXT: call void @release(ptr %a)
define "owned" ptr @used_only_by_dead_code(ptr "owned" %a) {
entry:
  br label %next
next:
  %p = phi ptr [ %a, %entry ]
  %b = call ptr @new()
  br label %join
dead:
  br label %join
join:
  %q = phi ptr [ %b, %next ], [ %p, %dead ]
  ret ptr %q
}

; An indirect branch needs no split where all edges into a block agree.
; CHECK-LABEL: @indirect(
; CHECK: @look(ptr %a)
; CHECK-NEXT: call void @release(ptr %a)
; CHECK: skip:
; CHECK-NEXT: call void @release(ptr %a)
define void @indirect(ptr %to, ptr "owned" %a) {
  indirectbr ptr %to, [label %use, label %skip]
use:
  call void @look(ptr %a)
  ret void
skip:
  ret void
}

!0 = distinct !{!0}
