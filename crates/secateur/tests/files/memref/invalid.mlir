// RUN: --split-input-file
func.func @f(%m: memref<4x6xf32>, %i: index) {
  %0 = memref.load %m[%i] : memref<4x6xf32>
  return
}
// -----
func.func @f() {
  %0 = memref.alloc() : memref<?xf32>
  return
}
// -----
func.func @f() {
  %0 = memref.alloca() : memref<2xf32, strided<[?]>>
  return
}
// -----
func.func @f() {
  %0 = memref.get_global @f : memref<2xf32>
  return
}
// -----
func.func @f(%m: memref<4x6xf32>, %i: index) {
  %0 = memref.cast %m : memref<4x6xf32> to memref<4x6xf32, strided<[7, 1]>>
  return
}
// -----
func.func @f(%m: memref<4x6xf32>, %i: index) {
  %0 = memref.subview %m[1, 0] [2, 6] [1, 1] : memref<4x6xf32> to memref<2x6xf32>
  return
}
// -----
func.func @f(%m: memref<4x6xf32>, %i: index) {
  %0 = memref.subview %m[0, 0] [3, 6] [2, 1] : memref<4x6xf32> to memref<3x6xf32, strided<[12, 1]>>
  return
}
// -----
func.func @f(%m: memref<4x6xf32>, %i: index) {
  %0 = memref.subview %m[0, -9223372036854775808] [1, 1] [1, 1] : memref<4x6xf32> to memref<f32>
  return
}
// -----
func.func @f(%m: memref<4x6xf32>, %i: index) {
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [%i], strides: [1] : memref<4x6xf32> to memref<5xf32>
  return
}
// -----
func.func @f(%m: memref<4x6xf32>, %i: index) {
  %0 = memref.transpose %m (i, j) -> (i, i) : memref<4x6xf32> to memref<4x4xf32>
  return
}
// -----
func.func @f(%m: memref<4x6xf32>, %i: index) {
  %0 = memref.collapse_shape %m [[1, 0]] : memref<4x6xf32> into memref<24xf32>
  return
}
// -----
func.func @f(%m: memref<4x6xf32, strided<[8, 1]>>) {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<4x6xf32, strided<[8, 1]>> into memref<24xf32, strided<[1]>>
  return
}
// -----
func.func @f(%m: memref<4294967296x4294967296xi8>) {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<4294967296x4294967296xi8> into memref<0xi8>
  return
}
// -----
func.func @f(%m: memref<f32>, %x: f32) {
  %0 = memref.atomic_rmw andi %x, %m[] : (f32, memref<f32>) -> f32
  return
}
// -----
func.func @f(%m: memref<4x6xf32>, %i: index) {
  "memref.dma_start"(%m, %i) : (memref<4x6xf32>, index) -> ()
  return
}
// -----
func.func @f(%m: memref<4x6xf32>, %i: index) {
  memref.dealloc %m {bufferization.writable = true} : memref<4x6xf32>
  return
}
// -----
func.func @f(%t: tensor<f32> {bufferization.access = "often"}) {
  return
}
// -----
func.func @f(%m: memref<f32>, %c: i1) {
  bufferization.dealloc (%m : memref<f32>) if (%c, %c)
  return
}
// -----
func.func @f(%t: tensor<2xf32>, %m: memref<2xf32>) {
  bufferization.materialize_in_destination %t in %m : (tensor<2xf32>, memref<2xf32>) -> ()
  return
}
