; RUN: --inline

%pair = type { i32, i32 }

declare void @use(ptr)

define internal void @by_value(ptr byval(%pair) align 16 %p) {
  call void @use(ptr %p)
  ret void
}

define internal void @scratch(i32 %n) {
  %fixed = alloca i64
  %sized = alloca i8, i32 %n
  call void @use(ptr %fixed)
  call void @use(ptr %sized)
  ret void
}

define internal void @passes_on(ptr %p) {
  musttail call void @use(ptr %p)
  ret void
}

; Fixed slots go to the entry, the other is freed in each turn, and a call that sees this frame is no tail call.
define void @loop(ptr %p, i32 %n, i1 %more) {
entry:
  %own = alloca i32
  br label %again
again:
  call void @by_value(ptr byval(%pair) align 16 %p)
  call void @scratch(i32 %n)
  call void @passes_on(ptr %own)
  br i1 %more, label %again, label %done
done:
  ret void
}
