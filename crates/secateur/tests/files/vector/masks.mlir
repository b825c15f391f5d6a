// RUN: --canonicalize
func.func @constant(%n: index) -> (vector<4x3xi1>, vector<4x3xi1>, vector<[4]xi1>, vector<[4]xi1>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %scale = vector.vscale
  %all = arith.muli %scale, %c4 : index
  %a = vector.create_mask %c2, %c4 : vector<4x3xi1>
  %b = vector.create_mask %n, %c0 : vector<4x3xi1>
  %c = vector.create_mask %all : vector<[4]xi1>
  %d = vector.create_mask %c4 : vector<[4]xi1>
  return %a, %b, %c, %d : vector<4x3xi1>, vector<4x3xi1>, vector<[4]xi1>, vector<[4]xi1>
}
// The last slice stays: %n - 1 can wrap.
func.func @parts(%n: index) -> (vector<8xi1>, vector<8xi1>, vector<8x4xi1>, vector<4x1x8xi1>, vector<2x8xi1>, vector<4x2xi1>) {
  %c2 = arith.constant 2 : index
  %mask = vector.create_mask %c2, %n : vector<4x8xi1>
  %a = vector.extract %mask[1] : vector<8xi1> from vector<4x8xi1>
  %b = vector.extract %mask[2] : vector<8xi1> from vector<4x8xi1>
  %c = vector.transpose %mask, [1, 0] : vector<4x8xi1> to vector<8x4xi1>
  %d = vector.shape_cast %mask : vector<4x8xi1> to vector<4x1x8xi1>
  %e = vector.extract_strided_slice %mask {offsets = [1], sizes = [2], strides = [1]} : vector<4x8xi1> to vector<2x8xi1>
  %f = vector.extract_strided_slice %mask {offsets = [0, 1], sizes = [4, 2], strides = [1, 1]} : vector<4x8xi1> to vector<4x2xi1>
  return %a, %b, %c, %d, %e, %f : vector<8xi1>, vector<8xi1>, vector<8x4xi1>, vector<4x1x8xi1>, vector<2x8xi1>, vector<4x2xi1>
}
func.func @unmasked(%v: vector<4xf32>, %w: vector<4xf32>, %some: vector<4xi1>) -> (f32, vector<4xf32>, vector<4xf32>) {
  %all = vector.constant_mask [4] : vector<4xi1>
  %a = vector.mask %all { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %b = vector.mask %some { vector.yield %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %c = vector.mask %some, %w { vector.yield %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %a, %b, %c : f32, vector<4xf32>, vector<4xf32>
}
// Where the mask is false, the result is the accumulator, or the sum of nothing.
func.func @one_element(%v: vector<1xi32>, %x: i32, %one: vector<1xi1>, %column: vector<4x1xf32>, %acc: vector<4xf32>,
    %some: vector<4x1xi1>) -> (i32, i32, i32, vector<4xf32>) {
  %a = vector.reduction <maxsi>, %v, %x : vector<1xi32> into i32
  %b = vector.mask %one { vector.reduction <add>, %v : vector<1xi32> into i32 } : vector<1xi1> -> i32
  %c = vector.mask %one { vector.reduction <mul>, %v : vector<1xi32> into i32 } : vector<1xi1> -> i32
  %d = vector.mask %some { vector.multi_reduction <mul>, %column, %acc [1] : vector<4x1xf32> to vector<4xf32> } : vector<4x1xi1> -> vector<4xf32>
  return %a, %b, %c, %d : i32, i32, i32, vector<4xf32>
}
func.func @accesses(%m: memref<8xf32>, %gaps: memref<8xf32, strided<[2]>>, %i: index, %v: vector<4xf32>, %some: vector<4xi1>)
    -> (vector<4xf32>, vector<4xf32>, vector<4xf32>) {
  %all = arith.constant dense<true> : vector<4xi1>
  %none = arith.constant dense<false> : vector<4xi1>
  %up = vector.step : vector<4xindex>
  %any = memref.cast %m : memref<8xf32> to memref<?xf32>
  %a = vector.maskedload %any[%i], %all, %v {alignment = 8} : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %b = vector.expandload %m[%i], %none, %v : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %c = vector.gather %gaps[%i] [%up], %all, %v : memref<8xf32, strided<[2]>>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %m[%i], %none, %v : memref<8xf32>, vector<4xi1>, vector<4xf32>
  vector.scatter %m[%i] [%up], %some, %v : memref<8xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32>
  return %a, %b, %c : vector<4xf32>, vector<4xf32>, vector<4xf32>
}
