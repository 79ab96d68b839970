; RUN: %opt -passes=async-context-rs -disable-output %s 2>&1 | grep -v '  live' | FileCheck %s --check-prefixes=BOTH,OPEN
; RUN: %opt -passes='async-context-rs<closed-world>' -disable-output %s 2>&1 | grep -v '  live' \
; RUN:   | FileCheck %s --check-prefixes=BOTH,CLOSED
; RUN: %opt -passes='async-context-rs<closed-world;suspend=le?f;suspend=promis*>' -disable-output %s 2>&1 | FileCheck %s --check-prefix=GLOB
; RUN: %opt -passes='async-context-rs<all-calls>' -disable-output %s 2>&1 | FileCheck %s --check-prefix=ALL

declare void @wait() "suspends"
declare void @unknown()
declare void @leaf() nocallback
declare void @promised() "never-suspends"

@other_name = internal alias void (), ptr @even

; Of two chains the shorter is given, also through recursion.
; BOTH:      contexts of @even
; BOTH-NEXT:   call @odd
; BOTH-NEXT:     why: @odd calls @wait, which has the attribute "suspends"
; BOTH-NEXT: contexts of @odd
; BOTH-NEXT:   call @even
; BOTH-NEXT:     why: @even calls @odd, which calls @wait, which has the attribute "suspends"
; BOTH-NEXT:   call @wait
; BOTH-NEXT:     why:
define internal void @even() {
  call void @odd()
  ret void
}

define internal void @odd() {
  call void @other_name()
  call void @wait()
  ret void
}

; BOTH-NEXT: contexts of @marked
; BOTH-NEXT:   call @promised
; BOTH-NEXT:     why: the call has the attribute "suspends"
; BOTH-NEXT: contexts of @0
; BOTH-NEXT:   call @marked
; BOTH-NEXT:     why: @marked makes a call with the attribute "suspends"
define internal void @marked() {
  call void @promised() "suspends"
  ret void
}

define internal void @0() {
  call void @marked()
  ret void
}

; A pointer that only chooses among functions reaches only those.
; BOTH-NEXT: contexts of @choices
; BOTH-NEXT:   indirect call in %listed
; BOTH-NEXT:     why: it may call @odd, which calls @wait
define internal void @choices(i1 %c, ptr %p) {
  %harmless = select i1 %c, ptr @leaf, ptr @promised
  call void %harmless()
  br label %listed
listed:
  call void %p(), !callees !{ptr @leaf, ptr @odd}
  ret void
}

; Other modules can name @wait, but nothing takes the address of a function that suspends.
; OPEN-NEXT: contexts of @outside
; OPEN-NEXT:   indirect call
; OPEN-NEXT:     why: it may call @wait, which has
; OPEN-NEXT:   call @unknown
; OPEN-NEXT:     why: @unknown is only declared, and may call @wait, which has
; OPEN-NEXT:   call @replaceable
; OPEN-NEXT:     why: @replaceable may be replaced by code that calls @wait, which has
; OPEN-NOT: {{contexts of| in %}}
; CLOSED-NOT: {{contexts of| in %}}
define void @outside(ptr %p) {
  call void %p()
  call void @unknown()
  call void @replaceable()
  ret void
}

define weak void @replaceable() {
  ret void
}

define linkonce_odr void @same_everywhere() {
  ret void
}

define void @dead_call() {
  ret void
dead:
  call void @wait()
  ret void
}

define void @scheduler(ptr %task) "never-suspends" {
  call void %task()
  ret void
}

; GLOB:      contexts of @no_sites
; GLOB-NEXT:   call @leaf
; GLOB-NEXT:     why: @leaf matches a pattern
; GLOB-NOT:    call @promised

; ALL:             contexts of @no_sites
; ALL-COUNT-6:       call {{.*}}in %0
; ALL-NOT:           call
define void @no_sites(ptr %p) {
  call void @leaf()
  call void @promised()
  call void %p() "never-suspends"
  call void @same_everywhere()
  call void @dead_call()
  call void @scheduler(ptr %p)
  call void asm sideeffect "", ""()
  call void @llvm.trap()
  ret void
}
