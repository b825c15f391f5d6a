// Every pass keeps dimensions and symbols valid.
// RUN: --inline=default-pipeline='' --mlir-print-local-scope
// RUN: --mem2reg --loop-invariant-code-motion --mlir-print-local-scope
// RUN: --canonicalize=region-simplify=aggressive --mlir-print-local-scope
// RUN: -O --mlir-print-local-scope
func.func @fill(%a: memref<?xf32>, %n: index, %x: f32) {
  affine.for %i = 0 to %n {
    affine.store %x, %a[%i] : memref<?xf32>
  }
  return
}

// Only the first call passes a symbol.
func.func @calls(%a: memref<?xf32>, %n: index, %x: f32) {
  affine.for %i = 0 to 8 {
    func.call @fill(%a, %n, %x) : (memref<?xf32>, index, f32) -> ()
    func.call @fill(%a, %i, %x) : (memref<?xf32>, index, f32) -> ()
  }
  return
}

// The load turns out to be a dimension.
func.func @promoted(%out: memref<?xindex>) {
  affine.for %i = 0 to 8 {
    %slot = memref.alloca() : memref<index>
    affine.store %i, %slot[] : memref<index>
    %v = affine.load %slot[] : memref<index>
    %0 = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%v]
    %1 = affine.apply affine_map<(d0)[s0] -> (d0 * s0)>(%i)[%v]
    memref.store %0, %out[%1] : memref<?xindex>
  }
  return
}

// The result of the first is a symbol, and what it yields is not.
func.func @adjacent_ifs(%c: i1, %p: memref<index>, %a: memref<?xf32>, %n: index, %x: f32) {
  %0 = scf.if %c -> index {
    %v = memref.load %p[] : memref<index>
    scf.yield %v : index
  } else {
    scf.yield %n : index
  }
  scf.if %c {
    affine.store %x, %a[symbol(%0)] : memref<?xf32>
  }
  return
}

// An argument of a merged block would be no dimension.
func.func @twin_blocks(%c: i1, %a: memref<?xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      scf.execute_region {
        cf.cond_br %c, ^left, ^right
      ^left:
        affine.store %x, %a[%i] : memref<?xf32>
        scf.yield
      ^right:
        affine.store %x, %a[%j] : memref<?xf32>
        scf.yield
      }
    }
  }
  return
}

// The second store may hit the first, but nothing lies between it and its load.
func.func @forwarded(%a: memref<?xf32>, %i: index, %j: index, %x: f32, %y: f32) -> (f32, f32) {
  affine.store %x, %a[%i + 1] : memref<?xf32>
  affine.store %y, %a[%j * 2] : memref<?xf32>
  %0 = affine.load %a[%i + 1] : memref<?xf32>
  %1 = affine.load %a[%j * 2] : memref<?xf32>
  return %0, %1 : f32, f32
}
