// RUN: --canonicalize
func.func @in_bounds(%t: tensor<4x8xf32>, %x: f32) -> (vector<4x4xf32>, vector<4x[4]xf32>) {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %all = vector.constant_mask [4, 4] : vector<4x4xi1>
  %any = tensor.cast %t : tensor<4x8xf32> to tensor<?x?xf32>
  %a = vector.transfer_read %any[%c0, %c5], %x, %all : tensor<?x?xf32>, vector<4x4xf32>
  %b = vector.transfer_read %t[%c0, %c0], %x : tensor<4x8xf32>, vector<4x[4]xf32>
  return %a, %b : vector<4x4xf32>, vector<4x[4]xf32>
}
// The second write overlaps only the last read.
func.func @forward(%t: tensor<8x8xf32>, %v: vector<2x4xf32>, %w: vector<2x4xf32>, %x: f32) -> (vector<4x3x2xf32>, vector<2x4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = vector.transfer_write %v, %t[%c0, %c0] : vector<2x4xf32>, tensor<8x8xf32>
  %1 = vector.transfer_write %w, %0[%c2, %c0] : vector<2x4xf32>, tensor<8x8xf32>
  %a = vector.transfer_read %1[%c0, %c0], %x {permutation_map = affine_map<(i, j) -> (j, 0, i)>} : tensor<8x8xf32>, vector<4x3x2xf32>
  %b = vector.transfer_read %1[%c1, %c0], %x : tensor<8x8xf32>, vector<2x4xf32>
  return %a, %b : vector<4x3x2xf32>, vector<2x4xf32>
}
func.func @needless_writes(%t: tensor<4xf32>, %u: tensor<4xf32>, %v: vector<2xf32>, %w: vector<2xf32>, %i: index, %j: index,
    %x: f32) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %part = vector.transfer_read %t[%i], %x : tensor<4xf32>, vector<2xf32>
  %a = vector.transfer_write %part, %t[%i] : vector<2xf32>, tensor<4xf32>
  %whole = vector.transfer_read %u[%c0], %x : tensor<4xf32>, vector<4xf32>
  %b = vector.transfer_write %whole, %t[%c0] : vector<4xf32>, tensor<4xf32>
  %0 = vector.transfer_write %v, %t[%i] : vector<2xf32>, tensor<4xf32>
  %1 = vector.transfer_write %v, %0[%j] : vector<2xf32>, tensor<4xf32>
  %c = vector.transfer_write %w, %1[%i] : vector<2xf32>, tensor<4xf32>
  return %a, %b, %c : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}
// A masked read is not forwarded to, a masked write overwrites nothing, and no cast may join it in its mask.
func.func @masked(%t: tensor<4xf32>, %v: vector<4xf32>, %w: vector<4xf32>, %some: vector<4xi1>, %x: f32)
    -> (vector<4xf32>, tensor<4xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %v, %t[%c0] : vector<4xf32>, tensor<4xf32>
  %a = vector.mask %some { vector.transfer_read %0[%c0], %x : tensor<4xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %b = vector.mask %some { vector.transfer_write %w, %0[%c0] : vector<4xf32>, tensor<4xf32> } : vector<4xi1> -> tensor<4xf32>
  %any = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %c = vector.mask %some { vector.transfer_write %w, %any[%c0] : vector<4xf32>, tensor<?xf32> } : vector<4xi1> -> tensor<?xf32>
  return %a, %b, %c : vector<4xf32>, tensor<4xf32>, tensor<?xf32>
}
