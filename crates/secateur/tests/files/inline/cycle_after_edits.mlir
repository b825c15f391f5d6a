// RUN: --inline="default-pipeline=" --cse -O
// The indirect call becomes a new op, the last by its handle. Where the cycle is broken must not depend on that.
module {
  func.func @f0(%arg0: memref<i8>) {
    memref.alloca_scope  {
      %c0_i8 = arith.constant 0 : i8
      %0 = ub.poison : memref<?xi8>
      %c1_i32 = arith.constant 1 : i32
      %f = func.constant @f2 : (i32, i8, i8, memref<i8>, memref<?xi8>) -> (index, index)
      %1:2 = func.call_indirect %f(%c1_i32, %c0_i8, %c0_i8, %arg0, %0) : (i32, i8, i8, memref<i8>, memref<?xi8>) -> (index, index)
      func.call @f1(%c1_i32) : (i32) -> ()
    }
    return
  }
  func.func @f1(%arg0: i32) {
    %0 = ub.poison : memref<?xi8>
    %1 = ub.poison : memref<i8>
    %c0_i8 = arith.constant 0 : i8
    %2:2 = call @f2(%arg0, %c0_i8, %c0_i8, %1, %0) : (i32, i8, i8, memref<i8>, memref<?xi8>) -> (index, index)
    cf.br ^bb1
  ^bb1:  // pred: ^bb0
    return
  }
  func.func private @f2(%arg0: i32, %arg1: i8, %arg2: i8, %arg3: memref<i8>, %arg4: memref<?xi8>) -> (index, index) {
    %c0_i32 = arith.constant 0 : i32
    %0 = arith.cmpi sgt, %arg0, %c0_i32 : i32
    scf.if %0 {
      func.call @f1(%arg0) : (i32) -> ()
    } else {
    }
    memref.store %arg1, %arg3[] : memref<i8>
    %c0 = arith.constant 0 : index
    return %c0, %c0 : index, index
  }
}
