// exp(x - max), the numerator of a softmax, as mlir-opt leaves it after bufferizing, unrolling and lowering.
module {
  func.func @softmax_numerator(%arg0: memref<4x6xf32>, %arg1: memref<4xf32>) -> memref<4x6xf32> {
    %alloc = memref.alloc() {alignment = 64 : i64} : memref<4x6xf32>
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %c1 = arith.constant 1 : index
    scf.for %arg2 = %c0 to %c4 step %c1 {
      %c0_0 = arith.constant 0 : index
      %c6 = arith.constant 6 : index
      %c3 = arith.constant 3 : index
      scf.for %arg3 = %c0_0 to %c6 step %c3 {
        %0 = memref.load %arg0[%arg2, %arg3] : memref<4x6xf32>
        %1 = memref.load %arg1[%arg2] : memref<4xf32>
        %2 = arith.subf %0, %1 : f32
        %3 = math.exp %2 : f32
        memref.store %3, %alloc[%arg2, %arg3] : memref<4x6xf32>
        %c1_1 = arith.constant 1 : index
        %4 = arith.addi %arg3, %c1_1 : index
        %5 = memref.load %arg0[%arg2, %4] : memref<4x6xf32>
        %6 = memref.load %arg1[%arg2] : memref<4xf32>
        %7 = arith.subf %5, %6 : f32
        %8 = math.exp %7 : f32
        memref.store %8, %alloc[%arg2, %4] : memref<4x6xf32>
        %c2 = arith.constant 2 : index
        %9 = arith.addi %arg3, %c2 : index
        %10 = memref.load %arg0[%arg2, %9] : memref<4x6xf32>
        %11 = memref.load %arg1[%arg2] : memref<4xf32>
        %12 = arith.subf %10, %11 : f32
        %13 = math.exp %12 : f32
        memref.store %13, %alloc[%arg2, %9] : memref<4x6xf32>
      }
    }
    return %alloc : memref<4x6xf32>
  }
}
