; RUN: --split-input-file %s
defne void @f() {
  ret void
}
// -----
define void @f() {
  ret void
// -----
@g = global i32 0
@g = global i32 1
// -----
@g = global ptr @h
// -----
@g = global i32 1.5
// -----
@g = global float 0.1
// -----
@g = global [2 x i8] c"abc"
// -----
@g = global { i8, i16 } { i8 0, i32 0 }
// -----
@g = global i0 0
// -----
@g = global i32 0, comdat
// -----
@g = global i32 0 @h = global i32 0
// -----
declare void @f(i8* %p)
// -----
%list = type { %list*, i32 }
// -----
%a = type { %b }
%b = type { [1 x %a] }
// -----
@g = external global %t
// -----
target datalayout = "e-p:x"
// -----
!0 = !{!1}
// -----
!0 = !{i32 1
// -----
!0 = !{}
!0 = !{}
// -----
@g = global i32 0 /* open
// -----
define i32 @f(i32 %x, ptr %p) {
  %y = ad i32 %x, 1
  ret i32 %y
}
// -----
define i32 @f(i32 %x, ptr %p) {
  ret i32 %y
}
// -----
define i32 @f(i32 %x, ptr %p) {
  %x = add i32 1, 1
  ret i32 %x
}
// -----
define i32 @f(i32 %x, ptr %p) {
  %y = add i64 %x, 1
  ret i32 0
}
// -----
define i32 @f(i32 %x, ptr %p) {
  %2 = add i32 %x, 1
  %1 = add i32 %x, 1
  ret i32 0
}
// -----
define i32 @f(i32 %x, ptr %p) {
  %y = fadd i32 %x, %x
  ret i32 0
}
// -----
define i32 @f(i32 %x, ptr %p) {
  %y = add i32 %x, 1
}
// -----
define i32 @f(i32 %x, ptr %p) {
  br label %nowhere
}
// -----
define i32 @f(i32 %x, ptr %p) {
  br label %x
}
// -----
define i32 @f(i32 %x, ptr %p) {
  ret void
}
// -----
define i32 @f(i32 %x, ptr %p) {
  %y = store i32 0, ptr %p
  ret i32 0
}
// -----
define i32 @f(i32 %x, ptr %p) {
  %y = add i32 %z, 1
  %z = add i32 %x, 1
  ret i32 %y
}
// -----
define i32 @f(i32 %x, ptr %p) {
  %y = zext i32 %x to i8
  ret i32 0
}
// -----
define i32 @f(i32 %x, ptr %p) {
  %y = load i32, ptr %p, align 3
  ret i32 0
}
// -----
define i32 @f(i32 %x, ptr %p) {
  %y = getelementptr { i8 }, ptr %p, i64 0, i32 %x
  ret i32 0
}
// -----
define i32 @f(i32 %x, ptr %p) {
  %y = extractelement i32 %x, i32 0
  ret i32 0
}
// -----
define i32 @f(i32 %x, ptr %p) {
  %y = call i32 (i8) %p(i32 %x)
  ret i32 0
}
// -----
define i32 @f(i32 %x, ptr %p) {
  ret i32 0, !dbg !7
}
// -----
define i32 @f(i32 %x, ptr %p) {
  switch i32 %x, label %a [ i32 1, label %a ]
a:
  %y = phi i32 [ 0, %0 ]
  ret i32 %y
}
// -----
define i32 @f(i32 %x, ptr %p) {
  switch i32 %x, label %a [ i32 1, label %a ]
a:
  %y = phi i32 [ 0, %0 ], [ 1, %0 ]
  ret i32 %y
}
// -----
define i32 @f(i32 %x, ptr %p) {
  br label %a
a:
  %y = phi i32 [ 0, %a ]
  ret i32 %y
}
// -----
define i32 @f(i32 %x, ptr %p) {
  switch i32 %x, label %a [ i32 1, label %a i32 1, label %a ]
a:
  ret i32 0
}
// -----
define i32 @f(i32 %x, ptr %p) {
  invoke void %p() to label %a unwind label %a
a:
  ret i32 0
}
// -----
define i32 @f(i32 %x, ptr %p) {
  store ptr blockaddress(@f, %a), ptr %p
  ret i32 0
}
// -----
declare void @f(ptr byval(i32) align 12)
// -----
define void @f() {
  call void @f() []
  ret void
}
