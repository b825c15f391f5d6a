// RUN: -O
// RUN: -O -O

// Three copies of this are more than it and its calls, so it stays for the calls that do not fold it away.
func.func private @cube_plus(%x: i32, %y: i32) -> i32 {
  %a = arith.muli %x, %x : i32
  %b = arith.muli %a, %x : i32
  %c = arith.addi %b, %y : i32
  %d = arith.xori %c, %x : i32
  return %d : i32
}

// Each of its two calls keeps one arm, which is less in all.
func.func private @either(%c: i1, %x: i32, %y: i32) -> i32 {
  %r = scf.if %c -> i32 {
    %a = arith.muli %x, %y : i32
    %b = arith.subi %a, %x : i32
    scf.yield %b : i32
  } else {
    %a = arith.divsi %x, %y : i32
    %b = arith.ori %a, %x : i32
    scf.yield %b : i32
  }
  return %r : i32
}

// Called once, after which its buffer is a value.
func.func private @fill(%cell: memref<i32>, %x: i32, %unused: i32) {
  memref.store %x, %cell[] : memref<i32>
  return
}

func.func @main(%x: i32, %y: i32) -> (i32, i32) {
  %true = arith.constant true
  %false = arith.constant false
  %two = arith.constant 2 : i32
  %cell = memref.alloc() : memref<i32>
  %a = call @cube_plus(%x, %y) : (i32, i32) -> i32
  %b = call @cube_plus(%a, %y) : (i32, i32) -> i32
  %c = call @cube_plus(%b, %x) : (i32, i32) -> i32
  %known = call @cube_plus(%two, %two) : (i32, i32) -> i32
  %d = call @either(%true, %c, %y) : (i1, i32, i32) -> i32
  %e = call @either(%false, %d, %y) : (i1, i32, i32) -> i32
  call @fill(%cell, %e, %a) : (memref<i32>, i32, i32) -> ()
  %r = memref.load %cell[] : memref<i32>
  memref.dealloc %cell : memref<i32>
  return %r, %known : i32, i32
}
