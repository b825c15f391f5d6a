// RUN: --inline --check

// Results of one type keep their places.
func.func private @swap(%a: i2, %b: i2) -> (i2, i2) {
  return %b, %a : i2, i2
}

func.func @f(%a: i2, %b: i2) -> (i2, i2) {
  %x, %y = call @swap(%a, %b) : (i2, i2) -> (i2, i2)
  return %x, %y : i2, i2
}
