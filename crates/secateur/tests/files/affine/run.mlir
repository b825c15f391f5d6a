// RUN: run %s --entry transpose [[1,2,3],[4,5,6]]
// RUN: run %s --entry numbers -7

func.func @transpose(%a: memref<2x3xi32>) -> (memref<6xi32>, i32) {
  %b = memref.alloc() : memref<6xi32>
  affine.parallel (%i, %j) = (0, 0) to (2, min(3, 5)) {
    %v = affine.load %a[%i, %j] : memref<2x3xi32>
    affine.store %v, %b[%j * 2 + %i] : memref<6xi32>
  }
  // The elements at 3 and 5.
  %zero = arith.constant 0 : i32
  %sum = affine.for %i = 1 to 6 step 2 iter_args(%s = %zero) -> i32 {
    %next = affine.if affine_set<(d0) : (d0 - 2 >= 0)>(%i) -> i32 {
      %v = affine.load %b[%i] : memref<6xi32>
      %t = arith.addi %s, %v : i32
      affine.yield %t : i32
    } else {
      affine.yield %s : i32
    }
    affine.yield %next : i32
  }
  return %b, %sum : memref<6xi32>, i32
}

func.func @numbers(%x: index) -> (index, index, index, index, index, index) {
  %0 = affine.min affine_map<(d0) -> (d0 floordiv 2, d0 ceildiv 2)>(%x)
  %1 = affine.max affine_map<(d0) -> (d0 floordiv 2, d0 ceildiv 2)>(%x)
  %2:2 = affine.delinearize_index %x into (4) : index, index
  %3 = affine.linearize_index [%2#1, %x] by (10) : index
  %4 = affine.linearize_index disjoint [%2#1, %x] by (10) : index
  return %0, %1, %2#0, %2#1, %3, %4 : index, index, index, index, index, index
}
