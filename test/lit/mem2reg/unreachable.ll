; Unreachable blocks.
; RUN: %check_like_stock

declare void @use(...)

; CHECK-LABEL: @single_store_reaches_dead_code(
; CHECK: dead:
; CHECK-NEXT: ret i32 %x
define i32 @single_store_reaches_dead_code(i32 %x) {
entry:
  %a = alloca i32
  br label %next
next:
  store i32 %x, ptr %a
  ret i32 0
dead:
  %v = load i32, ptr %a
  ret i32 %v
}

; CHECK-LABEL: @loads_that_feed_themselves(
; CHECK: @use(i32 poison, i32 poison)
define void @loads_that_feed_themselves() {
entry:
  %a = alloca i32
  %b = alloca i32
  ret void
dead:
  store i32 %v, ptr %a
  %v = load i32, ptr %a
  store i32 0, ptr %b
  store i32 %w, ptr %b
  %w = load i32, ptr %b
  call void (...) @use(i32 %v, i32 %w)
  ret void
}

; Dead edges come last, by block number, and do not keep a phi from folding.
; CHECK-LABEL: @dead_edges(
; CHECK: dead1:
; CHECK-NEXT: store i32 3, ptr poison
; CHECK-NEXT: %stays = load i32, ptr poison
; CHECK: join:
; CHECK-NEXT: %a.0 = phi i32 [ 2, %then ], [ 1, %entry ], [ poison, %dead1 ], [ poison, %dead1 ], [ poison, %dead2 ]
; CHECK-NEXT: @use(i32 %a.0, i32 %x)
define void @dead_edges(i1 %c, i32 %x) {
entry:
  %a = alloca i32
  %b = alloca i32
  store i32 1, ptr %a
  store i32 %x, ptr %b
  br i1 %c, label %then, label %join
then:
  store i32 2, ptr %a
  store i32 %x, ptr %b
  br label %join
dead1:
  store i32 3, ptr %a
  %stays = load i32, ptr %a
  br i1 %c, label %join, label %join
dead2:
  br label %join
join:
  %v = load i32, ptr %a
  %w = load i32, ptr %b
  call void (...) @use(i32 %v, i32 %w)
  ret void
}
