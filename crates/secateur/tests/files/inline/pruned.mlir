// RUN: --inline=default-pipeline=cse

// With a pipeline that folds nothing, what is missing below was never copied.
func.func private @choose(%mode: i32, %x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %key = arith.addi %mode, %one : i32
  cf.switch %key : i32, [default: ^slow, 1: ^join(%x : i32), 2: ^join(%x : i32), 3: ^join(%one : i32)]
^slow:
  %square = arith.muli %x, %x : i32
  %small = arith.cmpi slt, %square, %mode : i32
  cf.cond_br %small, ^join(%square : i32), ^join(%x : i32)
^join(%v: i32):
  %r = arith.addi %v, %key : i32
  return %r : i32
}

func.func @edges(%x: i32) -> (i32, i32, i32) {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c7 = arith.constant 7 : i32
  %a = call @choose(%c1, %x) : (i32, i32) -> i32
  %b = call @choose(%c2, %x) : (i32, i32) -> i32
  %c = call @choose(%c7, %x) : (i32, i32) -> i32
  return %a, %b, %c : i32, i32, i32
}

func.func private @scale(%twice: i1, %n: index, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %y = scf.if %twice -> i32 {
    %d = arith.addi %x, %x : i32
    scf.yield %d : i32
  } else {
    scf.yield %x : i32
  }
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %y) -> i32 {
    %next = arith.muli %acc, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}

func.func @regions(%n: index, %x: i32) -> (i32, i32) {
  %true = arith.constant true
  %false = arith.constant false
  %c0 = arith.constant 0 : index
  %a = call @scale(%true, %c0, %x) : (i1, index, i32) -> i32
  %b = call @scale(%false, %n, %x) : (i1, index, i32) -> i32
  return %a, %b : i32, i32
}

// The loop is entered in its middle, so ^exit is met before ^top, which brings it another value.
func.func private @tangled(%top: i1, %c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %top, ^top, ^middle
^middle:
  cf.cond_br %c, ^exit(%x : i32), ^top
^top:
  cf.cond_br %c, ^exit(%y : i32), ^middle
^exit(%r: i32):
  return %r : i32
}

func.func @irreducible(%c: i1, %x: i32, %y: i32) -> (i32, i32) {
  %true = arith.constant true
  %false = arith.constant false
  %a = call @tangled(%true, %c, %x, %y) : (i1, i1, i32, i32) -> i32
  %b = call @tangled(%false, %c, %x, %y) : (i1, i1, i32, i32) -> i32
  return %a, %b : i32, i32
}
