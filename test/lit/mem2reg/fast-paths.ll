; The single-store and single-block paths, and where they must give up.
; RUN: %check_like_stock

declare i1 @use(...)

; A load ahead of the store may take a value that is no instruction and not poison.
; CHECK-LABEL: @load_ahead_of_the_store(
; CHECK-NEXT: @use(i32 5, i32 %clean, i32 undef, i32 undef, i32 undef)
define void @load_ahead_of_the_store(i32 noundef %clean, i32 %plain) {
  %a = alloca i32
  %b = alloca i32
  %c = alloca i32
  %d = alloca i32
  %e = alloca i32
  %la = load i32, ptr %a
  %lb = load i32, ptr %b
  %lc = load i32, ptr %c
  %ld = load i32, ptr %d
  %le = load i32, ptr %e
  call i1 (...) @use(i32 %la, i32 %lb, i32 %lc, i32 %ld, i32 %le)
  %frozen = freeze i32 %plain
  store i32 5, ptr %a
  store i32 %clean, ptr %b
  store i32 %plain, ptr %c
  store i32 poison, ptr %d
  store i32 %frozen, ptr %e
  ret void
}

; %b holds a load of %a, which is a constant only if %a's turn came first.
; CHECK-LABEL: @source_first(
; CHECK-NEXT: ret i32 5
define i32 @source_first() {
  %a = alloca i32
  %b = alloca i32
  %early = load i32, ptr %b
  store i32 5, ptr %a
  %v = load i32, ptr %a
  store i32 %v, ptr %b
  ret i32 %early
}

; CHECK-LABEL: @source_last(
; CHECK-NEXT: ret i32 undef
define i32 @source_last() {
  %b = alloca i32
  %a = alloca i32
  %early = load i32, ptr %b
  store i32 5, ptr %a
  %v = load i32, ptr %a
  store i32 %v, ptr %b
  ret i32 %early
}

; CHECK-LABEL: @store_dominates_one_load(
; CHECK: @use(i32 %x)
; CHECK: %a.0 = phi i32 [ %x, %inner ], [ undef, %entry ]
define i32 @store_dominates_one_load(i1 %c, i32 %x) {
entry:
  %a = alloca i32
  br i1 %c, label %then, label %join
then:
  store i32 %x, ptr %a
  br label %inner
inner:
  %dominated = load i32, ptr %a
  call i1 (...) @use(i32 %dominated)
  br label %join
join:
  %other = load i32, ptr %a
  ret i32 %other
}

; CHECK-LABEL: @nearest_store(
; CHECK-NEXT: @use(i32 1, i32 3, i32 undef)
define void @nearest_store() {
  %a = alloca i32
  %never_stored = alloca i32
  store i32 1, ptr %a
  %first = load i32, ptr %a
  store i32 2, ptr %a
  store i32 3, ptr %a
  %second = load i32, ptr %a
  %third = load i32, ptr %never_stored
  call i1 (...) @use(i32 %first, i32 %second, i32 %third)
  ret void
}

; CHECK-LABEL: @one_block_in_a_loop(
; CHECK: %a.0 = phi i32 [ undef, %entry ], [ %y, %loop ]
; CHECK-NEXT: @use(i32 %a.0, i32 %x)
define void @one_block_in_a_loop(i32 %x, i32 %y) {
entry:
  %a = alloca i32
  br label %loop
loop:
  %previous = load i32, ptr %a
  store i32 %x, ptr %a
  %current = load i32, ptr %a
  store i32 %y, ptr %a
  call i1 (...) @use(i32 %previous, i32 %current)
  br label %loop
}
