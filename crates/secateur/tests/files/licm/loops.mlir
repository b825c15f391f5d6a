// RUN: --loop-invariant-code-motion

func.func @levels(%lo: index, %hi: index, %step: index, %x: index, %m: memref<?xindex>) {
  scf.for %i = %lo to %hi step %step {
    scf.for %j = %lo to %hi step %step {
      %both_out = arith.muli %x, %x : index
      %one_out = arith.addi %both_out, %i : index
      %stays = arith.addi %one_out, %j : index
      %read = memref.load %m[%x] : memref<?xindex>
      memref.store %read, %m[%stays] : memref<?xindex>
    }
  }
  return
}

// A division may be undefined, and the loop may not run.
func.func @division(%n: index, %x: index, %y: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %c3 = arith.constant 3 : index
    %safe = arith.divui %x, %c3 : index
    %risky = arith.divui %x, %y : index
    "other.use"(%safe, %risky) : (index, index) -> ()
  }
  return
}

// An op with regions moves whole, if all in it may. Nothing leaves a region that is not a loop's.
func.func @regions(%c: i1, %x: i32) {
  %true = arith.constant true
  scf.while (%v = %x) : (i32) -> () {
    %whole = scf.if %true -> i32 {
      %square = arith.muli %x, %x : i32
      scf.yield %square : i32
    } else {
      scf.yield %x : i32
    }
    %varies = scf.if %c -> i32 {
      %double = arith.addi %x, %x : i32
      scf.yield %double : i32
    } else {
      scf.yield %v : i32
    }
    "other.use"(%whole, %varies) : (i32, i32) -> ()
    scf.condition(%c)
  } do {
    %next = arith.subi %x, %x : i32
    scf.yield %next : i32
  }
  return
}

// Once its dead op has left it, the inner loop needs nothing of the outer one.
func.func @loop_leaves(%lo: index, %hi: index) {
  %c1 = arith.constant 1 : index
  scf.for %i = %lo to %hi step %c1 {
    scf.for %j = %lo to %hi step %c1 {
      %unused = arith.addi %i, %i : index
    }
  }
  scf.forall (%i) in (%hi) {
    %out = arith.muli %lo, %hi : index
    "other.use"(%out) : (index) -> ()
  }
  return
}
