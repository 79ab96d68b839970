; What !noundef and !nonnull leave behind.
; RUN: %check_like_stock

declare void @use(...)

; CHECK-LABEL: @undefined_load(
; CHECK-NEXT: store i1 true, ptr poison, align 1{{$}}
; CHECK-NEXT: ret i32 undef
define i32 @undefined_load() {
  %a = alloca i32
  %v = load i32, ptr %a, !noundef !{}, !range !{i32 0, i32 2}
  ret i32 %v
}

; %b's turn comes first, when it still holds a load.
; CHECK-LABEL: @undefined_only_later(
; CHECK-NEXT: ret i32 undef
define i32 @undefined_only_later() {
  %b = alloca i32
  %a = alloca i32
  %v = load i32, ptr %a
  store i32 %v, ptr %b
  %w = load i32, ptr %b, !noundef !{}
  ret i32 %w
}

; CHECK-LABEL: @assumed(
; CHECK-NEXT: %1 = icmp ne ptr null, null
; CHECK-NEXT: call void @llvm.assume(i1 %1)
; CHECK-NEXT: %2 = icmp ne ptr %p, null
; CHECK-NEXT: call void @llvm.assume(i1 %2)
; CHECK-NEXT: @use(ptr null, ptr %p, ptr %known, ptr %q)
define void @assumed(ptr %p, ptr nonnull %known, ptr %q) {
  %a = alloca ptr
  store ptr null, ptr %a
  %null = load ptr, ptr %a, !nonnull !{}, !noundef !{}
  store ptr %p, ptr %a
  %both = load ptr, ptr %a, !nonnull !{}, !noundef !{}
  store ptr %known, ptr %a
  %needless = load ptr, ptr %a, !nonnull !{}, !noundef !{}
  store ptr %q, ptr %a
  %may_be_poison = load ptr, ptr %a, !nonnull !{}
  call void (...) @use(ptr %null, ptr %both, ptr %needless, ptr %may_be_poison)
  ret void
}

; The second load is covered by the first one's assumption.
; CHECK-LABEL: @assumed_once(
; CHECK: icmp ne ptr %a.0, null
; CHECK-NOT: icmp
; CHECK: ret void
define void @assumed_once(i1 %c, ptr %p, ptr %q) {
entry:
  %a = alloca ptr
  store ptr %p, ptr %a
  br i1 %c, label %then, label %join
then:
  store ptr %q, ptr %a
  br label %join
join:
  %first = load ptr, ptr %a, !nonnull !{}, !noundef !{}
  call void (...) @use(ptr %first)
  %second = load ptr, ptr %a, !nonnull !{}, !noundef !{}
  ret void
}

; A load that feeds itself is marked on the single-store path, but not on the single-block path.
; CHECK-LABEL: @feeds_itself(
; CHECK: dead:
; CHECK-NEXT: store i1 true, ptr poison
; CHECK-NEXT: ret void
define void @feeds_itself() {
entry:
  %a = alloca i32
  %b = alloca i32
  ret void
dead:
  store i32 %v, ptr %a
  %v = load i32, ptr %a, !noundef !{}
  store i32 0, ptr %b
  store i32 %w, ptr %b
  %w = load i32, ptr %b, !noundef !{}
  ret void
}

; CHECK: declare void @llvm.assume(
