; Each function has a cold edge, stays as it is, and gets a remark.
; RUN: %opt -passes=bailout-rs -pass-remarks-missed=bailout -S %s -o %t 2>&1 | FileCheck %s
; RUN: opt -S %s | diff %t -

declare i1 @test()
declare i32 @__CxxFrameHandler3(...)

; CHECK: the cold paths stay: the function is "no-bailout"
define void @opted_out() "no-bailout" {
entry:
  br label %head
head:
  %c = call i1 @test()
  br i1 %c, label %latch, label %cold, !prof !0
cold:
  br label %latch
latch:
  br i1 %c, label %head, label %done
done:
  ret void
}

; CHECK: the cold paths stay: it is variadic
define void @variadic(...) {
entry:
  br label %head
head:
  %c = call i1 @test()
  br i1 %c, label %latch, label %cold, !prof !0
cold:
  br label %latch
latch:
  br i1 %c, label %head, label %done
done:
  ret void
}

; CHECK: the cold paths stay: it is a coroutine
define void @coroutine() presplitcoroutine {
entry:
  br label %head
head:
  %c = call i1 @test()
  br i1 %c, label %latch, label %cold, !prof !0
cold:
  br label %latch
latch:
  br i1 %c, label %head, label %done
done:
  ret void
}

; CHECK: the cold paths stay: its calling convention is a special one
define tailcc void @convention() {
entry:
  br label %head
head:
  %c = call i1 @test()
  br i1 %c, label %latch, label %cold, !prof !0
cold:
  br label %latch
latch:
  br i1 %c, label %head, label %done
done:
  ret void
}

; CHECK: the cold paths stay: it handles exceptions with funclets
define void @funclets() personality ptr @__CxxFrameHandler3 {
entry:
  br label %head
head:
  %c = call i1 @test()
  br i1 %c, label %latch, label %cold, !prof !0
cold:
  br label %latch
latch:
  br i1 %c, label %head, label %done
done:
  ret void
}

; CHECK: the cold paths stay: a parameter is tied to its frame
define void @in_frame(ptr swifterror %e) {
entry:
  br label %head
head:
  %c = call i1 @test()
  br i1 %c, label %latch, label %cold, !prof !0
cold:
  br label %latch
latch:
  br i1 %c, label %head, label %done
done:
  ret void
}

; CHECK: the cold paths stay: a block's address is taken
define void @address(ptr %p) {
entry:
  store ptr blockaddress(@address, %done), ptr %p
  br label %head
head:
  %c = call i1 @test()
  br i1 %c, label %latch, label %cold, !prof !0
cold:
  br label %latch
latch:
  br i1 %c, label %head, label %done
done:
  ret void
}

; CHECK: the cold paths stay: the function has a call that returns twice
define void @twice() {
entry:
  call i1 @test() returns_twice
  br label %head
head:
  %c = call i1 @test()
  br i1 %c, label %latch, label %cold, !prof !0
cold:
  br label %latch
latch:
  br i1 %c, label %head, label %done
done:
  ret void
}

; CHECK: the cold paths stay: the function has a musttail call
define void @tail() {
entry:
  br label %head
head:
  %c = call i1 @test()
  br i1 %c, label %latch, label %cold, !prof !0
cold:
  br label %latch
latch:
  br i1 %c, label %head, label %done
done:
  musttail call void @tail()
  ret void
}

; CHECK: the cold paths stay: the function has a convergent operation
define void @convergent() {
entry:
  br label %head
head:
  %c = call i1 @test()
  br i1 %c, label %latch, label %cold, !prof !0
cold:
  call i1 @test() convergent
  br label %latch
latch:
  br i1 %c, label %head, label %done
done:
  ret void
}

; CHECK: the cold paths stay: the function has a call that may not be duplicated
define void @unique() {
entry:
  br label %head
head:
  %c = call i1 @test()
  br i1 %c, label %latch, label %cold, !prof !0
cold:
  call i1 @test() noduplicate
  br label %latch
latch:
  br i1 %c, label %head, label %done
done:
  ret void
}

; CHECK: the cold paths stay: the function has an intrinsic that is tied to its frame
define void @frame() {
entry:
  br label %head
head:
  %c = call i1 @test()
  br i1 %c, label %latch, label %cold, !prof !0
cold:
  call ptr @llvm.frameaddress.p0(i32 0)
  br label %latch
latch:
  br i1 %c, label %head, label %done
done:
  ret void
}

; CHECK: the cold paths stay: none comes back to the fast path of a loop
define void @runs_once() {
  %c = call i1 @test()
  br i1 %c, label %done, label %cold, !prof !0
cold:
  br label %done
done:
  ret void
}

; CHECK: the cold paths stay: none comes back
define void @loop_exit() {
  br label %head
head:
  %c = call i1 @test()
  br i1 %c, label %head, label %done, !prof !0
done:
  ret void
}

; CHECK: the cold paths stay: it sets up SME state
define void @sme() "aarch64_new_za" {
entry:
  br label %head
head:
  %c = call i1 @test()
  br i1 %c, label %head, label %cold, !prof !0
cold:
  br label %head
}

$grouped = comdat any
@local = internal global i8 0, comdat($grouped)
; CHECK: the cold paths stay: its comdat has a local symbol
define linkonce_odr void @grouped() comdat {
entry:
  br label %head
head:
  %c = call i1 @test()
  br i1 %c, label %head, label %cold, !prof !0
cold:
  br label %head
}

!0 = !{!"branch_weights", i32 2000, i32 1}
