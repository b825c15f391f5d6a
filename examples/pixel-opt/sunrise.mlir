func.func private @warm(%p: i8, %unused: i8) -> i8 {
  %r = pixel.brighten %p by 40
  return %r : i8
}

func.func @sunrise(%p: i8) -> (i8, i8) {
  %a = pixel.brighten %p by 10
  %same = pixel.brighten %p by 10
  %b = call @warm(%a, %p) : (i8, i8) -> i8
  %c = pixel.brighten %b by 0
  %twin = pixel.brighten %same by 40
  return %c, %twin : i8, i8
}
