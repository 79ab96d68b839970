; A site in a loop, with values from before the loop, around it and within it.
define i64 @f(i64 %n, i64 %step, i64 %spent) {
entry:
  %table = alloca [2 x i64]
  %scratch = alloca i64
  %second = getelementptr i64, ptr %table, i64 1
  store i64 %spent, ptr %table
  store i64 %n, ptr %second
  store i64 %spent, ptr %scratch
  %bias = udiv i64 %spent, 3
  %limit = add i64 %n, 2
  br label %head
head:
  %i = phi i64 [ 0, %entry ], [ %next, %tail ]
  %sum = phi i64 [ 1, %entry ], [ %more, %tail ]
  %square = mul i64 %i, %i
  %last = load i64, ptr %scratch
  %mixed = xor i64 %sum, %last
  %now = icmp eq i64 %i, 2
  br i1 %now, label %pause, label %tail
pause:
  %bonus = udiv i64 %mixed, 7
  call void @suspend()
  br label %tail
tail:
  %extra = phi i64 [ %bonus, %pause ], [ 0, %head ]
  store i64 %square, ptr %scratch
  %a = mul i64 %mixed, %step
  %b = add i64 %a, %extra
  %more = add i64 %b, %n
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %limit
  br i1 %again, label %head, label %exit
exit:
  %kept = load i64, ptr %second
  %first = load i64, ptr %table
  %c = add i64 %kept, %first
  %d = add i64 %c, %bias
  %result = add i64 %d, %more
  ret i64 %result
}

declare void @suspend() "suspends"
