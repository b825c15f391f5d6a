// RUN: --sccp

// Two ops with the same constant are the same value, in the first run already.
func.func @f(%c: i1) -> i8 {
  %a = arith.constant 3 : i8
  %b = arith.constant 3 : i8
  %r = arith.select %c, %a, %b : i8
  return %r : i8
}

// The last difference folds to %zero, which is not one of its operands and is only found to be constant.
func.func @distant(%x: i8) -> i8 {
  %zero = arith.subi %x, %x : i8
  %same = arith.subi %x, %zero : i8
  %r = arith.subi %x, %same : i8
  return %r : i8
}

// Here it is supposed constant at first, and then is not.
func.func @distant_changes(%x: i8, %c: i1) -> i8 {
  %zero = arith.constant 0 : i8
  cf.br ^loop(%zero : i8)
^loop(%y: i8):
  %rest = arith.subi %x, %y : i8
  %r = arith.subi %x, %rest : i8
  cf.cond_br %c, ^loop(%x : i8), ^done
^done:
  return %r : i8
}
