; Promoting a pointer can turn its target into a slot.
; RUN: %check_like_stock

; CHECK-LABEL: @two_levels(
; CHECK-NOT: alloca
; CHECK: %x.0 = phi i32 [ 2, %then ], [ 1, %entry ]
; CHECK-NEXT: ret i32 %x.0
define i32 @two_levels(i1 %c) {
entry:
  %x = alloca i32
  %p = alloca ptr
  %pp = alloca ptr
  store i32 1, ptr %x
  store ptr %x, ptr %p
  store ptr %p, ptr %pp
  br i1 %c, label %then, label %join
then:
  %a = load ptr, ptr %pp
  %b = load ptr, ptr %a
  store i32 2, ptr %b
  br label %join
join:
  %v = load i32, ptr %x
  ret i32 %v
}

; CHECK-LABEL: @either_target(
; CHECK: %x = alloca
; CHECK-NEXT: %y = alloca
; CHECK: %p.0 = phi ptr [ %y, %then ], [ %x, %entry ]
; CHECK-NEXT: load i32, ptr %p.0
define i32 @either_target(i1 %c) {
entry:
  %x = alloca i32
  %y = alloca i32
  %p = alloca ptr
  store ptr %x, ptr %p
  br i1 %c, label %then, label %join
then:
  store ptr %y, ptr %p
  br label %join
join:
  %a = load ptr, ptr %p
  %v = load i32, ptr %a
  ret i32 %v
}

; CHECK-LABEL: @stored_in_itself_after_a_round(
; CHECK-NEXT: %x = alloca ptr
; CHECK-NEXT: store ptr %x, ptr %x
define void @stored_in_itself_after_a_round() {
  %x = alloca ptr
  %p = alloca ptr
  store ptr %x, ptr %p
  %a = load ptr, ptr %p
  store ptr %a, ptr %a
  ret void
}
