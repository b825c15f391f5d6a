// RUN:
// RUN: --mlir-print-op-generic
!m = tensor<4x4xf32>
!v = tensor<4xf32>
!bytes = tensor<4x4xi8>
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
#sum = {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"], doc = "sums", library_call = "sum"}
#transposed = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]

func.func @spelled_regions(%m: !m, %v: !v, %buffer: memref<4xindex> {my.tag = affine_map<(i) -> (i + 1)>}) {
  %0 = linalg.generic #sum ins(%m : !m) outs(%v : !v) attrs = {tag} {
  ^bb0(%x: f32, %total: f32):
    %next = arith.addf %total, %x : f32
    linalg.yield %next : f32
  } -> !v
  linalg.map outs(%buffer : memref<4xindex>) (%old: index) {
    %i = linalg.index 0 : index
    linalg.yield %i : index
  }
  %1 = linalg.map {arith.subf {fastmath = #arith.fastmath<nnan>}} ins(%m, %m : !m, !m) outs(%m : !m)
  %2 = linalg.reduce {arith.subf} ins(%m : !m) outs(%v : !v) dimensions = [1] {tag}
  // The short form would swap these operands.
  %3 = linalg.reduce ins(%m : !m) outs(%v : !v) dimensions = [0] (%x: f32, %total: f32) {
    %next = arith.subf %x, %total : f32
    linalg.yield %next : f32
  }
  return
}

func.func @implied_regions(%m: !m, %v: !v, %b: !bytes, %z: tensor<4x4xcomplex<f64>>, %x: f32, %zero: i32) {
  %0 = linalg.fill ins(%x : f32) outs(%m : !m) -> !m
  %1 = linalg.transpose ins(%m : !m) outs(%m : !m) permutation = [1, 0]
  %2 = linalg.broadcast ins(%v : !v) outs(%m : !m) dimensions = [0]
  %3 = linalg.reciprocal ins(%m : !m) outs(%m : !m) -> !m
  %4 = linalg.copy ins(%m : !m) outs(%z : tensor<4x4xcomplex<f64>>) -> tensor<4x4xcomplex<f64>>
  %5 = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%b, %m : !bytes, !m) outs(%m : !m) -> !m
  %6 = linalg.contract indexing_maps = #transposed ins(%b, %b : !bytes, !bytes) outs(%b : !bytes) -> !bytes
  %7 = linalg.quantized_matmul ins(%b, %b, %zero, %zero : !bytes, !bytes, i32, i32) outs(%b : !bytes) -> !bytes
  %8 = linalg.elementwise kind=#linalg.elementwise_kind<max_signed> indexing_maps = [#all, #row, #all]
    ins(%m, %v : !m, !v) outs(%m : !m) -> !m
  return
}

func.func @window(%in: memref<1x9x7x2xi8>, %window: memref<2x3xi8>, %out: memref<1x4x3x2xi32>) {
  linalg.pooling_nhwc_max_unsigned {strides = dense<[2, 1]> : vector<2xi64>, dilations = dense<[1, 2]> : vector<2xi64>}
    ins(%in, %window : memref<1x9x7x2xi8>, memref<2x3xi8>) outs(%out : memref<1x4x3x2xi32>)
  return
}

func.func @no_region(%m: !m, %tiled: tensor<4x?x?xf32>, %x: f32, %n: index, %filter: tensor<2x3x3x5xf32>,
                     %prepared: tensor<6x6x5x2xf32>) {
  %0 = linalg.softmax dimension(1) ins(%m : !m) outs(%m : !m) -> !m
  %1 = linalg.pack %m padding_value(%x : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [%n]
    into %tiled : !m -> tensor<4x?x?xf32>
  %2 = linalg.unpack %1 inner_dims_pos = [1] inner_tiles = [%n] into %m : tensor<4x?x?xf32> -> !m
  %3 = linalg.winograd_filter_transform fmr(F_4_3) ins(%filter : tensor<2x3x3x5xf32>)
    outs(%prepared : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  return
}
