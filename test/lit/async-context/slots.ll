; RUN: %opt -passes='async-context-rs<closed-world>' -disable-output %s 2>&1 | grep -v -e '  live' -e why: | FileCheck %s

declare void @wait(...) "suspends"
declare void @wait_on(ptr nocapture) "suspends"
declare void @keep(ptr)
declare void @look(ptr nocapture)

; CHECK-LABEL: @accesses:
; CHECK-NEXT: call @wait in %0: 20 bytes
; CHECK-NEXT:   slot %read: i32, 4 bytes
; CHECK-NEXT:   slot %patched: i64, 8 bytes
; CHECK-NEXT:   slot %copied: i32, 4 bytes
; CHECK-NEXT:   slot %lent.later: i32, 4 bytes
; CHECK-NEXT: contexts of
define void @accesses() {
  %read = alloca i32
  %overwritten = alloca i32
  %patched = alloca i64
  %cleared = alloca [4 x i32]
  %copied = alloca i32
  %unwritten = alloca i32
  %lent.before = alloca i32
  %lent.later = alloca i32
  store i32 1, ptr %read
  store i32 1, ptr %overwritten
  store i64 1, ptr %patched
  store i32 1, ptr %cleared
  store i32 1, ptr %copied
  store i32 1, ptr %lent.later
  call void @look(ptr %lent.before)
  call void (...) @wait()
  load i32, ptr %read
  store i32 2, ptr %overwritten
  load i32, ptr %overwritten
  store i32 2, ptr %patched
  load i64, ptr %patched
  call void @llvm.memset(ptr %cleared, i8 0, i64 16, i1 false)
  load i32, ptr %cleared
  call void @llvm.memmove(ptr %copied, ptr %copied, i64 4, i1 false)
  call void @keep(ptr %unwritten)
  call void @look(ptr %lent.later)
  ret void
}

; An escaped slot is needed throughout each of its later lifetimes.
; CHECK-SAME: @lifetimes:
; CHECK-NEXT: call @wait in %0: 0 bytes
; CHECK-NEXT: call @wait in %0: 4 bytes
; CHECK-NEXT:   slot %s
; CHECK-NEXT: call @wait in %0: 0 bytes
; CHECK-NEXT: call @wait in %0: 4 bytes
; CHECK-NEXT:   slot %s
define void @lifetimes() {
  %s = alloca i32
  call void @llvm.lifetime.start.p0(i64 -1, ptr %s)
  call void (...) @wait()
  call void @keep(ptr %s)
  call void (...) @wait()
  call void @llvm.lifetime.end.p0(i64 -1, ptr %s)
  call void (...) @wait()
  call void @llvm.lifetime.start.p0(i64 -1, ptr %s)
  call void (...) @wait()
  ret void
}

; CHECK-LABEL: @other_reasons:
; CHECK-NEXT: call @wait_on in %entry: at least
; CHECK-NEXT:   slot %copy: i64, 8 bytes
; CHECK-NEXT:   slot %handed.over: i8, 1 byte
; CHECK-NEXT:   slot %pointed.to: [2 x i8], 2 bytes
; CHECK-NEXT:   slot %dynamic: i8, sized at run time
; CHECK-NEXT: call @wait in %next:
; CHECK-NEXT:   slot %merged: i16, 2 bytes
; CHECK-NEXT: contexts of
define void @other_reasons(ptr byval(i64) %copy, i32 %n) {
entry:
  %handed.over = alloca i8
  %pointed.to = alloca [2 x i8]
  %merged = alloca i16
  %dynamic = alloca i8, i32 %n
  %inner = getelementptr i8, ptr %pointed.to, i32 %n
  call void @wait_on(ptr %handed.over)
  store i8 0, ptr %inner
  store i8 0, ptr %dynamic
  load i64, ptr %copy
  br label %next
next:
  %p = phi ptr [ %merged, %entry ]
  call void (...) @wait()
  ret void
}

; Written after the site and read before it, in the next iteration or the one after that.
; CHECK-SAME: @loop:
; CHECK-NEXT: call @wait in %head: 5 bytes
; CHECK-NEXT:   slot %s
define void @loop(i1 %c) {
  %s = alloca i32
  br label %head
head:
  load i32, ptr %s
  call void (...) @wait()
  br i1 %c, label %head, label %write
write:
  store i32 1, ptr %s
  br label %head
}

; Each node of the list is an object of its own, and the marker ends only the newest.
; CHECK-LABEL: @piles_up:
; CHECK-NEXT: call @wait in %head: at least 9 bytes
; CHECK-NEXT:   slot %node: ptr, sized at run time
; CHECK-NEXT: call @wait in %exit: at least 8 bytes
; CHECK-NEXT:   slot %node: ptr, sized at run time
define void @piles_up(i1 %c) {
entry:
  br label %head
head:
  %node = alloca ptr
  call void (...) @wait()
  call void @llvm.lifetime.start.p0(i64 -1, ptr %node)
  call void @keep(ptr %node)
  %address = ptrtoint ptr %node to i64
  br i1 %c, label %head, label %exit
exit:
  call void @llvm.lifetime.end.p0(i64 -1, ptr %node)
  call void (...) @wait()
  store volatile i64 %address, ptr null
  ret void
}

; CHECK-LABEL: @one_at_a_time:
; CHECK-NEXT: call @wait in %head: 13 bytes
; CHECK-NEXT:   slot %each: i32, 4 bytes
; CHECK-NEXT: call @wait in %head: 1 byte
; CHECK-NOT:    slot
define void @one_at_a_time(i1 %c) {
entry:
  br label %head
head:
  %each = alloca i32
  call void @llvm.lifetime.start.p0(i64 -1, ptr %each)
  call void @keep(ptr %each)
  call void (...) @wait()
  call void @llvm.lifetime.end.p0(i64 -1, ptr %each)
  call void (...) @wait()
  br i1 %c, label %head, label %exit
exit:
  ret void
}
