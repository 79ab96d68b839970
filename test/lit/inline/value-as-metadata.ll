; No copy may go on referring to a value of the original.
; RUN: %opt -passes=inline-rs,bailout-rs -S %s -o %t -pass-remarks-missed=. 2>&1 | FileCheck %s
; RUN: opt -S %s | diff %t -

; CHECK: a value as metadata
; CHECK: tied to its frame
declare void @llvm.unknown(metadata)
declare i1 @test()

define void @callee(i32 %x) alwaysinline {
entry:
  br label %head
head:
  %c = call i1 @test()
  br i1 %c, label %head, label %cold, !prof !{!"branch_weights", i32 2000, i32 1}
cold:
  call void @llvm.unknown(metadata i32 %x)
  br label %head
}

define void @caller() {
  call void @callee(i32 1)
  ret void
}
