// RUN: graph %s --dot --function "a<b>&c"
// RUN: graph %s --dot --data --function "a<b>&c"
// RUN: graph %s --function small
// RUN: graph %s
// RUN: graph %s --function smal
func.func @"a<b>&c"(%n: index, %m: memref<?xi32>, %go: i1) -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %start = arith.constant {note = "</text>\\N&"} 0 : i32
  %sum:2 = scf.for %i = %zero to %n step %one iter_args(%total = %start, %squares = %start) -> (i32, i32) {
    %x = memref.load %m[%i] : memref<?xi32>
    %square = arith.muli %x, %x : i32
    %next = arith.addi %total, %x : i32
    %more = arith.addi %squares, %square : i32
    scf.yield %next, %more : i32, i32
  }
  cf.cond_br %go, ^done(%sum#0 : i32), ^done(%start : i32)
^never:
  cf.br ^done(%sum#1 : i32)
^done(%result: i32):
  return %result : i32
}

func.func @small(%m: memref<i1>) {
  %dead = memref.load %m[] {note = "</text>&"} : memref<i1>
  return
}
