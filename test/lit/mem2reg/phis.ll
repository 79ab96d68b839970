; Where phis go, in what order, and with what entries and flags.
; RUN: %check_like_stock

declare void @use(...)
declare i32 @personality(...)

; An unused load makes a slot live; an existing phi is never reused, and ends up last.
; CHECK-LABEL: @pruning(
; CHECK: join:
; CHECK-NEXT: %idly_read.0 = phi i32 [ 2, %then ], [ 1, %entry ]
; CHECK-NEXT: %old = phi i32 [ 2, %then ], [ 1, %entry ]
; CHECK-NEXT: ret i32 3
define i32 @pruning(i1 %c) {
entry:
  %overwritten = alloca i32
  %idly_read = alloca i32
  store i32 1, ptr %overwritten
  store i32 1, ptr %idly_read
  br i1 %c, label %then, label %join
then:
  store i32 2, ptr %overwritten
  store i32 2, ptr %idly_read
  br label %join
join:
  %old = phi i32 [ 2, %then ], [ 1, %entry ]
  store i32 3, ptr %overwritten
  %v = load i32, ptr %overwritten
  %unused = load i32, ptr %idly_read
  ret i32 %v
}

; The last slot takes the unused one's turn, and each phi goes on top.
; CHECK-LABEL: @order_of_slots(
; CHECK: %b.0 = phi
; CHECK-NEXT: %a.0 = phi
; CHECK-NEXT: %z.0 = phi
define void @order_of_slots(i32 %x) {
entry:
  %unused = alloca i32
  %a = alloca i32
  %b = alloca i32
  %z = alloca i32
  br label %loop
loop:
  %la = load i32, ptr %a
  %lb = load i32, ptr %b
  %lz = load i32, ptr %z
  store i32 %x, ptr %a
  store i32 %x, ptr %b
  store i32 %x, ptr %z
  br label %loop
}

; A repeated successor counts at its last mention, with an entry for each edge.
; CHECK-LABEL: @order_of_entries(
; CHECK: phi i32 [ 4, %d ], [ 2, %b ], [ 1, %a ], [ 3, %c ], [ 0, %entry ], [ 0, %entry ]
define i32 @order_of_entries(i32 %x) {
entry:
  %v = alloca i32
  store i32 0, ptr %v
  switch i32 %x, label %d [ i32 0, label %a  i32 1, label %join  i32 2, label %b
                            i32 3, label %a  i32 4, label %c  i32 5, label %join ]
a:
  store i32 1, ptr %v
  br label %join
b:
  store i32 2, ptr %v
  br label %join
c:
  store i32 3, ptr %v
  br label %join
d:
  store i32 4, ptr %v
  br label %join
join:
  %result = load i32, ptr %v
  ret i32 %result
}

; CHECK-LABEL: @irreducible(
; CHECK: left:
; CHECK-NEXT: %v.0 = phi i32 [ 0, %entry ], [ %v.1, %right ]
; CHECK: right:
; CHECK-NEXT: %v.1 = phi i32 [ %next, %left ], [ 0, %entry ]
define void @irreducible(i1 %c) {
entry:
  %v = alloca i32
  store i32 0, ptr %v
  br i1 %c, label %left, label %right
left:
  %old = load i32, ptr %v
  %next = add i32 %old, 1
  store i32 %next, ptr %v
  br label %right
right:
  br label %left
}

; CHECK-LABEL: @signed_zeros(
; CHECK: %mixed.0 = phi { float, double }
; CHECK-NEXT: %pair.0 = phi {{(nsz )?}}{ float, float }
; CHECK-NEXT: %nested.0 = phi nsz [1 x [1 x <2 x float>]]
; CHECK-NEXT: %scalar.0 = phi nsz double
define void @signed_zeros(double %d, [1 x [1 x <2 x float>]] %n, { float, float } %p, { float, double } %m)
    "no-signed-zeros-fp-math"="true" {
entry:
  %scalar = alloca double
  %nested = alloca [1 x [1 x <2 x float>]]
  %pair = alloca { float, float }
  %mixed = alloca { float, double }
  br label %loop
loop:
  %1 = load double, ptr %scalar
  %2 = load [1 x [1 x <2 x float>]], ptr %nested
  %3 = load { float, float }, ptr %pair
  %4 = load { float, double }, ptr %mixed
  store double %d, ptr %scalar
  store [1 x [1 x <2 x float>]] %n, ptr %nested
  store { float, float } %p, ptr %pair
  store { float, double } %m, ptr %mixed
  br label %loop
}

; CHECK-LABEL: @signed_zeros_matter(
; CHECK: = phi double
define void @signed_zeros_matter(double %d) "no-signed-zeros-fp-math"="false" {
entry:
  %scalar = alloca double
  br label %loop
loop:
  %old = load double, ptr %scalar
  store double %d, ptr %scalar
  br label %loop
}
