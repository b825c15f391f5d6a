// RUN:
// RUN: --mlir-print-op-generic
#dot = {
  indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
  iterator_types = ["reduction"]
}
func.func @shapes(%x: f32, %row: vector<4xf32>, %tile: vector<2x4xf32>, %long: vector<[8]xf32>, %i: index) {
  %0 = vector.broadcast %x : f32 to vector<2x[4]xf32>
  %1 = vector.shape_cast %tile : vector<2x4xf32> to vector<8xf32>
  %2 = vector.bitcast %tile : vector<2x4xf32> to vector<2x8xi16>
  %3 = vector.transpose %tile, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  %4 = vector.extract %tile[%i, -1] : f32 from vector<2x4xf32>
  %5 = vector.insert %row, %tile[1] : vector<4xf32> into vector<2x4xf32>
  %6 = vector.extract_strided_slice %row {offsets = [1], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  %7 = vector.insert_strided_slice %6, %tile {offsets = [1, 2], strides = [1]} : vector<2xf32> into vector<2x4xf32>
  %8 = vector.scalable.extract %long[4] : vector<4xf32> from vector<[8]xf32>
  %9 = vector.scalable.insert %row, %long[0] : vector<4xf32> into vector<[8]xf32>
  %10:2 = vector.to_elements %6 : vector<2xf32>
  %11 = vector.from_elements %10#1, %x : vector<2x1xf32>
  %12 = vector.shuffle %row, %6 [5, -1, 0] : vector<4xf32>, vector<2xf32>
  %13 = vector.interleave %long, %long : vector<[8]xf32> -> vector<[16]xf32>
  %14:2 = vector.deinterleave %tile : vector<2x4xf32> -> vector<2x2xf32>
  return
}
func.func @arithmetic(%x: f32, %row: vector<4xf32>, %tile: vector<4x4xf32>, %mask: vector<4xi1>) {
  %0 = vector.vscale
  %1 = vector.step : vector<[4]xindex>
  %2 = vector.fma %row, %row, %row : vector<4xf32>
  %3 = vector.reduction <maxnumf>, %row, %x fastmath<nnan> : vector<4xf32> into f32
  %4 = vector.multi_reduction <add>, %tile, %row [0] : vector<4x4xf32> to vector<4xf32>
  %5:2 = vector.scan <mul>, %tile, %row {inclusive = true, reduction_dim = 1} : vector<4x4xf32>, vector<4xf32>
  %6 = vector.contract #dot %row, %row, %x {note} : vector<4xf32>, vector<4xf32> into f32
  %7 = vector.outerproduct %row, %row, %tile : vector<4xf32>, vector<4xf32>
  %8 = vector.outerproduct %row, %x {note} : vector<4xf32>, f32
  %9 = vector.mask %mask { vector.contract #dot %row, %row, %x : vector<4xf32>, vector<4xf32> into f32 } : vector<4xi1> -> f32
  %10 = vector.mask %mask, %row { vector.yield %2 : vector<4xf32> } {note} : vector<4xi1> -> vector<4xf32>
  %11:2 = vector.mask %mask { "other.pair"(%row) : (vector<4xf32>) -> (f32, f32) } : vector<4xi1> -> (f32, f32)
  vector.mask %mask { } : vector<4xi1>
  return
}
func.func @memory(%m: memref<?x8xf32>, %t: tensor<?x8xf32>, %s: memref<2x4xf32>, %i: index, %x: f32, %at: vector<4xi32>) {
  %some = vector.create_mask %i : vector<4xi1>
  %half = vector.constant_mask [2] : vector<4xi1>
  %0 = vector.transfer_read %m[%i, %i], %x : memref<?x8xf32>, vector<4xf32>
  %1 = vector.transfer_read %t[%i, %i], %x, %some
    {in_bounds = [false, true], permutation_map = affine_map<(i, j) -> (i, 0)>} : tensor<?x8xf32>, vector<4x2xf32>
  %2 = vector.transfer_write %0, %t[%i, %i], %half : vector<4xf32>, tensor<?x8xf32>
  vector.mask %some { vector.transfer_write %0, %m[%i, %i] {in_bounds = [true]} : vector<4xf32>, memref<?x8xf32> } : vector<4xi1>
  %3 = vector.load %m[%i, %i] {nontemporal = true} : memref<?x8xf32>, vector<4xf32>
  vector.store %3, %m[%i, %i] {alignment = 16} : memref<?x8xf32>, vector<4xf32>
  %4 = vector.maskedload %m[%i, %i], %some, %0 : memref<?x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %5 = vector.expandload %m[%i, %i], %some, %0 : memref<?x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %m[%i, %i], %some, %4 : memref<?x8xf32>, vector<4xi1>, vector<4xf32>
  vector.compressstore %m[%i, %i], %some, %5 : memref<?x8xf32>, vector<4xi1>, vector<4xf32>
  %6 = vector.gather %t[%i, %i] [%at], %some, %0 : tensor<?x8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %7 = vector.scatter %t[%i, %i] [%at], %some, %6 : tensor<?x8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<?x8xf32>
  %8 = vector.type_cast %s : memref<2x4xf32> to memref<vector<2x4xf32>>
  vector.print %x : f32 punctuation <comma>
  vector.print str "done"
  return
}
