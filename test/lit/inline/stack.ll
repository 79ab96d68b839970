; RUN: %opt -passes=inline-rs -S %s | FileCheck %s

declare void @touch(ptr)
declare i32 @personality(...)

define internal void @sized(i32 %n) alwaysinline {
  %buffer = alloca i8, i32 %n
  tail call void @touch(ptr null)
  ret void
}

; CHECK-LABEL: @fixed(
; CHECK-NEXT: %buffer = alloca i8, i32 8
; CHECK-NEXT: lifetime.start
; CHECK-NEXT: {{^}}  call void @touch
; CHECK-NEXT: lifetime.end
define void @fixed() {
  call void @sized(i32 8)
  ret void
}

; CHECK-LABEL: @dynamic(
; CHECK-NEXT: [[SAVED:%.*]] = call ptr @llvm.stacksave
; CHECK: invoke void @touch
; CHECK: call void @llvm.stackrestore.p0(ptr [[SAVED]])
; CHECK: landingpad
; CHECK-NEXT: catch ptr null
; CHECK-NEXT: call void @llvm.stackrestore.p0(ptr [[SAVED]])
define void @dynamic(i32 %n) personality ptr @personality {
  invoke void @sized(i32 %n) to label %done unwind label %pad
pad:
  %e = landingpad { ptr, i32 } catch ptr null
  br label %done
done:
  ret void
}

define internal void @by_value(ptr byval(i64) align 32 %p) alwaysinline "min-legal-vector-width"="256" {
  call void @touch(ptr %p)
  ret void
}

; CHECK-LABEL: @copied(
; CHECK-SAME: [[MERGED:#[0-9]+]]
; CHECK-NEXT: [[COPY:%.*]] = alloca i64, align 32
; CHECK: call void @llvm.memcpy{{.*}}[[COPY]], ptr align 1 %original, i64 8,
; CHECK-NEXT: call void @touch(ptr [[COPY]])
define void @copied(ptr %original) "min-legal-vector-width"="128" {
  call void @by_value(ptr byval(i64) align 32 %original)
  ret void
}

define internal void @forward(ptr %p) alwaysinline {
  musttail call void @touch(ptr %p)
  ret void
}

; CHECK-LABEL: @stays_musttail(
; CHECK-NEXT: {{^}}  call void @touch
; CHECK-NEXT: musttail call void @touch
; CHECK-NEXT: ret void
; CHECK-NEXT: }
define void @stays_musttail(ptr %p) {
  call void @forward(ptr %p)
  musttail call void @forward(ptr %p)
  ret void
}

; CHECK-LABEL: @arguments_stay_put(
; CHECK: @llvm.stacksave
; CHECK-NEXT: alloca inalloca
define void @arguments_stay_put() {
  call void @forward(ptr null)
  %saved = call ptr @llvm.stacksave.p0()
  %arguments = alloca inalloca i32
  ret void
}

; CHECK: attributes [[MERGED]] = { "min-legal-vector-width"="256" }
