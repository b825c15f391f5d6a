// RUN: --sccp

// Two ops with the same constant are the same value, in the first run already.
func.func @f(%c: i1) -> i8 {
  %a = arith.constant 3 : i8
  %b = arith.constant 3 : i8
  %r = arith.select %c, %a, %b : i8
  return %r : i8
}
