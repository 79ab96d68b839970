; A front end's output, with ownership marked and nothing counted, and a runtime that counts.
;
;   opt -load-pass-plugin=libssapasses.so -passes='place-releases-rs<retain=retain;release=release>' \
;     examples/releases.ll | lli

define i32 @main() {
entry:
  %first = call ptr @new(i32 0)
  br label %loop
loop:
  %last = phi ptr [ %first, %entry ], [ %next, %loop ]
  %number = load i32, ptr %last
  %more = add i32 %number, 1
  %next = call ptr @new(i32 %more)
  %again = icmp ult i32 %more, 3
  br i1 %again, label %loop, label %done
done:
  call void @show(ptr %first)
  ret i32 0
}

; An object is a number and a count.
define "owned" ptr @new(i32 %number) "releases-placed" {
  %object = call ptr @malloc(i64 8)
  %fields = insertelement <2 x i32> <i32 0, i32 1>, i32 %number, i32 0
  store <2 x i32> %fields, ptr %object, align 4
  ret ptr %object
}

define void @show(ptr %object) {
  %number = load i32, ptr %object
  call i32 (ptr, ...) @printf(ptr @shown, i32 %number)
  ret void
}

define void @retain(ptr %object) {
  %count = getelementptr i32, ptr %object, i64 1
  atomicrmw add ptr %count, i32 1 monotonic
  ret void
}

define void @release(ptr %object) {
  %count = getelementptr i32, ptr %object, i64 1
  %before = atomicrmw sub ptr %count, i32 1 acq_rel
  %was_last = icmp eq i32 %before, 1
  br i1 %was_last, label %free, label %done
free:
  %number = load i32, ptr %object
  call i32 (ptr, ...) @printf(ptr @freed, i32 %number)
  call void @free(ptr %object)
  br label %done
done:
  ret void
}

@shown = constant [9 x i8] c"show %d\0A\00"
@freed = constant [9 x i8] c"free %d\0A\00"
declare ptr @malloc(i64)
declare void @free(ptr)
declare i32 @printf(ptr, ...)
