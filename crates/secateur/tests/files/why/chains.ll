@cell = internal global i32 0

define void @main(i32 %x, i1 %c) {
entry:
  %square = mul i32 %x, %x
  br i1 %c, label %other, label %join
other:
  br label %join
join:
  %live = phi i32 [ %square, %entry ], [ 0, %other ]
  %dead = phi i32 [ %square, %entry ], [ 1, %other ]
  store i32 %live, ptr @cell
  ret void
}
; RUN: why %s:1
; RUN: why %s:5
; RUN: why %s:10
; RUN: why %s:11
