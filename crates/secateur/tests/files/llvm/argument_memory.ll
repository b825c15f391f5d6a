; RUN: --sccp
; The number reaches the callee. The address must not: a store to @cell itself would break the promise.
@cell = global i32 0

define internal void @set(ptr %p, i32 %value) memory(argmem: write) {
  store i32 %value, ptr %p
  ret void
}

define void @main() {
  call void @set(ptr @cell, i32 3)
  ret void
}
