; RUN: --remove-dead-values
; RUN: --sccp
; RUN: --symbol-dce

$group = comdat any

@table = global [1 x { ptr }] [{ ptr } { ptr @in_table }]
@mate = linkonce_odr global i32 0, comdat($group)
@unused = internal global ptr @only_in_unused

declare void @use(i32)
declare i32 @personality(...)

define internal noundef i32 @shrinks(i32 noundef %dead, i32 returned %x) {
  call void @use(i32 %x)
  ret i32 %x
}

define void @ignores(i32 %plain, i32 noundef %promised) {
  ret void
}

define linkonce_odr i32 @replaceable(i32 %ignored) comdat($group) {
  ret i32 1
}

define internal void @in_table(i32 %ignored) {
  ret void
}

define internal void @only_in_unused() {
  ret void
}

define internal void @variadic(i32 %ignored, ...) {
  ret void
}

define internal i32 @miscalled(i32 %ignored) {
  ret i32 2
}

define internal i32 @tail_callee(i32 %ignored) {
  ret i32 3
}

define internal i32 @tail_caller(i32 %ignored) {
  %r = musttail call i32 @tail_callee(i32 %ignored)
  ret i32 %r
}

define internal void @copies(ptr byval(i32) %copy) {
  store i32 4, ptr %copy
  ret void
}

define internal i32 @throws(i32 %dead) {
  call void @use(i32 5)
  ret i32 6
}

define internal void @uncalled(i32 %x) personality ptr @personality {
  call void @use(i32 %x)
  invoke void @use(i32 7) to label %done unwind label %pad
pad:
  %exception = landingpad { ptr, i32 } cleanup
  br label %done
done:
  ret void
}

define void @main(i32 %x) personality ptr @personality {
entry:
  %a = mul i32 %x, %x
  %b = add i32 %x, %x
  %unread = call noundef i32 @shrinks(i32 noundef %a, i32 %x)
  call void @ignores(i32 %a, i32 %b)
  %one = call i32 @replaceable(i32 %b)
  call void @use(i32 %one)
  call void (i32, ...) @variadic(i32 %b, i32 %b)
  %two = call i32 @miscalled(i64 0)
  %three = call i32 @tail_caller(i32 %b)
  call void @copies(ptr byval(i32) @mate)
  %six = invoke i32 @throws(i32 %a) to label %done unwind label %pad
pad:
  %exception = landingpad { ptr, i32 } cleanup
  br label %done
done:
  %joined = phi i32 [ %six, %entry ], [ %a, %pad ]
  ret void
}
