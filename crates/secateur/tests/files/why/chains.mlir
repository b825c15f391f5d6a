func.func private @scale(%x: i32, %ignored: i32) -> i32 {
  %square = arith.muli %x, %x : i32
  return %square : i32
}
func.func private @orphan(%cell: memref<i32>, %x: i32) {
  memref.store %x, %cell[] : memref<i32>
  return
}
func.func @main(%a: i32, %n: index, %cell: memref<i32>) -> i32 {
  %input = arith.addi %a, %a : i32
  %extra = arith.subi %a, %input : i32
  %scaled = call @scale(%input, %extra) : (i32, i32) -> i32
  cf.br ^next(%scaled : i32)
^next(%v: i32):
  %c1 = arith.constant 1 : index  %c2 = arith.constant 2 : index
  scf.for %i = %c1 to %n step %c1 {
    memref.store %a, %cell[] : memref<i32>
  }
  %near = arith.xori %a, %a : i32
  %far = arith.ori %near, %v : i32
  "other.print"(%near) : (i32) -> ()
  return %far : i32
}
// RUN: why %s:10
// RUN: why %s:11
// RUN: why %s:14
// RUN: why %s:15
// RUN: why %s:15:41
// RUN: why %s:19
// RUN: why %s:13
// RUN: why %s:6
// RUN: why %s:1
// RUN: why %s:5
// RUN: why %s:9
// RUN: why %s:18
// RUN: why %s:999
// RUN: why %s
