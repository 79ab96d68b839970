; RUN: %opt -passes='async-context-rs<closed-world>' -disable-output %s 2>&1 | FileCheck %s --match-full-lines
; RUN: %opt -passes='async-context-rs<quiet>' -S %s -o %t 2>&1 | count 0
; RUN: opt -S %s | diff %t -

%0 = type { i8, i32 }
@local = thread_local global i32 0
declare i32 @wait(i32) "suspends"
declare void @use(...)
declare i32 @personality(...)

; Neither the result, nor an argument that is not used again, nor a later value is kept.
; CHECK:      contexts of @basic: the largest takes 12 bytes
; CHECK-NEXT:   call @wait in %entry: 12 bytes
; CHECK-NEXT:     why: @wait has the attribute "suspends"
; CHECK-NEXT:     live %0: %<unnamed>, 8 bytes
; CHECK-NEXT:     live %sum: i32, 4 bytes
; CHECK-NEXT:   call @wait in %entry: 4 bytes
; CHECK-NEXT:     why: @wait has the attribute "suspends"
; CHECK-NEXT:     live %later: i32, 4 bytes
define i32 @basic(i32 %x, %0 %0) {
entry:
  %sum = add i32 %x, 1
  %got = call i32 @wait(i32 %x)
  %later = add i32 %got, %sum
  call void (...) @use(%0 %0)
  call i32 @wait(i32 0)
  ret i32 %later
dead:
  call i32 @wait(i32 %x)
  ret i32 0
}

; CHECK:      contexts of @both_edges: the largest takes 3 bytes
; CHECK-NEXT:   call @wait in %entry: 3 bytes
; CHECK-NEXT:     why: {{.*}}
; CHECK-NEXT:     live %normal: i8, 1 byte
; CHECK-NEXT:     live %thrown: i16, 2 bytes
; CHECK-NEXT: contexts of @recomputable{{.*}}
define void @both_edges(i8 %normal, i16 %thrown) personality ptr @personality {
entry:
  %got = invoke i32 @wait(i32 0) to label %next unwind label %pad
next:
  %p = phi i8 [ %normal, %entry ]
  %q = phi i32 [ %got, %entry ]
  ret void
pad:
  %l = landingpad i32 cleanup
  call void (...) @use(i16 %thrown)
  ret void
}

; CHECK-NEXT:   call @wait in %entry: at least 28 bytes
; CHECK-NEXT:     why: {{.*}}
; CHECK-NEXT:     live %x: i32, 4 bytes
; CHECK-NEXT:     live %v: <vscale x 2 x i32>, sized at run time
; CHECK-NEXT:     live %wide: i64, 8 bytes, recomputable
; CHECK-NEXT:     live %chained: i64, 8 bytes, recomputable
; CHECK-NEXT:     live %from.dead: i32, 4 bytes
; CHECK-NEXT:     live %costly: i32, 4 bytes
; CHECK-NEXT:     live %frozen: i32, 4 bytes
; CHECK-NEXT:     live %loaded: i32, 4 bytes
; CHECK-NEXT:     live %per.thread: ptr, 8 bytes
define void @recomputable(i32 %x, i32 %dead, <vscale x 2 x i32> %v) {
entry:
  %wide = zext i32 %x to i64
  %chained = mul i64 %wide, 3
  %from.dead = add i32 %x, %dead
  %costly = udiv i32 7, %x
  %frozen = freeze i32 %x
  %loaded = load i32, ptr @local
  %per.thread = getelementptr i8, ptr @local, i32 %x
  call i32 @wait(i32 0)
  call void (...) @use(i32 %x, i64 %wide, i64 %chained, i32 %from.dead, i32 %costly, i32 %frozen)
  call void (...) @use(i32 %loaded, ptr %per.thread, <vscale x 2 x i32> %v)
  ret void
}
