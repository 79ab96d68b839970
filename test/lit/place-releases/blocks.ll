; Steps within a block. A second run changes nothing.
; DEFINE: %{pass} = place-releases-rs<retain=retain;release=release>
; RUN: %opt -passes='%{pass}' -S %s -o %t
; RUN: FileCheck %s --implicit-check-not='call void @re' < %t
; RUN: %opt -passes='%{pass},%{pass}' -S %s | diff %t -

declare "owned" ptr @new()
declare "owned" ptr @update(ptr "owned")
declare void @take(ptr "owned")
declare void @take_two(ptr "owned", ptr "owned")
declare void @take_and_look(ptr "owned", ptr)
declare void @look(ptr)
declare ptr @get(ptr)
declare noalias ptr @copy_text(ptr)
@constant = global i64 0

; CHECK-LABEL: @after_the_last_use(
; CHECK-NEXT: %a = call
; CHECK-NEXT: %unused = call
; CHECK-NEXT: call void @release(ptr %unused)
; CHECK-NEXT: @look(ptr %a)
; CHECK-NEXT: call void @release(ptr %a)
; CHECK-NEXT: @look(ptr null)
define void @after_the_last_use() {
  %a = call ptr @new()
  %unused = call ptr @new()
  call void @look(ptr %a)
  call void @look(ptr null)
  ret void
}

; CHECK-LABEL: @straight_moves(
define "owned" ptr @straight_moves(ptr "owned" %a) {
  %b = call ptr @update(ptr %a)
  %c = musttail call ptr @update(ptr %b)
  ret ptr %c
}

; CHECK-LABEL: @parameters(
; CHECK-NEXT: call void @release(ptr %unused)
; CHECK-NEXT: call void @retain(ptr %lent)
; CHECK-NEXT: @take(ptr %lent)
; CHECK-NEXT: @take(ptr null)
; CHECK-NEXT: @take(ptr @constant)
; CHECK-NEXT: call void @retain(ptr %lent)
; CHECK-NEXT: ret ptr %lent
define "owned" ptr @parameters(ptr "owned" %unused, ptr %lent) {
  call void @take(ptr %lent)
  call void @take(ptr null)
  call void @take(ptr @constant)
  ret ptr %lent
}

; CHECK-LABEL: @twice_in_one_call(
; CHECK-NEXT: call void @retain(ptr %a)
; CHECK-NEXT: @take_two
; CHECK-NEXT: call void @retain(ptr %b)
; CHECK-NEXT: @take_and_look
; CHECK-NEXT: call void @release(ptr %b)
define void @twice_in_one_call(ptr "owned" %a, ptr "owned" %b) {
  call void @take_two(ptr %a, ptr %a)
  call void @take_and_look(ptr %b, ptr %b)
  ret void
}

; CHECK-LABEL: @marked_at_the_site(
; CHECK-NEXT: %a = call "owned" ptr %f()
; CHECK-NEXT: call void @retain(ptr %a)
; CHECK-NEXT: call void %f(ptr "owned" %a)
; CHECK-NEXT: call void %f(ptr "owned" %a)
; CHECK-NEXT: ret
define void @marked_at_the_site(ptr %f) {
  %a = call "owned" ptr %f()
  call void %f(ptr "owned" %a)
  call void %f(ptr "owned" %a)
  ret void
}

; CHECK-LABEL: @derived(
; CHECK: @look(ptr %child)
; CHECK-NEXT: call void @release(ptr %a)
; CHECK: @look(ptr %untagged)
; CHECK-NEXT: call void @release(ptr %b)
; CHECK: call void @retain(ptr %item)
; CHECK-NEXT: call void @release(ptr %c)
; CHECK-NEXT: @take(ptr %item)
; CHECK-NEXT: @copy_text
; CHECK-NEXT: call void @release(ptr %d)
define void @derived(ptr "owned" %a, ptr "owned" %b, ptr "owned" %c, ptr "owned" %d) {
  %field = getelementptr i8, ptr %a, i64 8
  %child = load ptr, ptr %field
  call void @look(ptr %child)
  %bits = ptrtoint ptr %b to i64
  %masked = and i64 %bits, -8
  %untagged = inttoptr i64 %masked to ptr
  call void @look(ptr %untagged)
  %item = call ptr @get(ptr %c)
  call void @take(ptr %item)
  %text = call ptr @copy_text(ptr %d)
  call void @look(ptr %text)
  ret void
}

; CHECK-LABEL: @selects(
; CHECK-NEXT: [[FROZEN:%.*]] = freeze i1 %c
; CHECK-NEXT: %moved = select i1 [[FROZEN]], ptr %a, ptr %b
; CHECK-NEXT: [[OTHER:%.*]] = select i1 [[FROZEN]], ptr %b, ptr %a
; CHECK-NEXT: call void @release(ptr [[OTHER]])
; CHECK-NEXT: %mixed = select i1 %d, ptr %moved, ptr %lent
; CHECK-NEXT: call void @retain(ptr %mixed)
; CHECK-NEXT: call void @release(ptr %moved)
; CHECK-NEXT: ret ptr %mixed
define "owned" ptr @selects(i1 %c, i1 noundef %d, ptr "owned" %a, ptr "owned" %b, ptr %lent) {
  %moved = select i1 %c, ptr %a, ptr %b
  %mixed = select i1 %d, ptr %moved, ptr %lent
  ret ptr %mixed
}

; CHECK-LABEL: @unused_select(
; CHECK: %q = getelementptr
; CHECK-NEXT: call void @release(ptr %a)
define void @unused_select(i1 %c, ptr "owned" %a) {
  %p = getelementptr i8, ptr %a, i64 8
  %q = getelementptr i8, ptr %a, i64 16
  call void @look(ptr null)
  %either = select i1 %c, ptr %p, ptr %q
  ret void
}

; CHECK-LABEL: @not_optimised(
; CHECK-NEXT: call void @release(ptr %a)
define void @not_optimised(ptr "owned" %a) noinline optnone {
  ret void
}

; CHECK-LABEL: @opted_out(
define ptr @opted_out(ptr "owned" %a) "releases-placed" {
  ret ptr %a
}

; CHECK-LABEL: define void @release(
define void @release(ptr "owned" %a) {
  ret void
}

; CHECK: declare void @retain(ptr)
