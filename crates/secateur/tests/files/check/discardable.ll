; RUN: %s -O --check

; A definition that every user has a copy of may go, and that is no difference.
define linkonce_odr i8 @unused(i8 %x) {
  ret i8 %x
}

; A branch on poison is undefined, so a select may take its place.
define i8 @choose(i1 %c) {
  br i1 %c, label %yes, label %done
yes:
  br label %done
done:
  %r = phi i8 [ 1, %yes ], [ 2, %0 ]
  ret i8 %r
}
