// RUN: --split-input-file
func.func @f(%z: complex<f32>, %i: i32) {
  %0 = complex.constant [1.0 : f32] : complex<f32>
  return
}
// -----
func.func @f(%z: complex<f32>, %i: i32) {
  %0 = complex.constant [1.0, 2.0] : complex<f32>
  return
}
// -----
func.func @f(%z: complex<f32>, %i: i32) {
  %0 = complex.create %i, %i : complex<i32>
  return
}
// -----
func.func @f(%z: complex<f32>, %i: i32) {
  %0 = complex.bitcast %z : complex<f32> to i32
  return
}
// -----
func.func @f(%z: complex<f32>, %i: i32) {
  %0 = complex.re %i : i32
  return
}
// -----
func.func @f(%z: complex<f32>, %i: i32) {
  %0 = complex.neg %z {tag = #complex.number<:i32 1, 2>} : complex<f32>
  return
}
