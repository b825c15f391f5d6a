// RUN:
// RUN: --mlir-print-op-generic
func.func @f(%a: memref<?x?xf32>, %b: memref<4xf32,2>, %t: memref<1xi32>, %n: index, %m: index, %x: f32) {
  affine.for %i = max affine_map<()[s0] -> (0, s0)>()[%n] to %m step 2 {
    affine.dma_start %a[%i, symbol(%n) + %i], %b[%i], %t[0], %n, %m, %n : memref<?x?xf32>, memref<4xf32,2>, memref<1xi32>
    affine.dma_wait %t[0], %n : memref<1xi32>
    affine.prefetch %a[%i, %i + 1], read, locality<3>, data {note} : memref<?x?xf32>
    %v = affine.vector_load %a[%n + symbol(%n), %i] {note} : memref<?x?xf32>, vector<4xf32>
    %r = affine.if affine_set<(d0)[s0] : (d0 - s0 >= 0)>(%i)[%n] -> f32 { affine.yield %x : f32 } else { affine.yield %x : f32 } {note}
    %q = affine.min affine_map<(d0)[s0] -> (d0, s0)>(%i)[%n] {note}
    %z = affine.apply affine_map<() -> (1)>() {note}
    %d:2 = affine.delinearize_index %i into (%n, 4) : index, index
    %l = affine.linearize_index disjoint [%i, %i] by (%n, 4) {note} : index
    %l2 = affine.linearize_index [%i, %i] by (4) : index
    scf.for %j = %n to %m step %n {
       %k = affine.apply affine_map<(d0)[s0] -> (d0+s0)>(%j)[%j]
       %k1 = affine.apply affine_map<(d0)[s0] -> (d0+s0)>(%j)[%n]
       %k2 = affine.min affine_map<(d0)[s0] -> (d0+s0)>(%j)[%i]
    }
  } {note}
  %p:2 = affine.parallel (%i, %j) = (max(0, %n), symbol(%m)) to (min(%m, %n + 1), %m + symbol(%n)) step (1, 2) reduce ("addf", "maximumf") -> (f32, f32) {
    affine.yield %x, %x : f32, f32
  } {note}
  %p1 = affine.parallel (%i) = (0) to (4) reduce ("addf") -> f32 {
    affine.yield %x : f32
  }
  affine.parallel () = () to () { }
  %f = affine.for %i = 0 to affine_map<(d0) -> (d0)>(%n) iter_args(%y = %x) -> f32 { affine.yield %y : f32 }
  return
}
