// RUN: --split-input-file
func.func @f(%a: memref<8xf32>, %n: index, %x: f32, %p: memref<index>) {
  affine.for %i = 0 to 8 {
    %v = memref.load %p[] : memref<index>
    %0 = affine.load %a[symbol(%i)] : memref<8xf32>
  }
  return
}
// -----
func.func @f(%a: memref<8xf32>, %n: index, %x: f32, %p: memref<index>) {
  affine.for %i = 0 to 8 {
    %v = memref.load %p[] : memref<index>
    affine.for %j = 0 to %i {}
  }
  return
}
// -----
func.func @f(%a: memref<8xf32>, %n: index, %x: f32, %p: memref<index>) {
  affine.for %i = 0 to 8 {
    %v = memref.load %p[] : memref<index>
    affine.if affine_set<(d0) : (d0 >= 0)>(%v) {}
  }
  return
}
// -----
func.func @f(%a: memref<8xf32>, %n: index, %x: f32, %p: memref<index>) {
  affine.for %i = 0 to 8 {
    %v = memref.load %p[] : memref<index>
    %0 = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%i]
  }
  return
}
// -----
func.func @f(%a: memref<8xf32>, %n: index, %x: f32, %p: memref<index>) {
  %0 = affine.apply affine_map<(d0) -> (d0, d0)>(%n)
  return
}
// -----
func.func @f(%a: memref<8xf32>, %n: index, %x: f32, %p: memref<index>) {
  %0 = affine.apply affine_map<(d0) -> (d0)>()[%n]
  return
}
// -----
func.func @f(%a: memref<8xf32>, %n: index, %x: f32, %p: memref<index>) {
  %0 = "affine.min"() <{map = affine_map<(d0) -> (d0)>}> : () -> index
  return
}
// -----
func.func @f(%a: memref<8xf32>, %n: index, %x: f32, %p: memref<index>) {
  %0 = affine.max affine_map<() -> ()>()
  return
}
// -----
func.func @f(%a: memref<8xf32>, %n: index, %x: f32, %p: memref<index>) {
  affine.store %x, %a[0, 0] : memref<8xf32>
  return
}
// -----
func.func @f(%a: memref<8xf32>, %n: index, %x: f32, %p: memref<index>) {
  %0 = affine.load %a[%n * %n] : memref<8xf32>
  return
}
// -----
func.func @f(%a: memref<8xf32>, %n: index, %x: f32, %p: memref<index>) {
  %0 = affine.vector_load %a[0] : memref<8xf32>, vector<4xi32>
  return
}
// -----
func.func @f(%a: memref<8xf32>, %n: index, %x: f32, %p: memref<index>) {
  affine.for %i = 0 to affine_map<() -> (1, 2)>() {}
  return
}
// -----
func.func @f(%a: memref<8xf32>, %n: index, %x: f32, %p: memref<index>) {
  affine.for %i = 0 to 8 step 0 {}
  return
}
// -----
func.func @f(%a: memref<8xf32>, %n: index, %x: f32, %p: memref<index>) {
  %0 = affine.for %i = 0 to 8 iter_args(%y = %x) -> f32 { affine.yield %i : index }
  return
}
// -----
func.func @f(%a: memref<8xf32>, %n: index, %x: f32, %p: memref<index>) {
  %0 = affine.if affine_set<() : (0 == 0)>() -> f32 { affine.yield %x : f32 }
  return
}
// -----
func.func @f(%a: memref<8xf32>, %n: index, %x: f32, %p: memref<index>) {
  affine.parallel (%i, %j) = (0) to (8) {}
  return
}
// -----
func.func @f(%a: memref<8xf32>, %n: index, %x: f32, %p: memref<index>) {
  %0 = affine.parallel (%i) = (0) to (8) reduce ("addi") -> f32 { affine.yield %x : f32 }
  return
}
// -----
func.func @f(%a: memref<8xf32>, %n: index, %x: f32, %p: memref<index>) {
  affine.dma_wait %a[0], %n, %n : memref<8xf32>
  return
}
// -----
func.func @f(%a: memref<8xf32>, %n: index, %x: f32, %p: memref<index>) {
  "affine.dma_wait"(%n, %n) {tag_map = affine_map<() -> ()>} : (index, index) -> ()
  return
}
// -----
func.func @f(%a: memref<8xf32>, %n: index, %x: f32, %p: memref<index>) {
  %0:2 = affine.delinearize_index %n into (4, 0) : index, index
  return
}
// -----
func.func @f(%a: memref<8xf32>, %n: index, %x: f32, %p: memref<index>) {
  %0 = affine.linearize_index [%n, %n, %n] by (4) : index
  return
}
