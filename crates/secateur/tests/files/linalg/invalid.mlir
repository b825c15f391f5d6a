// RUN: --split-input-file
func.func @f(%m: tensor<4x6xf32>, %v: tensor<4xf32>, %t: tensor<2x6x3xf32>, %b: memref<4xi32>, %x: f32) {
  linalg.generic {indexing_maps = [], iterator_types = ["parallel"]}
    outs(%b : memref<4xi32>) {
  ^bb0(%old: i32):
    linalg.yield %old : i32
  }
  return
}
// -----
func.func @f(%m: tensor<4x6xf32>, %v: tensor<4xf32>, %t: tensor<2x6x3xf32>, %b: memref<4xi32>, %x: f32) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "parallel"]}
    outs(%b : memref<4xi32>) {
  ^bb0(%old: i32):
    linalg.yield %old : i32
  }
  return
}
// -----
func.func @f(%m: tensor<4x6xf32>, %v: tensor<4xf32>, %t: tensor<2x6x3xf32>, %b: memref<4xi32>, %x: f32) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["sideways"]}
    outs(%b : memref<4xi32>) {
  ^bb0(%old: i32):
    linalg.yield %old : i32
  }
  return
}
// -----
func.func @f(%m: tensor<4x6xf32>, %v: tensor<4xf32>, %t: tensor<2x6x3xf32>, %b: memref<4xi32>, %x: f32) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
    outs(%b : memref<4xi32>) {
  ^bb0(%old: i32, %more: i32):
    linalg.yield %old : i32
  }
  return
}
// -----
func.func @f(%m: tensor<4x6xf32>, %v: tensor<4xf32>, %t: tensor<2x6x3xf32>, %b: memref<4xi32>, %x: f32) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
    outs(%b : memref<4xi32>) {
  ^bb0(%old: i32):
    linalg.yield
  }
  return
}
// -----
func.func @f(%m: tensor<4x6xf32>, %v: tensor<4xf32>, %t: tensor<2x6x3xf32>, %b: memref<4xi32>, %x: f32) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
    outs(%b : memref<4xi32>) {
  ^bb0(%old: i32):
    %j = linalg.index 1 : index
    linalg.yield %old : i32
  }
  return
}
// -----
func.func @f(%m: tensor<4x6xf32>, %v: tensor<4xf32>, %t: tensor<2x6x3xf32>, %b: memref<4xi32>, %x: f32) {
  %i = linalg.index 0 : index
  return
}
// -----
func.func @f(%m: tensor<4x6xf32>, %v: tensor<4xf32>, %t: tensor<2x6x3xf32>, %b: memref<4xi32>, %x: f32) {
  %0 = linalg.matvec ins(%m, %v : tensor<4x6xf32>, tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @f(%m: tensor<4x6xf32>, %v: tensor<4xf32>, %t: tensor<2x6x3xf32>, %b: memref<4xi32>, %x: f32) {
  %0 = linalg.conv_1d ins(%v, %v : tensor<4xf32>, tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @f(%m: tensor<4x6xf32>, %v: tensor<4xf32>, %t: tensor<2x6x3xf32>, %b: memref<4xi32>, %x: f32) {
  %0 = linalg.conv_1d_nwc_wcf {strides = dense<1> : vector<2xi64>}
    ins(%t, %t : tensor<2x6x3xf32>, tensor<2x6x3xf32>) outs(%t : tensor<2x6x3xf32>) -> tensor<2x6x3xf32>
  return
}
// -----
func.func @f(%m: tensor<4x6xf32>, %v: tensor<4xf32>, %t: tensor<2x6x3xf32>, %b: memref<4xi32>, %x: f32) {
  linalg.add ins(%b : memref<4xi32>) outs(%b : memref<4xi32>)
  return
}
// -----
func.func @f(%m: tensor<4x6xf32>, %v: tensor<4xf32>, %t: tensor<2x6x3xf32>, %b: memref<4xi32>, %x: f32) {
  linalg.exp ins(%b : memref<4xi32>) outs(%b : memref<4xi32>)
  return
}
// -----
func.func @f(%m: tensor<4x6xf32>, %v: tensor<4xf32>, %t: tensor<2x6x3xf32>, %b: memref<4xi32>, %x: f32) {
  linalg.copy ins(%v : tensor<4xf32>) outs(%b : memref<4xi32>)
  return
}
// -----
func.func @f(%m: tensor<4x6xf32>, %v: tensor<4xf32>, %t: tensor<2x6x3xf32>, %b: memref<4xi32>, %x: f32) {
  linalg.fill ins(%x : f32) outs(%v : tensor<4xf32>)
  return
}
// -----
func.func @f(%m: tensor<4x6xf32>, %v: tensor<4xf32>, %t: tensor<2x6x3xf32>, %b: memref<4xi32>, %x: f32) {
  linalg.elementwise ins(%b : memref<4xi32>) outs(%b : memref<4xi32>)
  return
}
// -----
func.func @f(%m: tensor<4x6xf32>, %v: tensor<4xf32>, %t: tensor<2x6x3xf32>, %b: memref<4xi32>, %x: f32) {
  %0 = linalg.transpose ins(%m : tensor<4x6xf32>) outs(%m : tensor<4x6xf32>) permutation = [1, 1]
  return
}
// -----
func.func @f(%m: tensor<4x6xf32>, %v: tensor<4xf32>, %t: tensor<2x6x3xf32>, %b: memref<4xi32>, %x: f32) {
  %0 = linalg.reduce {arith.addf} ins(%m : tensor<4x6xf32>) outs(%v : tensor<4xf32>) dimensions = [0]
  return
}
// -----
func.func @f(%m: tensor<4x6xf32>, %v: tensor<4xf32>, %t: tensor<2x6x3xf32>, %b: memref<4xi32>, %x: f32) {
  "linalg.reduce"() <{dimensions = array<i64>}> ({ linalg.yield }) : () -> ()
  return
}
// -----
func.func @f(%m: tensor<4x6xf32>, %v: tensor<4xf32>, %t: tensor<2x6x3xf32>, %b: memref<4xi32>, %x: f32) {
  %0 = linalg.pack %m inner_dims_pos = [0] inner_tiles = [3] into %t : tensor<4x6xf32> -> tensor<2x6x3xf32>
  return
}
// -----
func.func @f(%m: tensor<4x6xf32>, %v: tensor<4xf32>, %t: tensor<2x6x3xf32>, %b: memref<4xi32>, %x: f32) {
  %0 = linalg.unpack %t inner_dims_pos = [2] inner_tiles = [3] into %m : tensor<2x6x3xf32> -> tensor<4x6xf32>
  return
}
// -----
#diagonal = affine_map<(m, n, k) -> (k, k)>
#result = affine_map<(m, n, k) -> (m, n)>
func.func @f(%a: memref<4x4xf32>) {
  linalg.matmul indexing_maps = [#diagonal, #result, #result]
    ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%a : memref<4x4xf32>)
  return
}
