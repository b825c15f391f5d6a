; RUN: --cse
; RUN: --forward-memory

declare void @may_exit() memory(none)

; The first store is overwritten, the load is known, and the last store changes nothing.
define i32 @last_write(ptr %p, ptr %q, i32 %x, i32 %y) {
  store i32 %x, ptr %p
  store i32 %y, ptr %p
  %known = load i32, ptr %p
  %old = load i32, ptr %q
  store i32 %old, ptr %q
  ret i32 %known
}

; Nothing goes: each store may be seen, and each load has another size or follows a write that overlaps.
define i32 @seen(ptr %p, i32 %x, i32 %y) {
  store i32 %x, ptr %p
  call void @may_exit()
  store i32 %y, ptr %p
  %byte = load i8, ptr %p
  store i32 %x, ptr %p
  %inside = getelementptr i8, ptr %p, i64 3
  store i8 %byte, ptr %inside
  %r = load i32, ptr %p
  ret i32 %r
}

; Only --forward-memory looks past the write beside the cell.
define i32 @beside(ptr %p, i32 %x) {
  store i32 %x, ptr %p
  %next = getelementptr i8, ptr %p, i64 4
  store i8 0, ptr %next
  %r = load i32, ptr %p
  ret i32 %r
}
