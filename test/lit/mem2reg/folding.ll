; Which new phis fold.
; RUN: %check_like_stock

declare void @use(...)
declare i32 @get()

; CHECK-LABEL: @undefined_entries(
; CHECK: join:
; CHECK-NEXT: @use(i32 undef, i32 poison, <2 x i8> %v)
define void @undefined_entries(i1 %c, <2 x i8> noundef %v) {
entry:
  %mixed = alloca i32
  %poison = alloca i32
  %vector = alloca <2 x i8>
  store i32 undef, ptr %mixed
  store i32 poison, ptr %poison
  store <2 x i8> <i8 undef, i8 poison>, ptr %vector
  br i1 %c, label %then, label %join
then:
  store i32 poison, ptr %mixed
  store i32 poison, ptr %poison
  store <2 x i8> %v, ptr %vector
  br label %join
join:
  %a = load i32, ptr %mixed
  %b = load i32, ptr %poison
  %d = load <2 x i8>, ptr %vector
  call void (...) @use(i32 %a, i32 %b, <2 x i8> %d)
  ret void
}

; CHECK-LABEL: @one_value(
; CHECK: join:
; CHECK-NEXT: %too_late.0 = phi i32 [ %late, %then ], [ poison, %entry ]
; CHECK-NEXT: %maybe_poison.0 = phi i32 [ %x, %then ], [ undef, %entry ]
; CHECK-NEXT: @use(i32 %x, i32 %maybe_poison.0, i32 %tested, i32 %too_late.0)
define void @one_value(i32 %x, i32 %tested) {
entry:
  %beside_poison = alloca i32
  %maybe_poison = alloca i32
  %branched_on = alloca i32
  %too_late = alloca i32
  store i32 poison, ptr %beside_poison
  store i32 poison, ptr %too_late
  %c = icmp eq i32 %tested, 0
  br i1 %c, label %then, label %join
then:
  %late = call i32 @get()
  store i32 %x, ptr %beside_poison
  store i32 %x, ptr %maybe_poison
  store i32 %tested, ptr %branched_on
  store i32 %late, ptr %too_late
  br label %join
join:
  %a = load i32, ptr %beside_poison
  %b = load i32, ptr %maybe_poison
  %d = load i32, ptr %branched_on
  %e = load i32, ptr %too_late
  call void (...) @use(i32 %a, i32 %b, i32 %d, i32 %e)
  ret void
}

; The inner phi folds into the outer, which then has only itself and %x.
; CHECK-LABEL: @cascade(
; CHECK-NOT: phi
; CHECK: ret i32 %x
define i32 @cascade(i1 %c, i32 %x) {
entry:
  %v = alloca i32
  store i32 %x, ptr %v
  br label %outer
outer:
  br label %inner
inner:
  %same = load i32, ptr %v
  store i32 %same, ptr %v
  br i1 %c, label %inner, label %latch
latch:
  br i1 %c, label %outer, label %exit
exit:
  ret i32 %same
}

; A phi of the same block holds the next iteration's value, so it cannot stand in.
; CHECK-LABEL: @phi_of_the_same_block(
; CHECK: %previous.0 = phi i32 [ poison, %entry ], [ %i, %loop ]
define void @phi_of_the_same_block() {
entry:
  %previous = alloca i32
  store i32 poison, ptr %previous
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v = load i32, ptr %previous
  call void (...) @use(i32 %v)
  store i32 %i, ptr %previous
  %next = add i32 %i, 1
  br label %loop
}
