// RUN: run %s --entry numbers -7 255 0.1 true
// RUN: run %s --entry numbers 0x7fffffff poison -- -inf 0
// RUN: run %s --entry wide 170141183460469231731687303715884105727
// RUN: run %s --entry lanes [1,127,3] [[1.5,2],[3,4]]
// RUN: run %s --entry lanes 5 1x3:seed=2
// RUN: run %s --entry shift [1,2,3,4] 4:0
// RUN: run %s --entry shift [1,2,3,4] arg0
// RUN: run %s --entry outside 3
// RUN: run %s --entry outside 3 --externals 1
// RUN: run %s
// RUN: run %s --entry number
// RUN: run %s --entry wide
// RUN: run %s --entry numbers 1 256 0 0
// RUN: run %s --entry lanes [1,2] 1x1:0
// RUN: run %s --entry lanes 0 [[1],[2,3]]

func.func @numbers(%a: i32, %b: i8, %x: f32, %c: i1) -> (i32, i8, f32, f64, i1) {
  %sum = arith.addi %a, %a overflow<nsw> : i32
  %wide = arith.extf %x : f32 to f64
  return %sum, %b, %x, %wide, %c : i32, i8, f32, f64, i1
}

func.func @wide(%a: i128) -> i128 {
  %cell = memref.alloca() : memref<i128>
  %one = arith.constant 1 : i128
  memref.store %a, %cell[] : memref<i128>
  %old = memref.atomic_rmw addi %one, %cell[] : (i128, memref<i128>) -> i128
  %new = memref.load %cell[] : memref<i128>
  return %new : i128
}

// Poison stays in its lane.
func.func @lanes(%v: vector<3xi8>, %t: tensor<?x?xf32>) -> (vector<3xi8>, tensor<?x?xf32>) {
  %k = arith.constant dense<[10, 1, -4]> : vector<3xi8>
  %sum = arith.addi %v, %k overflow<nsw> : vector<3xi8>
  %square = arith.mulf %t, %t : tensor<?x?xf32>
  return %sum, %square : vector<3xi8>, tensor<?x?xf32>
}

func.func @shift(%from: memref<?xi32>, %to: memref<?xi32>) {
  scf.forall (%i) in (3) {
    %one = index.constant 1
    %next = index.add %i, %one
    %x = memref.load %from[%i] : memref<?xi32>
    memref.store %x, %to[%next] : memref<?xi32>
  }
  return
}

func.func private @log(i32)
func.func private @fetch(memref<2xi32>) -> i32
func.func @outside(%x: i32) -> (i32, memref<2xi32>) {
  %buffer = memref.alloc() : memref<2xi32>
  call @log(%x) : (i32) -> ()
  %y = call @fetch(%buffer) : (memref<2xi32>) -> i32
  return %y, %buffer : i32, memref<2xi32>
}
