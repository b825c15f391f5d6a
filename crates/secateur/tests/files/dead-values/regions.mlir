// RUN: --remove-dead-values
// RUN: --remove-dead-values=canonicalize=0

// %toggle is never returned, but it steers. %waste goes.
func.func @carried(%lo: index, %n: index, %step: index, %t: i1, %x: i32) -> i32 {
  %r:3 = scf.for %i = %lo to %n step %step iter_args(%waste = %x, %toggle = %t, %sum = %x) -> (i32, i1, i32) {
    %w = arith.muli %waste, %sum : i32
    %twice = arith.addi %sum, %sum : i32
    %s = arith.select %toggle, %twice, %x : i32
    %flip = arith.xori %toggle, %t : i1
    scf.yield %w, %flip, %s : i32, i1, i32
  }
  return %r#2 : i32
}

// The second result stays because its feed also reaches a live argument. The third has no such tie.
func.func @tied_slots(%a: i32, %b: i32) -> i32 {
  %r:3 = scf.while (%junk = %a, %v = %b) : (i32, i32) -> (i32, i32, i32) {
    %go = arith.cmpi slt, %v, %a : i32
    %double = arith.addi %v, %v : i32
    %more = arith.muli %junk, %junk : i32
    scf.condition(%go) %double, %v, %more : i32, i32, i32
  } do {
  ^bb0(%unread: i32, %w: i32, %j: i32):
    %next = arith.muli %w, %b : i32
    scf.yield %j, %next : i32, i32
  }
  return %r#0 : i32
}

func.func @effects_stay(%k: index, %cell: memref<i32>, %x: i32) {
  %unused = scf.index_switch %k -> i32
  case 3 {
    memref.store %x, %cell[] : memref<i32>
    scf.yield %x : i32
  }
  default {
    %square = arith.muli %x, %x : i32
    scf.yield %square : i32
  }
  return
}

func.func @nothing_stays(%c: i1, %x: i32) {
  %r = scf.execute_region -> i32 {
    cf.cond_br %c, ^left(%x : i32), ^left(%x : i32)
  ^left(%y: i32):
    scf.yield %y : i32
  }
  return
}

// A reduction forwards nothing, so all that it takes is live.
func.func @reduction(%lo: index, %n: index, %step: index, %x: index) -> index {
  %r = scf.parallel (%i) = (%lo) to (%n) step (%step) init (%x) -> index {
    %dead = arith.muli %i, %i : index
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      %also_dead = arith.subi %a, %b : index
      %sum = arith.addi %a, %b : index
      scf.reduce.return %sum : index
    }
  }
  return %r : index
}

func.func @inside_unknown(%x: i32) {
  "other.region"() ({
  ^bb0(%unused: i32):
    %dead = arith.muli %x, %x : i32
    %live = arith.addi %x, %x : i32
    "other.yield"(%live) : (i32) -> ()
  }) : () -> ()
  return
}

func.func private @uncalled(%c: i1, %cell: memref<i32>, %x: i32) {
  %r = scf.if %c -> i32 {
    memref.store %x, %cell[] : memref<i32>
    scf.yield %x : i32
  } else {
    scf.yield %x : i32
  }
  return
}

// The rules of region ops show more to be dead, and that lets the signature shrink.
func.func private @one_trip(%x: i32, %only_for_second_trip: i32, %cell: memref<i32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %c1 step %c1 iter_args(%v = %x) -> i32 {
    memref.store %v, %cell[] : memref<i32>
    scf.yield %only_for_second_trip : i32
  }
  return
}

func.func @calls_one_trip(%x: i32, %cell: memref<i32>) {
  %square = arith.muli %x, %x : i32
  call @one_trip(%x, %square, %cell) : (i32, i32, memref<i32>) -> ()
  return
}
