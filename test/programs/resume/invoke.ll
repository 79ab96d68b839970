; Some values are needed only if the site throws, and some only if it returns.
define i64 @f(i64 %x, i64 %y, i64 %spent) personality ptr @__gxx_personality_v0 {
entry:
  %saved = alloca i64
  store i64 %spent, ptr %saved
  %normal = udiv i64 %spent, 3
  %thrown = udiv i64 %spent, 5
  %twice = shl i64 %x, 1
  invoke void @suspend() to label %join unwind label %pad
pad:
  %exception = landingpad { ptr, i32 } catch ptr null
  %old = load i64, ptr %saved
  %both = add i64 %thrown, %old
  br label %join
join:
  %chosen = phi i64 [ %normal, %entry ], [ %both, %pad ]
  %a = mul i64 %chosen, %twice
  %b = add i64 %a, %x
  %result = xor i64 %b, %y
  ret i64 %result
}

declare void @suspend() "suspends"
declare i32 @__gxx_personality_v0(...)
