; RUN: --inline --check
; The callee writes to its own copy, although the argument is a constant.

@pair = internal global [2 x i32] zeroinitializer

define internal void @change(ptr byval([2 x i32]) %p) {
  %second = getelementptr i32, ptr %p, i64 1
  store i32 99, ptr %second
  ret void
}

define i32 @main() {
  call void @change(ptr byval([2 x i32]) @pair)
  %kept = load i32, ptr getelementptr (i32, ptr @pair, i64 1)
  ret i32 %kept
}
