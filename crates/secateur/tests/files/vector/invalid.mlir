// RUN: --split-input-file
func.func @f(%tile: vector<2x4xf32>) {
  %0 = vector.broadcast %tile : vector<2x4xf32> to vector<4x4xf32>
  return
}
// -----
func.func @f(%tile: vector<2x4xf32>) {
  %0 = vector.shape_cast %tile : vector<2x4xf32> to vector<[8]xf32>
  return
}
// -----
func.func @f(%row: vector<4xf32>) {
  %0 = vector.bitcast %row : vector<4xf32> to vector<4xi16>
  return
}
// -----
func.func @f(%tile: vector<2x4xf32>) {
  %0 = vector.transpose %tile, [0, -1] : vector<2x4xf32> to vector<2x4xf32>
  return
}
// -----
func.func @f(%tile: vector<2x4xf32>) {
  %0 = vector.extract %tile[2] : vector<4xf32> from vector<2x4xf32>
  return
}
// -----
func.func @f(%row: vector<4xf32>) {
  %0 = vector.extract %row[0, 0] : f32 from vector<4xf32>
  return
}
// -----
func.func @f(%x: f32, %tile: vector<2x4xf32>) {
  %0 = vector.insert %x, %tile[0] : f32 into vector<2x4xf32>
  return
}
// -----
func.func @f(%row: vector<4xf32>) {
  %0 = vector.extract_strided_slice %row {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}
// -----
func.func @f(%row: vector<4xf32>, %tile: vector<2x4xf32>) {
  %0 = vector.insert_strided_slice %row, %tile {offsets = [0], strides = [1]} : vector<4xf32> into vector<2x4xf32>
  return
}
// -----
func.func @f(%x: f32) {
  %0 = vector.from_elements %x : vector<2xf32>
  return
}
// -----
func.func @f(%row: vector<4xf32>) {
  %0 = vector.shuffle %row, %row [8] : vector<4xf32>, vector<4xf32>
  return
}
// -----
func.func @f(%row: vector<4xf32>) {
  %0 = vector.interleave %row, %row : vector<4xf32> -> vector<4xf32>
  return
}
// -----
func.func @f(%row: vector<4xf32>) {
  %0 = vector.reduction <xor>, %row : vector<4xf32> into f32
  return
}
// -----
func.func @f(%row: vector<4xf32>, %tile: vector<2x4xf32>) {
  %0 = vector.multi_reduction <add>, %tile, %row [2] : vector<2x4xf32> to vector<4xf32>
  return
}
// -----
func.func @f(%x: f32, %row: vector<4xf32>) {
  %0 = vector.contract {indexing_maps = [], iterator_types = ["reduction"]} %row, %row, %x : vector<4xf32>, vector<4xf32> into f32
  return
}
// -----
func.func @f(%row: vector<4xf32>, %tile: vector<2x4xf32>) {
  %0 = vector.outerproduct %row, %row, %tile : vector<4xf32>, vector<4xf32>
  return
}
// -----
func.func @f() {
  %0 = vector.constant_mask [0, 1] : vector<2x4xi1>
  return
}
// -----
func.func @f(%i: index) {
  %0 = vector.create_mask %i : vector<2x4xi1>
  return
}
// -----
func.func @f(%row: vector<4xf32>, %mask: vector<4xi1>) {
  %0 = vector.mask %mask { arith.negf %row : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}
// -----
func.func @f(%x: f32, %i: index, %mask: vector<4xi1>, %m: memref<?x8xf32>) {
  %0 = vector.mask %mask { vector.transfer_read %m[%i, %i], %x : memref<?x8xf32>, vector<8xf32> } : vector<4xi1> -> vector<8xf32>
  return
}
// -----
func.func @f(%x: f32, %i: index, %m: memref<?x8xf32>) {
  %0 = vector.transfer_read %m[%i], %x : memref<?x8xf32>, vector<4xf32>
  return
}
// -----
func.func @f(%x: f32, %i: index, %m: memref<?x8xf32>) {
  %0 = vector.transfer_read %m[%i, %i], %x : memref<?x8xf32>, vector<2x2x2xf32>
  return
}
// -----
func.func @f(%x: f32, %i: index, %m: memref<?x8xf32>) {
  %0 = vector.transfer_read %m[%i, %i], %x {permutation_map = affine_map<(i, j) -> (i + j)>} : memref<?x8xf32>, vector<4xf32>
  return
}
// -----
func.func @f(%i: index, %row: vector<4xf32>, %m: memref<?x8xf32>) {
  vector.transfer_write %row, %m[%i, %i] {permutation_map = affine_map<(i, j) -> (0)>} : vector<4xf32>, memref<?x8xf32>
  return
}
// -----
func.func @f(%i: index, %m: memref<?x8xf32>) {
  %0 = vector.load %m[%i, %i] : memref<?x8xf32>, vector<4xi32>
  return
}
// -----
func.func @f(%i: index, %tile: vector<2x4xf32>, %mask: vector<4xi1>, %m: memref<?x8xf32>) {
  vector.maskedstore %m[%i, %i], %mask, %tile : memref<?x8xf32>, vector<4xi1>, vector<2x4xf32>
  return
}
// -----
func.func @f(%x: f32) {
  vector.print %x : f32 str "both"
  return
}
