// RUN: --canonicalize
func.func @constants(%i: index) -> (i32, vector<2x2xi32>, vector<2x3xi32>, vector<3xi32>, vector<2xi32>, vector<[2]xf32>, i32) {
  %table = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %nine = arith.constant 9 : i32
  %c1 = arith.constant 1 : index
  %bytes = arith.constant dense<1> : vector<8xi8>
  %half = arith.constant 0.5 : f32
  %a = vector.extract %table[%c1, 2] : i32 from vector<2x3xi32>
  %b = vector.extract_strided_slice %table {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]} : vector<2x3xi32> to vector<2x2xi32>
  %c = vector.insert %nine, %table[1, 0] : i32 into vector<2x3xi32>
  %flat = vector.shape_cast %table : vector<2x3xi32> to vector<6xi32>
  %pair = vector.from_elements %nine, %a : vector<2xi32>
  %d = vector.shuffle %flat, %pair [6, 3, 7] : vector<6xi32>, vector<2xi32>
  %e = vector.bitcast %bytes : vector<8xi8> to vector<2xi32>
  %halves = vector.broadcast %half : f32 to vector<[2]xf32>
  %f = vector.fma %halves, %halves, %halves : vector<[2]xf32>
  %g = vector.extract %table[%i, -1] : i32 from vector<2x3xi32>
  return %a, %b, %c, %d, %e, %f, %g : i32, vector<2x2xi32>, vector<2x3xi32>, vector<3xi32>, vector<2xi32>, vector<[2]xf32>, i32
}
// The first element is %row[2], the second %tile[1, 3]. The last lies across the inserted row, and stays.
func.func @origins(%tile: vector<2x4xf32>, %row: vector<4xf32>) -> (f32, f32, vector<2xf32>) {
  %0 = vector.insert %row, %tile[0] : vector<4xf32> into vector<2x4xf32>
  %1 = vector.transpose %0, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  %2 = vector.shape_cast %1 : vector<4x2xf32> to vector<8xf32>
  %3 = vector.shuffle %2, %row [7, 4] : vector<8xf32>, vector<4xf32>
  %a = vector.extract %3[1] : f32 from vector<2xf32>
  %b = vector.extract %3[0] : f32 from vector<2xf32>
  %c = vector.extract %1[3] : vector<2xf32> from vector<4x2xf32>
  return %a, %b, %c : f32, f32, vector<2xf32>
}
func.func @slices(%tile: vector<4x4xf32>, %part: vector<2x3xf32>, %row: vector<4xf32>)
    -> (vector<2x2xf32>, vector<1x4xf32>, vector<2x2xf32>, vector<4x4xf32>) {
  %0 = vector.insert_strided_slice %part, %tile {offsets = [1, 1], strides = [1, 1]} : vector<2x3xf32> into vector<4x4xf32>
  %inside = vector.extract_strided_slice %0 {offsets = [1, 2], sizes = [2, 2], strides = [1, 1]} : vector<4x4xf32> to vector<2x2xf32>
  %beside = vector.extract_strided_slice %0 {offsets = [3], sizes = [1], strides = [1]} : vector<4x4xf32> to vector<1x4xf32>
  %rows = vector.broadcast %row : vector<4xf32> to vector<4x4xf32>
  %corner = vector.extract_strided_slice %rows {offsets = [2, 2], sizes = [2, 2], strides = [1, 1]} : vector<4x4xf32> to vector<2x2xf32>
  %taken = vector.extract %tile[2] : vector<4xf32> from vector<4x4xf32>
  %same = vector.insert %taken, %tile[2] : vector<4xf32> into vector<4x4xf32>
  return %inside, %beside, %corner, %same : vector<2x2xf32>, vector<1x4xf32>, vector<2x2xf32>, vector<4x4xf32>
}
func.func @dynamic(%v: vector<4xf32>, %column: vector<2x1xf32>, %x: f32, %y: f32, %i: index, %j: index)
    -> (f32, f32, vector<4xf32>, f32) {
  %0 = vector.insert %x, %v[%i] : f32 into vector<4xf32>
  %same = vector.extract %0[%i] : f32 from vector<4xf32>
  %other = vector.extract %0[%j] : f32 from vector<4xf32>
  %again = vector.insert %y, %0[%i] : f32 into vector<4xf32>
  %wide = vector.broadcast %column : vector<2x1xf32> to vector<3x2x4xf32>
  %one = vector.extract %wide[2, %i, %j] : f32 from vector<3x2x4xf32>
  return %same, %other, %again, %one : f32, f32, vector<4xf32>, f32
}
func.func @scalars(%v: vector<2xf32>, %w: vector<2xf32>, %x: f32, %y: f32)
    -> (vector<2xf32>, vector<2xf32>, vector<1x2xf32>, f32, vector<4xf32>, vector<2xf32>) {
  %0 = vector.insert %x, %v[1] : f32 into vector<2xf32>
  %built = vector.insert %y, %0[0] : f32 into vector<2xf32>
  %splat = vector.from_elements %x, %x : vector<2xf32>
  %all:2 = vector.to_elements %v : vector<2xf32>
  %cast = vector.from_elements %all#0, %all#1 : vector<1x2xf32>
  %twice = vector.broadcast %w : vector<2xf32> to vector<2x2xf32>
  %each:4 = vector.to_elements %twice : vector<2x2xf32>
  %mixed = vector.shuffle %v, %w [0, 2, 1, 3] : vector<2xf32>, vector<2xf32>
  %even, %odd = vector.deinterleave %mixed : vector<4xf32> -> vector<2xf32>
  return %built, %splat, %cast, %each#2, %mixed, %odd : vector<2xf32>, vector<2xf32>, vector<1x2xf32>, f32, vector<4xf32>, vector<2xf32>
}
func.func @reshapes(%cube: vector<2x3x4xf32>, %row: vector<2xf32>) -> (vector<4x3x2xf32>, vector<6x2xf32>, vector<4x3x2xf32>) {
  %0 = vector.transpose %cube, [1, 2, 0] : vector<2x3x4xf32> to vector<3x4x2xf32>
  %a = vector.transpose %0, [1, 0, 2] : vector<3x4x2xf32> to vector<4x3x2xf32>
  %1 = vector.broadcast %row : vector<2xf32> to vector<2x3x2xf32>
  %b = vector.shape_cast %1 : vector<2x3x2xf32> to vector<6x2xf32>
  %2 = vector.shape_cast %row : vector<2xf32> to vector<1x2xf32>
  %3 = vector.broadcast %2 : vector<1x2xf32> to vector<3x4x2xf32>
  %c = vector.transpose %3, [1, 0, 2] : vector<3x4x2xf32> to vector<4x3x2xf32>
  return %a, %b, %c : vector<4x3x2xf32>, vector<6x2xf32>, vector<4x3x2xf32>
}
// a, a, a, b, b, b is not a, b, a, b, a, b, although the column can be broadcast to the final type.
func.func @order_matters(%column: vector<2x1xf32>) -> vector<3x2x1xf32> {
  %0 = vector.broadcast %column : vector<2x1xf32> to vector<2x3xf32>
  %1 = vector.shape_cast %0 : vector<2x3xf32> to vector<3x2x1xf32>
  return %1 : vector<3x2x1xf32>
}
