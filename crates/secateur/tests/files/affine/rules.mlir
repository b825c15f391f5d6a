// RUN: --canonicalize --mlir-print-local-scope
func.func @compose(%a: memref<?x?xf32>, %n: index, %x: f32) {
  %c3 = arith.constant 3 : index
  affine.for %i = %c3 to affine_map<(d0) -> (d0 * 2)>(%n) {
    %0 = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%i, %n)
    %1 = affine.apply affine_map<(d0, d1)[s0] -> (d0 * s0 - d1)>(%0, %i)[%c3]
    affine.store %x, %a[%1, %0 - %i] : memref<?x?xf32>
  }
  return
}

func.func @flatten(%x: index, %s: index) -> (index, index, index, index, index) {
  %0 = affine.apply affine_map<(d0) -> (d0 mod 4 + (d0 floordiv 4) * 4)>(%x)
  %1 = affine.apply affine_map<(d0) -> (d0 - d0 mod 4)>(%x)
  %2 = affine.apply affine_map<(d0) -> ((d0 * 4 + 6) ceildiv 8)>(%x)
  %3 = affine.apply affine_map<(d0)[s0] -> ((d0 - d0 mod s0) mod s0)>(%x)[%s]
  // A division by zero stays.
  %c0 = arith.constant 0 : index
  %4 = affine.apply affine_map<()[s0] -> (1 floordiv s0)>()[%c0]
  return %0, %1, %2, %3, %4 : index, index, index, index, index
}

func.func @tiles(%a: memref<?x?xf32>, %n: index, %x: f32) {
  affine.for %i = 0 to %n step 8 {
    affine.for %j = 0 to 8 {
      affine.store %x, %a[(%i + %j) floordiv 8, (%i + %j) mod 8] : memref<?x?xf32>
    }
    // Here `%j` can reach into the next tile.
    affine.for %j = 0 to 9 {
      affine.store %x, %a[(%i + %j) floordiv 8, (%i + %j) mod 8] : memref<?x?xf32>
    }
  }
  affine.for %i = 0 to 20 step 8 {
    affine.for %j = max affine_map<(d0) -> (0, d0)>(%i) to min affine_map<(d0) -> (d0 + 8, 24, 20)>(%i) {
      affine.store %x, %a[%j, %j] : memref<?x?xf32>
    }
  }
  return
}

func.func @extremes(%a: index, %b: index) -> (index, index, index) {
  %0 = affine.min affine_map<(d0) -> (d0 + 1, 8)>(%a)
  %1 = affine.min affine_map<(d0, d1) -> (d0, d1, 4)>(%0, %b)
  %2 = affine.max affine_map<(d0, d1) -> (d0, d1)>(%0, %b)
  %3 = affine.max affine_map<(d0, d1) -> (d0 * 2, d1 * 2)>(%a, %a)
  return %1, %2, %3 : index, index, index
}

func.func @control(%n: index, %x: f32, %y: f32) -> (f32, f32, f32, f32) {
  %0 = affine.for %i = 4 to 4 iter_args(%v = %x) -> f32 {
    %s = arith.addf %v, %v : f32
    affine.yield %s : f32
  }
  %1 = affine.for %i = 0 to 4 iter_args(%v = %x) -> f32 { affine.yield %y : f32 }
  %2 = affine.for %i = 0 to %n iter_args(%v = %x) -> f32 { affine.yield %y : f32 }
  %c1 = arith.constant 1 : index
  %3 = affine.if affine_set<(d0, d1) : (d0 >= 0, d1 == 0)>(%n, %c1) -> f32 {
    affine.yield %x : f32
  } else {
    affine.yield %y : f32
  }
  return %0, %1, %2, %3 : f32, f32, f32, f32
}

func.func @digits(%x: index, %y: index, %n: index) -> (index, index, index, index, index, index, index, index) {
  %c = arith.constant -7 : index
  %0:2 = affine.delinearize_index %c into (4) : index, index
  %1:3 = affine.delinearize_index %x into (%n, 1, 4) : index, index, index
  %2 = affine.linearize_index [%1#0, %1#1, %1#2] by (%n, 1, 4) : index
  %3 = affine.apply affine_map<(d0, d1) -> (d0 * 8 + d1 * 2)>(%1#0, %1#2)
  %4 = affine.linearize_index disjoint [%x, %y] by (%n, 6) : index
  %5:3 = affine.delinearize_index %4 into (2, 3) : index, index, index
  // Without `disjoint`, `%y` may carry into `%x`.
  %6 = affine.linearize_index [%x, %y] by (6) : index
  %7:2 = affine.delinearize_index %6 into (6) : index, index
  return %0#0, %0#1, %2, %3, %5#0, %5#1, %5#2, %7#0 : index, index, index, index, index, index, index, index
}

memref.global "private" constant @table : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>
func.func @constant_global(%i: index) -> (i32, i32, i32) {
  %table = memref.get_global @table : memref<2x2xi32>
  %0 = affine.load %table[1, 0] : memref<2x2xi32>
  %1 = affine.load %table[%i, 0] : memref<2x2xi32>
  %2 = affine.load %table[2, 0] : memref<2x2xi32>
  return %0, %1, %2 : i32, i32, i32
}
