; RUN: %opt -passes='place-releases-rs<retain=retain;release=release>' -S %s -pass-remarks=. \
; RUN:   -pass-remarks-missed=. 2> %t | FileCheck %s --implicit-check-not='call void @re'
; RUN: FileCheck %s --check-prefix=REMARK < %t

declare "owned" ptr @new()
declare void @take(ptr "owned")
declare void @look(ptr) nounwind
declare void @may_throw()
declare i32 @personality(...)
@type = external global i8

; What a callee takes is its to release. A slot stays in the entry block.
; REMARK: placed 0 retains and 3 releases, and gave 2 calls a cleanup
; CHECK-LABEL: @plain_calls(
; CHECK-NEXT: entry:
; CHECK-NEXT: %slot = alloca
; CHECK-NEXT: invoke void @may_throw()
; CHECK-NEXT: unwind label %entry.split
; CHECK: entry.split:
; CHECK-NEXT: landingpad
; CHECK-NEXT: cleanup
; CHECK-NEXT: call void @release(ptr %b)
; CHECK: invoke void @take(ptr %b)
; CHECK: @look(ptr %a)
; CHECK-NEXT: call void @release(ptr %a)
; CHECK-NEXT: call void @may_throw()
; CHECK: cleanup:
; CHECK-NEXT: phi { ptr, i32 }
; CHECK-NEXT: call void @release(ptr %a)
; CHECK-NEXT: resume
define void @plain_calls(ptr "owned" %a, ptr "owned" %b) personality ptr @personality {
entry:
  call void @may_throw()
  %slot = alloca i32
  call void @take(ptr %b)
  call void @look(ptr %a)
  call void @may_throw()
  ret void
}

; An exception of another type would pass the pad by. The result exists only on the normal edge.
; REMARK: retains %lent: it is handed over, but only borrowed
; CHECK-LABEL: @invokes(
; CHECK: entry.split:
; CHECK-NEXT: call void @release(ptr %a)
; CHECK: landingpad
; CHECK-NEXT: cleanup
; CHECK-NEXT: catch ptr @type
; CHECK-NEXT: @look(ptr %a)
; CHECK-NEXT: call void @release(ptr %a)
; CHECK-NEXT: call void @retain(ptr %lent)
define "owned" ptr @invokes(ptr "owned" %a, ptr %lent) personality ptr @personality {
entry:
  %b = invoke ptr @new() to label %join unwind label %pad
pad:
  %e = landingpad { ptr, i32 } catch ptr @type
  call void @look(ptr %a)
  br label %join
join:
  %p = phi ptr [ %b, %entry ], [ %lent, %pad ]
  ret ptr %p
}

; REMARK: references leak if this call throws, as the function has no personality
; REMARK-NOT: references leak
; CHECK-LABEL: @no_personality(
; CHECK-NEXT: call void @may_throw()
define "owned" ptr @no_personality(ptr "owned" %a) {
  call void @may_throw()
  ret ptr %a
}

; CHECK-LABEL: @never_unwinds(
; CHECK-NEXT: call void @may_throw()
define "owned" ptr @never_unwinds(ptr "owned" %a) nounwind personality ptr @personality {
  call void @may_throw()
  ret ptr %a
}

; CHECK-LABEL: @oddities(
; CHECK: @llvm.localescape
; CHECK-NEXT: invoke void @may_throw()
; CHECK: landingpad { ptr, i64 }
; CHECK: call void @release(ptr %a)
define "owned" ptr @oddities(ptr "owned" %a) personality ptr @personality {
  call void @may_throw(), !tbaa !0
  %slot = alloca i32
  call void (...) @llvm.localescape(ptr %slot)
  ret ptr %a
dead:
  resume { ptr, i64 } zeroinitializer
}

!0 = !{!1, !1, i64 0}
!1 = !{!"int", !{!"root"}}
