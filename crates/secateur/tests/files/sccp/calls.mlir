// RUN: --sccp
// RUN: --pass-pipeline=builtin.module(func.func(sccp))

func.func private @agreed(%same: i32, %differs: i32) -> (i32, i32) {
  %square = arith.muli %same, %same : i32
  return %square, %differs : i32, i32
}

func.func @public(%x: i32) -> (i32, i32) {
  %seven = arith.constant 7 : i32
  return %seven, %x : i32, i32
}

func.func private @address_taken(%x: i32) -> i32 {
  return %x : i32
}

func.func private @ends_unknown(%x: i32) -> i32 {
  "other.return"(%x) : (i32) -> ()
}

func.func private @recursive(%again: i1, %x: i32) -> i32 {
  cf.cond_br %again, ^again, ^out(%x : i32)
^again:
  %r = call @recursive(%again, %x) : (i1, i32) -> i32
  cf.br ^out(%r : i32)
^out(%y: i32):
  return %y : i32
}

func.func @main(%c: i1) {
  %two = arith.constant 2 : i32
  %three = arith.constant 3 : i32
  %no = arith.constant false
  %a:2 = call @agreed(%three, %two) : (i32, i32) -> (i32, i32)
  %b:2 = call @agreed(%three, %three) : (i32, i32) -> (i32, i32)
  scf.if %no {
    %never:2 = func.call @agreed(%two, %two) : (i32, i32) -> (i32, i32)
  }
  %p:2 = call @public(%two) : (i32) -> (i32, i32)
  %t = call @address_taken(%two) : (i32) -> i32
  %u = call @ends_unknown(%two) : (i32) -> i32
  %r = call @recursive(%c, %two) : (i1, i32) -> i32
  "other.use"(%a#0, %b#1, %p#0, %p#1, %t, %u, %r) {callback = @address_taken}
      : (i32, i32, i32, i32, i32, i32, i32) -> ()
  return
}
