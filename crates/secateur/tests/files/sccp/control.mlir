// RUN: --sccp

// The arm that would change %v is reached only if %v has changed.
func.func @optimistic(%again: i1) -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^head(%one : i32)
^head(%v: i32):
  %same = arith.cmpi eq, %v, %one : i32
  cf.cond_br %same, ^latch(%v : i32), ^change
^change:
  %w = arith.addi %v, %one : i32
  cf.br ^latch(%w : i32)
^latch(%u: i32):
  cf.cond_br %again, ^head(%u : i32), ^out
^out:
  return %u : i32
}

// The counter looks constant on the first trip.
func.func @counter(%n: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  cf.br ^head(%zero : i32)
^head(%i: i32):
  %next = arith.addi %i, %one : i32
  %go = arith.cmpi slt, %i, %n : i32
  cf.cond_br %go, ^head(%next : i32), ^out
^out:
  return %next : i32
}

func.func @unknown_edge() -> i32 {
  %one = arith.constant 1 : i32
  "other.branch"()[^known, ^join] : () -> ()
^known:
  cf.br ^join(%one : i32)
^join(%v: i32):
  return %v : i32
}

func.func @regions(%c: i1, %n: index, %x: i32, %cell: memref<i32>) -> (i32, i32, i32, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %two = arith.constant 2 : i32
  %agreed = scf.if %c -> i32 {
    %four = arith.addi %two, %two : i32
    scf.yield %four : i32
  } else {
    %four = arith.muli %two, %two : i32
    scf.yield %four : i32
  }
  // The unknown value takes two trips to reach the first slot, and never reaches the third.
  %r:4 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %two, %b = %two, %k = %two, %last = %c0)
      -> (i32, i32, i32, index) {
    memref.store %k, %cell[] : memref<i32>
    scf.yield %b, %x, %k, %i : i32, i32, i32, index
  }
  return %agreed, %r#0, %r#2, %r#3 : i32, i32, i32, index
}

func.func @loop_never_entered(%x: i32) -> i32 {
  %five = arith.constant 5 : i32
  %r = scf.while (%v = %five) : (i32) -> i32 {
    %go = arith.cmpi slt, %v, %five : i32
    scf.condition(%go) %v : i32
  } do {
  ^bb0(%v: i32):
    scf.yield %x : i32
  }
  return %r : i32
}

// A constant cannot leave an unknown op, which may be isolated. Values defined from each other vary.
func.func @inside_unknown() {
  "other.graph"() ({
    %three = arith.constant 3 : i32
    %nine = arith.muli %three, %three : i32
    %a = arith.addi %b, %nine : i32
    %b = arith.muli %a, %a : i32
    "other.use"(%b) : (i32) -> ()
  }) : () -> ()
  return
}
