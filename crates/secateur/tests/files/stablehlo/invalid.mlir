// RUN: %s --split-input-file

func.func @f(%s: tensor<f32>, %v: tensor<4xf32>, %m: tensor<2x4xf32>) {
  %0 = stablehlo.add %v, %m : (tensor<4xf32>, tensor<2x4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @f(%s: tensor<f32>, %v: tensor<4xf32>, %m: tensor<2x4xf32>) {
  %0 = stablehlo.and %v, %v : tensor<4xf32>
  return
}
// -----
func.func @f(%s: tensor<f32>, %v: tensor<4xf32>, %m: tensor<2x4xf32>) {
  %0 = stablehlo.compare LESS, %v, %v : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  return
}
// -----
func.func @f(%s: tensor<f32>, %v: tensor<4xf32>, %m: tensor<2x4xf32>) {
  %0 = stablehlo.broadcast_in_dim %v, dims = [0] : (tensor<4xf32>) -> tensor<2x4xf32>
  return
}
// -----
func.func @f(%s: tensor<f32>, %v: tensor<4xf32>, %m: tensor<2x4xf32>) {
  %0 = stablehlo.broadcast_in_dim %v, dims = [2] : (tensor<4xf32>) -> tensor<2x4xf32>
  return
}
// -----
func.func @f(%s: tensor<f32>, %v: tensor<4xf32>, %m: tensor<2x4xf32>) {
  %0 = stablehlo.transpose %m, dims = [0] : (tensor<2x4xf32>) -> tensor<2x4xf32>
  return
}
// -----
func.func @f(%s: tensor<f32>, %v: tensor<4xf32>, %m: tensor<2x4xf32>) {
  %0 = stablehlo.transpose %m, dims = [1, 1] : (tensor<2x4xf32>) -> tensor<2x4xf32>
  return
}
// -----
func.func @f(%s: tensor<f32>, %v: tensor<4xf32>, %m: tensor<2x4xf32>) {
  %0 = stablehlo.reshape %m : (tensor<2x4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @f(%s: tensor<f32>, %v: tensor<4xf32>, %m: tensor<2x4xf32>) {
  %0 = stablehlo.slice %v [0:4:0] : (tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @f(%s: tensor<f32>, %v: tensor<4xf32>, %m: tensor<2x4xf32>) {
  %0 = stablehlo.pad %v, %s, low = [1], high = [0], interior = [1] : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  return
}
// -----
func.func @f(%s: tensor<f32>, %v: tensor<4xf32>, %m: tensor<2x4xf32>) {
  %0 = stablehlo.concatenate %v, %m, dim = 0 : (tensor<4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  return
}
// -----
func.func @f(%s: tensor<f32>, %v: tensor<4xf32>, %m: tensor<2x4xf32>) {
  %0 = stablehlo.dot_general %m, %v, contracting_dims = [0] x [0] : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @f(%s: tensor<f32>, %v: tensor<4xf32>, %m: tensor<2x4xf32>) {
  %0 = stablehlo.convolution(%m, %m) dim_numbers = [b, b]x[i, o]->[b, f], window = {} : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  return
}
// -----
func.func @f(%s: tensor<f32>, %v: tensor<4xf32>, %m: tensor<2x4xf32>) {
  %0 = stablehlo.reduce(%m init: %s) applies stablehlo.subtract across dimensions = [0] : (tensor<2x4xf32>, tensor<f32>) -> tensor<4xf32>
  return
}
// -----
func.func @f(%s: tensor<f32>, %v: tensor<4xf32>, %m: tensor<2x4xf32>) {
  %0 = stablehlo.reduce(%m init: %s) applies stablehlo.add across dimensions = [1] : (tensor<2x4xf32>, tensor<f32>) -> tensor<4xf32>
  return
}
// -----
func.func @f(%s: tensor<f32>, %v: tensor<4xf32>, %m: tensor<2x4xf32>) {
  stablehlo.while() cond { stablehlo.return %s : tensor<f32> } do { stablehlo.return }
  return
}
// -----
func.func @f(%s: tensor<f32>, %v: tensor<4xf32>, %m: tensor<2x4xf32>) {
  %0 = stablehlo.composite "some.op" %v {decomposition = @missing} : (tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @f(%s: tensor<f32>, %v: tensor<4xf32>, %m: tensor<2x4xf32>) {
  "some.op"() {a = #stablehlo.channel_handle<handle = 1>} : () -> ()
  return
}
// -----
func.func @f(%s: tensor<f32>, %v: tensor<4xf32>, %m: tensor<2x4xf32>) {
  "some.op"() {a = #stablehlo.gather<offset_dims = [0], offset_dims = [1]>} : () -> ()
  return
}
