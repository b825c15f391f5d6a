// RUN: --remove-dead-values

// %waste feeds only itself. Every edge loses the same positions, whatever it passes there.
func.func @dead_cycle(%n: i32, %seed: i32) -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^head(%seed, %one, %n : i32, i32, i32)
^head(%waste: i32, %i: i32, %unused: i32):
  %more = arith.muli %waste, %i : i32
  %next = arith.addi %i, %one : i32
  %go = arith.cmpi slt, %next, %n : i32
  cf.cond_br %go, ^head(%more, %next, %next : i32, i32, i32), ^out
^out:
  return %n : i32
}

func.func @switch(%k: i32, %a: i64, %b: i64) -> i64 {
  %junk = arith.xori %a, %b : i64
  cf.switch %k : i32, [default: ^out(%junk, %a : i64, i64), 4: ^out(%a, %b : i64, i64), 5: ^out(%b, %b : i64, i64)]
^out(%dead: i64, %live: i64):
  return %live : i64
}

// Effects go from a block that never runs, and what it must still pass is poison.
func.func @never_taken(%cell: memref<i32>, %x: i32) -> i32 {
  %no = arith.constant false
  %square = arith.muli %x, %x : i32
  cf.cond_br %no, ^cold, ^join(%x : i32)
^cold:
  memref.store %square, %cell[] : memref<i32>
  cf.br ^join(%square : i32)
^join(%r: i32):
  return %r : i32
}

// An unknown terminator may pass anything, so the argument stays.
func.func @unknown_edge(%x: i32) {
  %square = arith.muli %x, %x : i32
  "other.branch"(%x)[^known, ^join] : (i32) -> ()
^known:
  cf.br ^join(%square : i32)
^join(%ignored: i32):
  return
}

func.func @memory(%i: index) {
  %unused = memref.alloc() : memref<4xi32>
  %read = memref.load %unused[%i] : memref<4xi32>
  %written = memref.alloc() : memref<4xindex>
  memref.store %i, %written[%i] : memref<4xindex>
  return
}
