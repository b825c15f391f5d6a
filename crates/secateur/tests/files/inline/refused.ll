; RUN: --inline

declare void @use(ptr)
declare i32 @setjmp(ptr) returns_twice
declare void @llvm.va_start.p0(ptr)
declare i32 @one(...)
declare i32 @other(...)

define weak void @replaceable() {
  ret void
}

define void @marked() noinline {
  ret void
}

define void @variadic(ptr %list, ...) {
  call void @llvm.va_start.p0(ptr %list)
  ret void
}

define void @jumps_back(ptr %buffer) {
  %r = call i32 @setjmp(ptr %buffer)
  ret void
}

define void @labelled(ptr %to) {
entry:
  call void @use(ptr blockaddress(@labelled, %there))
  indirectbr ptr %to, [label %there]
there:
  ret void
}

define void @wide() "target-features"="+sse2,+avx2" {
  ret void
}

define void @narrow() "target-features"="+sse2" {
  ret void
}

define void @foreign() personality ptr @other {
  ret void
}

define void @large_frame() {
  %buffer = alloca [4096 x i8]
  call void @use(ptr %buffer)
  ret void
}

; Only the call of @narrow goes.
define void @caller(ptr %p) "target-features"="+sse2,+avx" personality ptr @one {
  call void @replaceable()
  call void @marked()
  call void (ptr, ...) @variadic(ptr %p, i32 1)
  call void @jumps_back(ptr %p)
  call void @labelled(ptr %p)
  call void @wide()
  call void @narrow()
  call void @narrow(i32 1)
  call void @foreign()
  call void @large_frame()
  call void @caller(ptr %p)
  ret void
}
