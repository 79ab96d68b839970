; RUN: %opt -passes=inline-rs -S %s | FileCheck %s

declare void @may_throw()
declare void @report(i32)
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

define internal void @reports(i32 %n) alwaysinline personality ptr @personality {
  invoke void @may_throw() to label %done unwind label %inner
done:
  call void @report(i32 %n), !noalias.addrspace !{i32 1, i32 2}
  ret void
inner:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
}

; The site lies in its own pad, and takes a phi of that.
; CHECK-LABEL: @retries(
; CHECK: [[N:%.*]] = phi i32 [ %n, %outer ], [ %more, %inner ]
; CHECK: invoke void @report(i32 [[N]])
define void @retries() personality ptr @personality {
entry:
  invoke void @may_throw() to label %done unwind label %outer
outer:
  %n = phi i32 [ 0, %entry ], [ %more, %outer ]
  %e = landingpad { ptr, i32 } catch ptr null
  %more = add i32 %n, 1
  invoke void @reports(i32 %n) to label %done unwind label %outer
done:
  ret void
}

; CHECK-LABEL: @inherits() personality ptr @personality
; CHECK-NEXT: call void @may_throw() [[NOUNWIND:#[0-9]+]]
; CHECK: attributes [[NOUNWIND]] = { nounwind }
define void @inherits() {
  call void @cleans_up() nounwind
  ret void
}
