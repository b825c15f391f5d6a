// RUN: run %s --entry aliasing 1 arg0 -5

func.func private @emit(i32)
memref.global @counter : memref<i32> = dense<0>

func.func @rare_constant(%x: i32) -> i1 {
  %k = arith.constant 123456 : i32
  %c = arith.cmpi sle, %x, %k : i32
  return %c : i1
}

func.func @new_poison(%x: i8) -> i8 {
  %y = arith.addi %x, %x overflow<nsw> : i8
  return %y : i8
}

func.func @aliasing(%a: memref<i32>, %b: memref<i32>, %x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  memref.store %x, %a[] : memref<i32>
  memref.store %zero, %b[] : memref<i32>
  return %x : i32
}

func.func @call_order(%x: i32, %y: i32) {
  call @emit(%y) : (i32) -> ()
  call @emit(%x) : (i32) -> ()
  return
}

func.func @global(%x: i32) {
  return
}

func.func @new_division(%c: i1, %x: i4) -> i4 {
  %q = arith.divui %x, %x : i4
  %r = arith.select %c, %q, %x : i4
  return %r : i4
}

func.func @signed_zero(%x: f32) -> f32 {
  return %x : f32
}

func.func @far_from_rounding() -> f32 {
  %y = arith.constant 0.8415 : f32
  return %y : f32
}

func.func @lost_trap(%c: i1) {
  return
}

func.func @ends() {
  cf.br ^again
^again:
  cf.br ^again
}

func.func @less_poison(%x: i4) -> i4 {
  %y = arith.addi %x, %x : i4
  return %y : i4
}

func.func @rounding() -> f32 {
  %y = arith.constant 0.841471016 : f32
  return %y : f32
}

func.func @zero_without_sign(%x: f32) -> f32 {
  return %x : f32
}

func.func @address(%m: memref<i8>) -> index {
  %address = memref.extract_aligned_pointer_as_index %m : memref<i8> -> index
  return %address : index
}

func.func @opaque(%x: !d.thing) {
  return
}
