; RUN: %opt -passes=merge-blocks-rs -pass-remarks=merge-blocks-rs -disable-output %s 2>&1 | FileCheck %s
; RUN: %opt -passes='require<postdomtree>,merge-blocks-rs' -pass-remarks-with-hotness -pass-remarks-output=- -disable-output %s \
; RUN:   | FileCheck %s --check-prefix=SAVED
; RUN: not %opt -passes='merge-blocks-rs<all>' %s 2>&1 | FileCheck %s --check-prefix=ERROR

; CHECK:     merged away 2 blocks and folded 1 phi
; CHECK-NOT: remark

; SAVED: Name: Merged
; SAVED: Hotness: 40
; SAVED: Blocks: '2'
; SAVED: Phis: '1'

; ERROR: merge-blocks-rs: unknown parameter 'all'; the pass takes none

define i32 @f(i32 %x) !prof !{!"function_entry_count", i64 40} {
  br label %a
a:
  br label %b
b:
  %p = phi i32 [ %x, %a ]
  ret i32 %p
}

define void @nothing_to_merge() {
  ret void
}
