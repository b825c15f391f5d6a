// RUN: --mem2reg=buffers

func.func @cells(%c: i1, %x: i32, %y: i32) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %grid = memref.alloc() : memref<2x2xi32>
  %flat = memref.collapse_shape %grid [[0, 1]] : memref<2x2xi32> into memref<4xi32>
  memref.store %x, %grid[%c0, %c1] : memref<2x2xi32>
  memref.store %x, %grid[%c1, %c0] : memref<2x2xi32>
  cf.cond_br %c, ^set, ^join
^set:
  memref.store %y, %flat[%c2] : memref<4xi32>
  cf.br ^join
^join:
  %a = memref.load %flat[%c1] : memref<4xi32>
  %b = memref.load %grid[%c1, %c0] : memref<2x2xi32>
  memref.dealloc %grid : memref<2x2xi32>
  return %a, %b : i32, i32
}

func.func @unknown_index(%i: index, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %pair = memref.alloca() : memref<2xi32>
  memref.store %x, %pair[%i] : memref<2xi32>
  %r = memref.load %pair[%c0] : memref<2xi32>
  return %r : i32
}
