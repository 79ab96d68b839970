; RUN: %opt -passes=split-callsites-rs -S %s -o %t -pass-remarks-missed=. 2>&1 | FileCheck %s
; RUN: opt -S %s | diff %t -

@global = global i8 0
declare i32 @unknown(i32, ptr)
declare void @effect()
define i32 @callee(i32 %x, ptr %p) {
  ret i32 %x
}

define void @no_body(i32 %x, ptr %p) {
  %c = icmp eq i32 %x, 3
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  call i32 @unknown(i32 %x, ptr %p)
  ret void
}

; An equal pointer may be one into another object.
define void @provenance(i32 %x, ptr %p) {
  %c = icmp eq ptr %p, inttoptr (i64 64 to ptr)
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  call i32 @callee(i32 %x, ptr %p)
  ret void
}

define void @over_budget(i32 %x, ptr %p) {
  %c = icmp eq i32 %x, 3
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  call void @effect()
  call void @effect()
  call void @effect()
  call void @effect()
  call void @effect()
  call void @effect()
  call void @effect()
  call void @effect()
  call i32 @callee(i32 %x, ptr %p)
  ret void
}

; CHECK: may not be copied (alloca)
define void @slot(i32 %x, ptr %p) {
  %c = icmp eq i32 %x, 3
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %slot = alloca i8
  call i32 @callee(i32 %x, ptr %p)
  ret void
}

; CHECK-NEXT: may not be copied (call)
define void @convergent(i32 %x, ptr %p) {
  %c = icmp eq i32 %x, 3
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  call void @effect() convergent
  call i32 @callee(i32 %x, ptr %p)
  ret void
}

; CHECK-NEXT: may not be copied (call)
define void @unique(i32 %x, ptr %p) {
  %c = icmp eq i32 %x, 3
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  call void @effect() noduplicate
  call i32 @callee(i32 %x, ptr %p)
  ret void
}

; CHECK-NEXT: may not be copied (call)
define void @token(i32 %x, ptr %p) {
  %c = icmp eq i32 %x, 3
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  call i32 @callee(i32 %x, ptr %p)
  ret void
}

; CHECK-NEXT: may not be copied (call)
define void @bundle(i32 %x, ptr %p) {
  switch i32 %x, label %join [ i32 0, label %join ]
join:
  call i32 @callee(i32 %x, ptr %p) [ "tag"() ]
  ret void
}

; The test on the back edge is about the value of the round before.
define void @earlier_round(ptr %p) {
  br label %head
head:
  %x = load volatile i32, ptr %p
  call i32 @callee(i32 %x, ptr %p)
  %c = icmp eq i32 %x, 3
  br i1 %c, label %head, label %done
done:
  ret void
}
