; RUN: %opt -passes=merge-ifs-rs -S %s -o %t -pass-remarks-missed=. 2>&1 | FileCheck %s --implicit-check-not=remark
; RUN: opt -S %s | diff %t -

declare void @effect()
declare i32 @get()
declare ptr @llvm.preserve.union.access.index.p0.p0(ptr, i32)

define i32 @other_result(i1 %a, i1 %b, i32 %x, ptr %p) {
entry:
  br i1 %a, label %first, label %middle
first:
  ret i32 1
middle:
  br i1 %b, label %second, label %exit
second:
  ret i32 2
exit:
  ret i32 0
}

define i32 @other_ending(i1 %a, i1 %b, i32 %x, ptr %p) {
entry:
  br i1 %a, label %first, label %middle
first:
  call void @effect()
  ret i32 0
middle:
  br i1 %b, label %second, label %exit
second:
  call void @effect()
  br label %exit
exit:
  ret i32 0
}

define i32 @other_marker(i1 %a, i1 %b, i32 %x, ptr %p) {
entry:
  br i1 %a, label %first, label %middle
first:
  %v = tail call i32 @get()
  ret i32 %v
middle:
  br i1 %b, label %second, label %exit
second:
  %w = notail call i32 @get()
  ret i32 %w
exit:
  ret i32 0
}

define i32 @longer(i1 %a, i1 %b, i32 %x, ptr %p) {
entry:
  br i1 %a, label %first, label %middle
first:
  unreachable
middle:
  br i1 %b, label %second, label %exit
second:
  fence seq_cst
  call void @effect()
  unreachable
exit:
  ret i32 0
}

define i32 @shorter(i1 %a, i1 %b, i32 %x, ptr %p) {
entry:
  br i1 %a, label %first, label %middle
first:
  call void @effect()
  fence seq_cst
  unreachable
middle:
  br i1 %b, label %second, label %exit
second:
  call void @effect()
  unreachable
exit:
  ret i32 0
}

define i32 @other_signature(i1 %a, i1 %b, i32 %x, ptr %p) {
entry:
  br i1 %a, label %first, label %middle
first:
  call void %p(i32 1, double 2.0)
  ret i32 1
middle:
  br i1 %b, label %second, label %exit
second:
  call void (i32, ...) %p(i32 1, double 2.0)
  ret i32 1
exit:
  ret i32 0
}

define i32 @other_relocation(i1 %a, i1 %b, i32 %x, ptr %p) {
entry:
  br i1 %a, label %first, label %middle
first:
  %u = call ptr @llvm.preserve.union.access.index.p0.p0(ptr %p, i32 0), !llvm.preserve.access.index !{!"u"}
  store i32 0, ptr %u
  ret i32 1
middle:
  br i1 %b, label %second, label %exit
second:
  %v = call ptr @llvm.preserve.union.access.index.p0.p0(ptr %p, i32 0), !llvm.preserve.access.index !{!"v"}
  store i32 0, ptr %v
  ret i32 1
exit:
  ret i32 0
}

define i32 @second_has_another_way_in(i1 %a, i1 %b, i32 %x, ptr %p) {
entry:
  br i1 %a, label %first, label %middle
first:
  call void @effect()
  ret i32 1
middle:
  br i1 %b, label %second, label %exit
second:
  call void @effect()
  ret i32 1
exit:
  br label %second
}

; CHECK: remark: {{.*}} a phi tells which way was taken
define i32 @phi(i1 %a, i1 %b, i32 %x, ptr %p) {
entry:
  br i1 %a, label %first, label %middle
first:
  br label %exit
middle:
  br i1 %b, label %second, label %exit
second:
  br label %exit
exit:
  %r = phi i32 [1, %first], [0, %middle], [2, %second]
  ret i32 %r
}

; CHECK-COUNT-4: remark: {{.*}} an instruction may not be merged (call
define i32 @nomerge(i1 %a, i1 %b, i32 %x, ptr %p) {
entry:
  br i1 %a, label %first, label %middle
first:
  call void @effect() nomerge
  unreachable
middle:
  br i1 %b, label %second, label %exit
second:
  call void @effect() nomerge
  unreachable
exit:
  ret i32 0
}

define i32 @convergent(i1 %a, i1 %b, i32 %x, ptr %p) {
entry:
  br i1 %a, label %first, label %middle
first:
  call void @effect() convergent
  unreachable
middle:
  br i1 %b, label %second, label %exit
second:
  call void @effect() convergent
  unreachable
exit:
  ret i32 0
}

define i32 @returns_twice(i1 %a, i1 %b, i32 %x, ptr %p) {
entry:
  br i1 %a, label %first, label %middle
first:
  call void @effect() returns_twice
  unreachable
middle:
  br i1 %b, label %second, label %exit
second:
  call void @effect() returns_twice
  unreachable
exit:
  ret i32 0
}

define i32 @assembly(i1 %a, i1 %b, i32 %x, ptr %p) {
entry:
  br i1 %a, label %first, label %middle
first:
  call void asm sideeffect "", ""()
  unreachable
middle:
  br i1 %b, label %second, label %exit
second:
  call void asm sideeffect "", ""()
  unreachable
exit:
  ret i32 0
}
