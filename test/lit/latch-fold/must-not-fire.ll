; RUN: %opt -passes=latch-fold-rs -S %s -o %t && opt -S %s | diff %t -
; RUN: %opt -passes=latch-fold-rs -pass-remarks-missed=latch-fold-rs -S %s -o %t.asked 2>&1 | FileCheck %s
; RUN: diff %t %t.asked

declare i1 @test()

; CHECK: the latch of loop 'head' stays: it holds more than increments and integer casts (udiv)
define i32 @division(i32 %x, ptr %p) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %n, %latch ]
  %c = call i1 @test()
  br i1 %c, label %latch, label %exit
latch:
  %n = udiv i32 %i, %x
  br label %head
exit:
  ret i32 0
}

; CHECK: the latch of loop 'head' stays: it holds more than increments and integer casts (load)
define i32 @load(i32 %x, ptr %p) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %n, %latch ]
  %c = call i1 @test()
  br i1 %c, label %latch, label %exit
latch:
  %n = load i32, ptr %p
  br label %head
exit:
  ret i32 0
}

; CHECK: the latch of loop 'head' stays: it holds more than increments and integer casts (mul)
define i32 @multiplication(i32 %x, ptr %p) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %n, %latch ]
  %c = call i1 @test()
  br i1 %c, label %latch, label %exit
latch:
  %n = mul i32 %i, 3
  br label %head
exit:
  ret i32 0
}

; CHECK: the latch of loop 'head' stays: it holds more than increments and integer casts (getelementptr)
define i32 @variable_offset(i32 %x, ptr %p) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %n, %latch ]
  %c = call i1 @test()
  br i1 %c, label %latch, label %exit
latch:
  %q = getelementptr i8, ptr %p, i32 %i
  %n = zext i1 %c to i32
  br label %head
exit:
  ret i32 0
}

; CHECK: the latch of loop 'head' stays: it holds more than increments and integer casts (add)
define i32 @only_constants(i32 %x, ptr %p) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %n, %latch ]
  %c = call i1 @test()
  br i1 %c, label %latch, label %exit
latch:
  %n = add i32 1, 2
  br label %head
exit:
  ret i32 0
}

; CHECK: the latch of loop 'head' stays: it holds more than increments and integer casts (phi)
define i32 @phi(i32 %x, ptr %p) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %n, %latch ]
  %c = call i1 @test()
  br i1 %c, label %latch, label %exit
latch:
  %n = phi i32 [ %i, %head ]
  br label %head
exit:
  ret i32 0
}

; CHECK: the latch of loop 'head' stays: it holds 2 increments; try latch-fold-rs<max-increments=2>
define i32 @two_increments(i32 %x, ptr %p) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %n, %latch ]
  %c = call i1 @test()
  br i1 %c, label %latch, label %exit
latch:
  %m = xor i32 %i, 5
  %n = add i32 %m, 1
  br label %head
exit:
  ret i32 0
}

; CHECK: the latch of loop 'head' stays: its address is taken
@address = global ptr blockaddress(@address_taken, %latch)
define i32 @address_taken(i32 %x, ptr %p) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %n, %latch ]
  %c = call i1 @test()
  br i1 %c, label %latch, label %exit
latch:
  %n = add i32 %i, 1
  br label %head
exit:
  ret i32 0
}

; CHECK: the latch of loop 'head' stays: it is an exit test already
define i32 @exits_already(i32 %x, ptr %p) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %n, %latch ]
  %c = call i1 @test()
  br i1 %c, label %latch, label %exit
latch:
  %n = add i32 %i, 1
  br i1 %c, label %head, label %exit
exit:
  ret i32 0
}

; CHECK: the latch of loop 'head' stays: it does not end in a plain jump
define i32 @inner_branch(i32 %x, ptr %p) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %n, %latch ]
  %c = call i1 @test()
  br i1 %c, label %latch, label %exit
latch:
  %n = add i32 %i, 1
  br i1 %c, label %head, label %latch
exit:
  ret i32 0
}

; CHECK: the latch of loop 'head' stays: the loop has several back edges
define i32 @two_back_edges(i32 %x, ptr %p) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %n, %latch ], [ 1, %head ]
  %c = call i1 @test()
  br i1 %c, label %body, label %head
body:
  br i1 %c, label %latch, label %exit
latch:
  %n = add i32 %i, 1
  br label %head
exit:
  ret i32 0
}

; CHECK: the latch of loop 'head' stays: several edges lead to it
define i32 @join(i32 %x, ptr %p) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %n, %latch ]
  %c = call i1 @test()
  br i1 %c, label %body, label %latch
body:
  br i1 %c, label %latch, label %exit
latch:
  %n = add i32 %i, 1
  br label %head
exit:
  ret i32 0
}

; CHECK: the latch of loop 'head' stays: the block above it does not end in a br that can leave the loop
define i32 @switch(i32 %x, ptr %p) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %n, %latch ]
  %c = call i1 @test()
  switch i1 %c, label %latch [ i1 true, label %exit ]
latch:
  %n = add i32 %i, 1
  br label %head
exit:
  ret i32 0
}

; CHECK: the latch of loop 'head' stays: the block above it does not end in a br that can leave the loop
define i32 @jump(i32 %x, ptr %p) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %n, %latch ]
  %c = call i1 @test()
  br i1 %c, label %body, label %exit
body:
  br label %latch
latch:
  %n = add i32 %i, 1
  br label %head
exit:
  ret i32 0
}

; CHECK: the latch of loop 'head' stays: the block above it does not end in a br that can leave the loop
define i32 @stays_inside(i32 %x, ptr %p) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %n, %latch ]
  %c = call i1 @test()
  br i1 %c, label %body, label %exit
body:
  br i1 %c, label %latch, label %body
latch:
  %n = add i32 %i, 1
  br label %head
exit:
  ret i32 0
}

; CHECK: the latch of loop 'head' stays: the loop has several exits, and what it increments is also used outside (add)
define i32 @used_outside(i32 %x, ptr %p) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %n, %latch ]
  %c = call i1 @test()
  br i1 %c, label %body, label %exit
body:
  %d = call i1 @test()
  br i1 %d, label %latch, label %exit
latch:
  %n = add i32 %i, 1
  br label %head
exit:
  ret i32 %i
}

; A cycle with two entries is no loop.
; CHECK-NOT: remark
define void @irreducible(i1 %c) {
  br i1 %c, label %a, label %b
a:
  br label %b
b:
  br i1 %c, label %back, label %exit
back:
  br label %a
exit:
  ret void
}

define void @skipped(i1 %c) noinline optnone {
  br label %head
head:
  br i1 %c, label %latch, label %exit
latch:
  br label %head
exit:
  ret void
}
