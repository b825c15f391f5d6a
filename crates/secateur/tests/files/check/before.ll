; Each function named wrong_* differs in after.ll, and no other does.
; RUN: check %s after.ll
@text = private constant [4 x i8] c"hi\0A\00"
declare i32 @printf(ptr, ...)
declare i32 @pure(i32) memory(none) nounwind willreturn
declare void @use(ptr)
declare void @needs(ptr noundef nonnull)

define i4 @wrong_flag(i4 %x) {
  %y = add i4 %x, 1
  ret i4 %y
}

; Three bits are known to be zero.
define i1 @wrong_undef_to_poison() {
  %a = alloca i8
  %v = load i8, ptr %a
  %low = and i8 %v, 31
  %big = lshr i8 %low, 5
  %bit = trunc i8 %big to i1
  ret i1 %bit
}

define void @wrong_dead_store() {
  %a = alloca i8
  store i8 1, ptr %a
  call void @use(ptr %a)
  ret void
}

define i1 @undef_is_anything() {
  %a = alloca i32
  %v = load i32, ptr %a
  %c = icmp eq i32 %v, 12345
  ret i1 %c
}

define i1 @addresses_have_any_order() {
  %a = alloca i8
  %b = alloca i8
  %c = icmp ult ptr %a, %b
  ret i1 %c
}

define void @prints_the_same() {
  call i32 (ptr, ...) @printf(ptr @text)
  ret void
}

define linkonce_odr void @may_go() {
  ret void
}

define void @skipped_pure_call() {
  call i32 @pure(i32 1)
  ret void
}

define i8 @skipped_branch_on_undef() {
  br i1 undef, label %a, label %b
a:
  ret i8 1
b:
  ret i8 2
}

define void @skipped_broken_promise() {
  call void @needs(ptr null)
  ret void
}

define void @skipped_other_convention() {
  call fastcc void @prints_the_same()
  ret void
}

define float @skipped_fast_phi(float %x) {
  br label %next
next:
  %y = phi nsz float [ -0.0, %0 ]
  ret float %y
}
