// RUN: --canonicalize
!m = tensor<4x4xf32>
!any = tensor<?x?xf32>
!tiled = tensor<2x4x2xf32>
#all = affine_map<(i, j) -> (i, j)>
#diagonal = affine_map<(i) -> (i, i)>

// The copy of a diagonal is no copy of the whole.
func.func @identity(%a: !m, %b: !m, %buffer: memref<4xf32>) -> (!m, !m) {
  %0 = linalg.generic {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
    ins(%a : !m) outs(%b : !m) {
  ^bb0(%x: f32, %old: f32):
    linalg.yield %x : f32
  } -> !m
  %1 = linalg.generic {indexing_maps = [#diagonal, #diagonal], iterator_types = ["parallel"]}
    ins(%a : !m) outs(%b : !m) {
  ^bb0(%x: f32, %old: f32):
    linalg.yield %x : f32
  } -> !m
  linalg.copy ins(%buffer : memref<4xf32>) outs(%buffer : memref<4xf32>)
  return %0, %1 : !m, !m
}

func.func @moves(%v: tensor<2xf32>, %m: tensor<2x3xf32>, %a: tensor<2x3x4xf32>, %b: tensor<3x4x2xf32>,
                 %c: tensor<4x3x2xf32>) -> (tensor<4x3x2xf32>, tensor<2x3x4xf32>, tensor<3x4x2xf32>) {
  %0 = linalg.transpose ins(%a : tensor<2x3x4xf32>) outs(%b : tensor<3x4x2xf32>) permutation = [1, 2, 0]
  %1 = linalg.transpose ins(%0 : tensor<3x4x2xf32>) outs(%c : tensor<4x3x2xf32>) permutation = [1, 0, 2]
  %2 = linalg.broadcast ins(%v : tensor<2xf32>) outs(%m : tensor<2x3xf32>) dimensions = [1]
  %3 = linalg.broadcast ins(%2 : tensor<2x3xf32>) outs(%a : tensor<2x3x4xf32>) dimensions = [2]
  %4 = linalg.broadcast ins(%m : tensor<2x3xf32>) outs(%a : tensor<2x3x4xf32>) dimensions = [2]
  %5 = linalg.transpose ins(%4 : tensor<2x3x4xf32>) outs(%b : tensor<3x4x2xf32>) permutation = [1, 2, 0]
  return %1, %3, %5 : tensor<4x3x2xf32>, tensor<2x3x4xf32>, tensor<3x4x2xf32>
}

// The second product would not verify with the sizes that its casts hide.
func.func @sizes(%a: tensor<3x4xf32>, %b: !any, %c: !any) -> (tensor<?x5xf32>, !any) {
  %hidden = tensor.cast %a : tensor<3x4xf32> to !any
  %0 = linalg.matmul ins(%hidden, %b : !any, !any) outs(%c : !any) -> !any
  %1 = tensor.cast %0 : !any to tensor<?x5xf32>
  %2 = linalg.matmul ins(%hidden, %hidden : !any, !any) outs(%c : !any) -> !any
  return %1, %2 : tensor<?x5xf32>, !any
}

func.func @one_step(%out: tensor<1x4xindex>) -> tensor<1x4xindex> {
  %0 = linalg.map outs(%out : tensor<1x4xindex>) (%old: index) {
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %sum = arith.addi %i, %j : index
    linalg.yield %sum : index
  }
  return %0 : tensor<1x4xindex>
}

// A copy that converts its elements is no fill with the same value.
func.func @fills(%x: f32, %a: !m, %b: !m, %wide: tensor<4x4xf64>, %i: index)
    -> (f32, tensor<16xf32>, !m, tensor<4x4xf64>, !m, tensor<?x4xf32>) {
  %full = linalg.fill ins(%x : f32) outs(%a : !m) -> !m
  %0 = tensor.extract %full[%i, %i] : !m
  %1 = tensor.collapse_shape %full [[0, 1]] : !m into tensor<16xf32>
  %2 = linalg.copy ins(%full : !m) outs(%b : !m) -> !m
  %3 = linalg.copy ins(%full : !m) outs(%wide : tensor<4x4xf64>) -> tensor<4x4xf64>
  %4 = linalg.copy ins(%b : !m) outs(%full : !m) -> !m
  %5 = tensor.pad %full low[%i, 0] high[1, 0] {
  ^bb0(%row: index, %column: index):
    tensor.yield %x : f32
  } : !m to tensor<?x4xf32>
  return %0, %1, %2, %3, %4, %5 : f32, tensor<16xf32>, !m, tensor<4x4xf64>, !m, tensor<?x4xf32>
}

// The second border covers what the first insertion wrote.
func.func @borders(%x: f32, %part: tensor<2xf32>, %whole: tensor<9xf32>) -> tensor<9xf32> {
  %full = linalg.fill ins(%x : f32) outs(%whole : tensor<9xf32>) -> tensor<9xf32>
  %padded = tensor.pad %part low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<4xf32>
  %0 = tensor.insert_slice %padded into %full[2] [4] [1] : tensor<4xf32> into tensor<9xf32>
  %1 = tensor.insert_slice %padded into %0[4] [4] [1] : tensor<4xf32> into tensor<9xf32>
  return %1 : tensor<9xf32>
}

func.func @packing(%a: !m, %t: !tiled, %x: f32, %any: !any) -> (!m, !tiled, !tiled, tensor<3x4xf32>, !tiled) {
  %0 = linalg.pack %a padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [2] into %t : !m -> !tiled
  %1 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [2] into %a : !tiled -> !m
  %2 = linalg.unpack %t inner_dims_pos = [0] inner_tiles = [2] into %a : !tiled -> !m
  %3 = tensor.extract_slice %2[0, 0] [3, 4] [1, 1] : !m to tensor<3x4xf32>
  %ones = arith.constant dense<1.0> : !m
  %4 = linalg.pack %ones inner_dims_pos = [0] inner_tiles = [2] into %t : !m -> !tiled
  %5 = linalg.pack %any inner_dims_pos = [0] inner_tiles = [2] into %t : !any -> !tiled
  return %1, %0, %4, %3, %5 : !m, !tiled, !tiled, tensor<3x4xf32>, !tiled
}

// The result may have three rows, where the source has four.
func.func @round_trip_that_may_drop(%a: tensor<?x4xf32>, %b: tensor<?x4xf32>, %t: !tiled) -> tensor<?x4xf32> {
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %t : tensor<?x4xf32> -> !tiled
  %1 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [2] into %b : !tiled -> tensor<?x4xf32>
  return %1 : tensor<?x4xf32>
}
