; Loops that may not end, or that matter.
; RUN: %opt -passes=prune-cfg-rs -S %s -o %t -pass-remarks-missed=. 2>&1 | FileCheck %s
; RUN: opt -S %s | diff %t -
; CHECK-COUNT-4: stays as it may never end
; CHECK-NOT: remark

define void @steps_over_the_bound(i32 %n, ptr %p) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %head ]
  %next = add i32 %i, 2
  %more = icmp ne i32 %next, %n
  br i1 %more, label %head, label %done
done:
  ret void
}

define void @bound_may_be_the_greatest(i32 %n, ptr %p) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %head ]
  %next = add i32 %i, 1
  %more = icmp ule i32 %next, %n
  br i1 %more, label %head, label %done
done:
  ret void
}

define void @bound_moves(i32 %n, ptr %p) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %head ]
  %bound = add i32 %i, %n
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, %bound
  br i1 %more, label %head, label %done
done:
  ret void
}

define i32 @used_result(i32 %n, ptr %p) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %head ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %head, label %done
done:
  ret i32 %i
}

define void @volatile(i32 %n, ptr %p) mustprogress {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %head ]
  %seen = load volatile i32, ptr %p
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %head, label %done
done:
  ret void
}

; The counter ends the loop, but not the cycle within it.
define void @endless_cycle_inside(i32 %n, i1 %c, i1 %d) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %c, label %a, label %b
a:
  br label %b
b:
  br i1 %d, label %a, label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %head, label %done
done:
  ret void
}
