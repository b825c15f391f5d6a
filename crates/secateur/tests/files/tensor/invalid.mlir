// RUN: --split-input-file
func.func @f(%t: tensor<4x6xf32>, %x: f32, %i: index) {
  %0 = tensor.empty(%i) : tensor<4xf32>
  return
}
// -----
func.func @f(%t: tensor<4x6xf32>, %x: f32, %i: index) {
  %0 = tensor.from_elements %x : tensor<2xf32>
  return
}
// -----
func.func @f(%t: tensor<4x6xf32>, %x: f32, %i: index) {
  %0 = tensor.splat %i : tensor<2xf32>
  return
}
// -----
func.func @f(%t: tensor<4x6xf32>, %x: f32, %i: index) {
  %0 = tensor.extract %t[%i] : tensor<4x6xf32>
  return
}
// -----
func.func @f(%t: tensor<4x6xf32>, %x: f32, %i: index) {
  %0 = tensor.cast %t : tensor<4x6xf32> to tensor<?x5xf32>
  return
}
// -----
func.func @f(%t: tensor<4x6xf32>, %x: f32, %i: index) {
  %0 = tensor.bitcast %t : tensor<4x6xf32> to tensor<4x6xi16>
  return
}
// -----
func.func @f(%t: tensor<4x6xf32>, %x: f32, %i: index) {
  %0 = tensor.extract_slice %t[0, 0] [2, 3] [1, 1] : tensor<4x6xf32> to tensor<3xf32>
  return
}
// -----
func.func @f(%t: tensor<4x6xf32>, %x: f32, %i: index) {
  %0 = tensor.insert_slice %t into %t[1, 0] [4, 6] [1, 1] : tensor<4x6xf32> into tensor<4x6xf32>
  return
}
// -----
func.func @f(%t: tensor<4x6xf32>, %x: f32, %i: index) {
  tensor.parallel_insert_slice %t into %t[0, 0] [4, 6] [1, 1] : tensor<4x6xf32> into tensor<4x6xf32>
  return
}
// -----
func.func @f(%t: tensor<4x6xf32>, %x: f32, %i: index) {
  %0 = tensor.concat dim(2) %t, %t : (tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<8x6xf32>
  return
}
// -----
func.func @f(%t: tensor<4x6xf32>, %x: f32, %i: index) {
  %0 = tensor.expand_shape %t [[0], [1, 2]] output_shape [4, 2, 2] : tensor<4x6xf32> into tensor<4x2x2xf32>
  return
}
// -----
func.func @f(%t: tensor<4x6xf32>, %x: f32, %i: index) {
  %0 = tensor.generate {
    tensor.yield %x : f32
  } : tensor<2xf32>
  return
}
// -----
func.func @f(%t: tensor<4x6xf32>, %x: f32, %i: index) {
  %0 = tensor.pad %t low[1, 0] high[0, 0] {
  ^bb0(%a: index, %b: index):
    tensor.yield %x : f32
  } : tensor<4x6xf32> to tensor<4x6xf32>
  return
}
// -----
func.func @f(%t: tensor<4x6xf32>, %x: f32, %i: index, %at: tensor<3x1xindex>) {
  %0 = tensor.gather %t[%at] gather_dims([0]) : (tensor<4x6xf32>, tensor<3x1xindex>) -> tensor<3x4xf32>
  return
}
