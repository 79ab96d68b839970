; RUN: %opt -passes=inline-rs -S %s | FileCheck %s

declare void @may_throw()
declare i32 @personality(...)
@type = external global i8

define internal void @cleans_up() alwaysinline personality ptr @personality {
  call void @may_throw()
  invoke void @may_throw() to label %done unwind label %inner
inner:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
done:
  ret void
}

; CHECK-LABEL: @catches(
; CHECK: invoke void @may_throw()
; CHECK-NEXT: unwind label %outer
; CHECK: inner:
; CHECK-NEXT: landingpad
; CHECK-NEXT: cleanup
; CHECK-NEXT: catch ptr @type
; CHECK-NOT: resume
; CHECK: [[TAG:%.*]] = phi i32 [ %tag, %outer ], [ %x, %inner ]
; CHECK: ret i32 [[TAG]]
define i32 @catches(i32 %x) personality ptr @personality {
entry:
  invoke void @cleans_up() to label %done unwind label %outer
done:
  ret i32 0
outer:
  %tag = phi i32 [ %x, %entry ]
  %e = landingpad { ptr, i32 } catch ptr @type
  ret i32 %tag
}

; CHECK-LABEL: @inherits() personality ptr @personality
; CHECK-NEXT: call void @may_throw() [[NOUNWIND:#[0-9]+]]
; CHECK: attributes [[NOUNWIND]] = { nounwind }
define void @inherits() {
  call void @cleans_up() nounwind
  ret void
}
