; See before.ll.
; RUN: run %s --entry prints_the_same
@text = private constant [3 x i8] c"hi\00"
declare i32 @puts(ptr)
declare void @use(ptr)

define i4 @wrong_flag(i4 %x) {
  %y = add nsw i4 %x, 1
  ret i4 %y
}

define i1 @wrong_undef_to_poison() {
  ret i1 poison
}

define void @wrong_dead_store() {
  %a = alloca i8
  call void @use(ptr %a)
  ret void
}

define i1 @undef_is_anything() {
  ret i1 true
}

define i1 @addresses_have_any_order() {
  ret i1 false
}

define void @prints_the_same() {
  call i32 @puts(ptr @text)
  ret void
}

define void @skipped_pure_call() {
  ret void
}

define i8 @skipped_branch_on_undef() {
  ret i8 1
}

define void @skipped_broken_promise() {
  unreachable
}

define void @skipped_other_convention() {
  unreachable
}

define float @skipped_fast_phi(float %x) {
  ret float 0.0
}
