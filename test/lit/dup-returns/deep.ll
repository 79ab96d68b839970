; Mutual recursion ten million deep overflows the stack without the pass.
; DEFINE: %{build} = llc -disable-cgp -filetype=obj -relocation-model=pic -o %t.o && clang %t.o -o %t
; RUN: %opt -passes=dup-returns-rs %s | %{build} && sh -c 'ulimit -s 8192; exec %t'
; RUN: cat %s | %{build} && not --crash sh -c 'ulimit -s 8192; exec %t'

define i32 @is_odd(i32 %n) noinline {
entry:
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %exit, label %more
more:
  %less = sub i32 %n, 1
  %r = tail call i32 @is_even(i32 %less)
  br label %exit
exit:
  %p = phi i32 [ 0, %entry ], [ %r, %more ]
  ret i32 %p
}

define i32 @is_even(i32 %n) noinline {
entry:
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %exit, label %more
more:
  %less = sub i32 %n, 1
  %r = tail call i32 @is_odd(i32 %less)
  br label %exit
exit:
  %p = phi i32 [ 1, %entry ], [ %r, %more ]
  ret i32 %p
}

define i32 @main() {
  %r = call i32 @is_odd(i32 10000000)
  ret i32 %r
}
