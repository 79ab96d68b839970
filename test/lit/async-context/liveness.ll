; RUN: %opt -passes='print<liveness-rs>' -disable-output %s 2>&1 | FileCheck %s --match-full-lines

; A phi uses its operand on the edge. Unreachable code uses nothing.
; CHECK:      liveness of @loop
; CHECK-NEXT:   %entry
; CHECK-NEXT:     in: %n %start %"a b"
; CHECK-NEXT:     out: %n %start %"a b"
; CHECK-NEXT:   %head
; CHECK-NEXT:     in: %n %"a b"
; CHECK-NEXT:     out: %n %"a b" %i %1
; CHECK-NEXT:   %dead is unreachable
; CHECK-NEXT:   %3
; CHECK-NEXT:     in: %"a b" %i
; CHECK-NEXT:     out:
define i32 @loop(i32 %n, i32 %start, i32 %"a b", i32 %0) noinline optnone {
entry:
  br label %head
head:
  %i = phi i32 [ %start, %entry ], [ %1, %head ], [ %0, %dead ]
  %1 = add i32 %i, 1
  %2 = icmp eq i32 %1, %n
  br i1 %2, label %3, label %head
dead:
  br label %head
3:
  %r = add i32 %i, %"a b"
  ret i32 %r
}

; %x is used only in %a, and is live on the way into the cycle's other entry too.
; CHECK:      liveness of @irreducible
; CHECK:        %side
; CHECK-NEXT:     in: %c %x
; CHECK-NEXT:     out: %c %x
define void @irreducible(i1 %c, ptr %x) {
  br i1 %c, label %a, label %side
side:
  br label %b
a:
  store i8 0, ptr %x
  br label %b
b:
  br i1 %c, label %a, label %exit
exit:
  ret void
}
