; RUN: %opt -passes=inline-rs -S %s -pass-remarks=inline 2> %t | FileCheck %s --implicit-check-not=define
; RUN: FileCheck %s --check-prefix=REMARK < %t

declare void @use(i32)

define internal i32 @pick(i32 %mode, i32 %x) alwaysinline {
entry:
  %fast = icmp eq i32 %mode, 0
  br i1 %fast, label %quick, label %slow
quick:
  br label %join
slow:
  call void @use(i32 %x)
  br label %join
join:
  %step = phi i32 [ 0, %quick ], [ 1, %slow ]
  %r = add i32 %x, %step
  ret i32 %r
}

; REMARK: 'pick' inlined into 'constant'
; CHECK-LABEL: define i32 @constant(
; CHECK-NEXT: call void @use(i32 %x)
; CHECK-NEXT: %r = add i32 %x, 1
; CHECK-NEXT: ret i32 %r
define i32 @constant(i32 %x) {
  %a = call i32 @pick(i32 0, i32 %x)
  %b = call i32 @pick(i32 1, i32 %a)
  ret i32 %b
}

; CHECK-LABEL: define i32 @variable(
; CHECK: %step = phi i32 [ 1, %slow ], [ 0, %quick ]
; CHECK-NEXT: %r = add i32 %x, %step
; CHECK-NEXT: ret i32 %r
define i32 @variable(i32 %x) {
  %a = call i32 @pick(i32 %x, i32 %x)
  ret i32 %a
}

define internal void @repeat(i1 %again, ptr %f) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ 1, %head ]
  call void %f(i32 %i)
  br i1 %again, label %head, label %done
done:
  ret void
}

define internal void @body(i32 %i) alwaysinline {
  call void @use(i32 %i)
  ret void
}

; The mark is on the site, the loop runs once, and its call becomes direct.
; CHECK-LABEL: define void @made_direct(
; CHECK-NOT: br
; CHECK: call void @use(i32 0)
; CHECK-NEXT: ret void
define void @made_direct() {
  call void @repeat(i1 false, ptr @body) alwaysinline
  ret void
}

define internal i32 @last_round(i1 %again, i32 %x) alwaysinline {
entry:
  br label %head
head:
  %i = phi i32 [ %x, %entry ], [ 1, %head ]
  br i1 %again, label %head, label %done
done:
  ret i32 %i
}

define internal ptr @choose() alwaysinline {
  ret ptr @body
}

; CHECK-LABEL: define void @results(
; CHECK: call void @use(i32 %x)
; CHECK-NEXT: ret void
define void @results(i32 %x) {
  %i = call i32 @last_round(i1 false, i32 %x)
  %f = call ptr @choose()
  call void %f(i32 %i)
  ret void
}
