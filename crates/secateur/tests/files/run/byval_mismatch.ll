; RUN: run %s
; Only the call says that the argument is a copy.
@cell = internal global i32 0

define internal void @change(ptr %p) {
  store i32 1, ptr %p
  ret void
}

define void @main() {
  call void @change(ptr byval(i32) @cell)
  ret void
}
