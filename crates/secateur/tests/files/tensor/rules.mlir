// RUN: --canonicalize
func.func @elements(%x: i32, %y: i32, %i: index) -> (i32, i32, i32, i32, i32, tensor<2xi32>, tensor<2x2xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %seven = arith.constant 7 : i32
  %table = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %few = arith.constant sparse<[[1, 2]], [9]> : tensor<2x3xi32>
  %pair = tensor.from_elements %x, %y : tensor<2xi32>
  %updated = tensor.insert %x into %table[%i, %i] : tensor<2x3xi32>
  %a = tensor.extract %table[%c1, %c2] : tensor<2x3xi32>
  %b = tensor.extract %few[%c1, %c2] : tensor<2x3xi32>
  %c = tensor.extract %pair[%c1] : tensor<2xi32>
  %d = tensor.extract %updated[%i, %i] : tensor<2x3xi32>
  %beyond = tensor.extract %pair[%c2] : tensor<2xi32>
  %known = tensor.from_elements %a, %seven : tensor<2xi32>
  %sevens = tensor.splat %seven : tensor<4x4xi32>
  %corner = tensor.extract_slice %sevens[%i, 0] [2, 2] [1, 1] : tensor<4x4xi32> to tensor<2x2xi32>
  return %a, %b, %c, %d, %beyond, %known, %corner : i32, i32, i32, i32, i32, tensor<2xi32>, tensor<2x2xi32>
}

func.func @a_generator_that_reads_memory_stays(%m: memref<4xindex>, %i: index) -> (index, index) {
  %squares = tensor.generate {
  ^bb0(%at: index):
    %square = arith.muli %at, %at : index
    tensor.yield %square : index
  } : tensor<4xindex>
  %snapshot = tensor.generate {
  ^bb0(%at: index):
    %old = memref.load %m[%at] : memref<4xindex>
    tensor.yield %old : index
  } : tensor<4xindex>
  memref.store %i, %m[%i] : memref<4xindex>
  %a = tensor.extract %squares[%i] : tensor<4xindex>
  %b = tensor.extract %snapshot[%i] : tensor<4xindex>
  return %a, %b : index, index
}

func.func @sizes_spread(%t: tensor<3x5xf32>, %u: tensor<?x?xf32>, %x: f32) -> (tensor<?x?xf32>, tensor<?x?xf32>, index) {
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %cast = tensor.cast %t : tensor<3x5xf32> to tensor<?x?xf32>
  %empty = tensor.empty(%c8, %c8) : tensor<?x?xf32>
  %one = tensor.insert %x into %empty[%c1, %c1] : tensor<?x?xf32>
  %n = tensor.dim %cast, %c1 : tensor<?x?xf32>
  %part = tensor.extract_slice %cast[%c1, 0] [%c1, %n] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  %more = tensor.insert_slice %part into %one[0, %c1] [%c1, %n] [1, 1] : tensor<?x?xf32> into tensor<?x?xf32>
  %joined = tensor.concat dim(0) %u, %t : (tensor<?x?xf32>, tensor<3x5xf32>) -> tensor<?x?xf32>
  %width = tensor.dim %joined, %c1 : tensor<?x?xf32>
  return %more, %joined, %width : tensor<?x?xf32>, tensor<?x?xf32>, index
}

func.func @windows(%t: tensor<8xf32>, %a: tensor<2xf32>, %b: tensor<2xf32>, %i: index)
    -> (tensor<8xf32>, tensor<2xf32>, tensor<8xf32>) {
  %first = tensor.insert_slice %a into %t[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %second = tensor.insert_slice %b into %first[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %read = tensor.extract_slice %second[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %own = tensor.extract_slice %t[%i] [2] [3] : tensor<8xf32> to tensor<2xf32>
  %same = tensor.insert_slice %own into %t[%i] [2] [3] : tensor<2xf32> into tensor<8xf32>
  return %second, %read, %same : tensor<8xf32>, tensor<2xf32>, tensor<8xf32>
}

func.func @reshapes(%t: tensor<2x3x?xf32>, %n: index) -> (tensor<6x?xf32>, tensor<3x?xf32>, tensor<2x?x4xf32>) {
  %flat = tensor.collapse_shape %t [[0, 1, 2]] : tensor<2x3x?xf32> into tensor<?xf32>
  %merged = tensor.expand_shape %flat [[0, 1]] output_shape [6, %n] : tensor<?xf32> into tensor<6x?xf32>
  %shuffled = tensor.expand_shape %flat [[0, 1]] output_shape [3, %n] : tensor<?xf32> into tensor<3x?xf32>
  %deep = tensor.expand_shape %flat [[0, 1, 2, 3]] output_shape [2, %n, 5, 4] : tensor<?xf32> into tensor<2x?x5x4xf32>
  %split = tensor.collapse_shape %deep [[0], [1, 2], [3]] : tensor<2x?x5x4xf32> into tensor<2x?x4xf32>
  return %merged, %shuffled, %split : tensor<6x?xf32>, tensor<3x?xf32>, tensor<2x?x4xf32>
}

func.func @no_element_fixes_no_size(%t: tensor<0x?xf32>, %n: index) -> tensor<0x?xf32> {
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<0x?xf32> into tensor<?xf32>
  %other = tensor.expand_shape %flat [[0, 1]] output_shape [0, %n] : tensor<?xf32> into tensor<0x?xf32>
  return %other : tensor<0x?xf32>
}

func.func @borders(%t: tensor<4xf32>, %x: f32, %n: index) -> (tensor<?xf32>, tensor<4xf32>) {
  %c2 = arith.constant 2 : index
  %inner = tensor.pad %t low[%c2] high[1] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<?xf32>
  %outer = tensor.pad %inner low[1] high[%n] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %shifted = tensor.pad %t low[-1] high[1] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<4xf32>
  return %outer, %shifted : tensor<?xf32>, tensor<4xf32>
}

func.func @tiles(%t: tensor<32x32xf32>, %h: index, %w: index, %below: index, %right: index, %x: f32) -> tensor<4x8xf32> {
  %rows = tensor.extract_slice %t[3, 0] [%h, 32] [1, 1] : tensor<32x32xf32> to tensor<?x32xf32>
  %tall = tensor.pad %rows low[0, 0] high[%below, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<?x32xf32> to tensor<4x32xf32>
  %columns = tensor.extract_slice %tall[0, 5] [4, %w] [1, 1] : tensor<4x32xf32> to tensor<4x?xf32>
  %tile = tensor.pad %columns low[0, 0] high[0, %right] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<4x?xf32> to tensor<4x8xf32>
  return %tile : tensor<4x8xf32>
}
