// RUN: run %s 1
// RUN: run %s 2
func.func @main(%row: index) -> i32 {
  %zero = arith.constant 0 : index
  %seven = arith.constant 7 : i32
  %all = memref.alloca() : memref<4xi32>
  %two = memref.subview %all[0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1]>>
  %one = memref.subview %two[%row] [1] [1] : memref<2xi32, strided<[1]>> to memref<1xi32, strided<[1], offset: ?>>
  memref.store %seven, %one[%zero] : memref<1xi32, strided<[1], offset: ?>>
  return %seven : i32
}
