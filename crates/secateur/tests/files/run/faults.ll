; RUN: run %s --entry past_the_end 4
; RUN: run %s --entry past_the_end 5
; RUN: run %s --entry dangling
; RUN: run %s --entry constant
; RUN: run %s --entry promise 10
; RUN: run %s --entry assembly
@fixed = constant i8 1

define i8 @past_the_end(i64 %i) {
  %a = alloca [4 x i8]
  %p = getelementptr inbounds i8, ptr %a, i64 %i
  %v = load i8, ptr %p
  ret i8 %v
}

define internal ptr @local() {
  %a = alloca i8
  ret ptr %a
}

define i8 @dangling() {
  %p = call ptr @local()
  %v = load i8, ptr %p
  ret i8 %v
}

define void @constant() {
  store i8 2, ptr @fixed
  ret void
}

define noundef range(i8 0, 10) i8 @promise(i8 %x) {
  ret i8 %x
}

define void @assembly() {
  call void asm "nop", ""()
  ret void
}
