; RUN: %opt -passes=merge-blocks-rs -S %s -o %t && opt -S %s | diff %t -
; RUN: %if llvm-22 %{ %opt -passes=stock-merge -S %s | diff %t - %}

@address = global ptr blockaddress(@address_taken, %lower)

declare void @may_throw()
declare i32 @__CxxFrameHandler3(...)

define void @address_taken() {
  br label %lower
lower:
  ret void
}

define void @other_neighbours(i1 %c) {
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  ret void
}

define void @unreachable_predecessor() {
  br label %lower
dead:
  br label %lower
lower:
  ret void
}

define void @self_references() {
  ret void
alone:
  br label %alone
upper:
  br label %lower
lower:
  %p = phi i32 [ %p, %upper ]
  ret void
}

define void @callbr() {
  callbr void asm "", "!i"() to label %next [label %next]
next:
  ret void
}

define void @funclets() personality ptr @__CxxFrameHandler3 {
  invoke void @may_throw() to label %normal unwind label %cleanup
normal:
  ret void
cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %catch = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %catch to label %after
after:
  ret void
}

define void @convergence() convergent {
  %entry = call token @llvm.experimental.convergence.entry()
  br label %lower
lower:
  %loop = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %entry) ]
  ret void
}

define void @skipped() noinline optnone {
  br label %lower
lower:
  ret void
}
