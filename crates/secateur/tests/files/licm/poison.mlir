// RUN: --loop-invariant-code-motion --check

// The loop may not run, and then nothing branches on %c or counts to %m, which may be poison. They stay inside.
func.func @guarded(%n: i2, %c: i1, %m: i2, %out: memref<i2>) {
  %zero = arith.constant 0 : i2
  %one = arith.constant 1 : i2
  scf.for %i = %zero to %n step %one : i2 {
    %x = scf.if %c -> i2 {
      scf.yield %zero : i2
    } else {
      scf.yield %one : i2
    }
    %y = scf.for %j = %zero to %m step %one iter_args(%last = %zero) -> i2 : i2 {
      scf.yield %j : i2
    }
    // This one leaves: the outer loop counts to %n in any case.
    %z = scf.for %j = %zero to %n step %one iter_args(%last = %zero) -> i2 : i2 {
      scf.yield %j : i2
    }
    %xy = arith.addi %x, %y : i2
    %sum = arith.addi %xy, %z : i2
    memref.store %sum, %out[] : memref<i2>
  }
  return
}
