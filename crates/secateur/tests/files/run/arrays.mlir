// RUN: run %s --entry tensors [[1,2,3],[4,5,6]] 1
// RUN: run %s --entry tensors [[1,2,3],[4,5,6]] 2
// RUN: run %s --entry structured [[1,2],[3,4]]
// RUN: run %s --entry tiles [1,2,3]
// RUN: run %s --entry loops 7:0 -7
// RUN: run %s --entry vectors [[1,2,3],[4,5,6]] [7,8,9]
// RUN: run %s --entry in_parts [1,2,4] 2

// A window that leaves the tensor is poison.
func.func @tensors(%t: tensor<?x3xi8>, %row: index) -> (tensor<2xi8>, tensor<?x3xi8>, tensor<4xindex>) {
  %ends = tensor.extract_slice %t[%row, 0] [1, 2] [1, 2] : tensor<?x3xi8> to tensor<2xi8>
  %put = tensor.insert_slice %ends into %t[0, 1] [2, 1] [1, 1] : tensor<2xi8> into tensor<?x3xi8>
  %rows = tensor.splat %row : tensor<1xindex>
  %padded = tensor.pad %rows low[2] high[1] {
  ^bb0(%i: index):
    %square = arith.muli %i, %i : index
    tensor.yield %square : index
  } : tensor<1xindex> to tensor<4xindex>
  return %ends, %put, %padded : tensor<2xi8>, tensor<?x3xi8>, tensor<4xindex>
}

// The square of a matrix, and the sums of its rows with each element weighted by its column.
func.func @structured(%a: tensor<2x2xi64>) -> (tensor<2x2xi64>, tensor<2xi64>) {
  %zeros = arith.constant dense<0> : tensor<2x2xi64>
  %square = linalg.matmul ins(%a, %a : tensor<2x2xi64>, tensor<2x2xi64>) outs(%zeros : tensor<2x2xi64>) -> tensor<2x2xi64>
  %init = arith.constant dense<100> : tensor<2xi64>
  %sums = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
    iterator_types = ["parallel", "reduction"]
  } ins(%a : tensor<2x2xi64>) outs(%init : tensor<2xi64>) {
  ^bb0(%x: i64, %sum: i64):
    %j = linalg.index 1 : index
    %weight = arith.index_cast %j : index to i64
    %term = arith.muli %x, %weight : i64
    %next = arith.addi %sum, %term : i64
    linalg.yield %next : i64
  } -> tensor<2xi64>
  return %square, %sums : tensor<2x2xi64>, tensor<2xi64>
}

// The first elements in reverse, and their sum.
func.func @in_parts(%t: tensor<3xi8>, %n: index) -> (tensor<3xi8>, i8) {
  %reversed = scf.forall (%i) in (%n) shared_outs(%out = %t) -> tensor<3xi8> {
    %j = affine.apply affine_map<(i)[n] -> (n - 1 - i)>(%i)[%n]
    %one = tensor.extract_slice %t[%i] [1] [1] : tensor<3xi8> to tensor<1xi8>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %one into %out[%j] [1] [1] : tensor<1xi8> into tensor<3xi8>
    }
  }
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i8
  %mask = vector.create_mask %n : vector<3xi1>
  %v = vector.transfer_read %t[%c0], %zero : tensor<3xi8>, vector<3xi8>
  %sum = vector.mask %mask { vector.reduction <add>, %v, %zero : vector<3xi8> into i8 } : vector<3xi1> -> i8
  return %reversed, %sum : tensor<3xi8>, i8
}

func.func @tiles(%t: tensor<3xi8>) -> (tensor<2x2xi8>, tensor<3xi8>) {
  %nine = arith.constant 9 : i8
  %empty = tensor.empty() : tensor<2x2xi8>
  %tiled = linalg.pack %t padding_value(%nine : i8) inner_dims_pos = [0] inner_tiles = [2] into %empty
    : tensor<3xi8> -> tensor<2x2xi8>
  %plain = linalg.unpack %tiled inner_dims_pos = [0] inner_tiles = [2] into %t : tensor<2x2xi8> -> tensor<3xi8>
  return %tiled, %plain : tensor<2x2xi8>, tensor<3xi8>
}

// Of 1, 3 and 5, the first and the last go to the place after them. Digits round down: -7 = -2 * 4 + 1.
func.func @loops(%m: memref<7xindex>, %x: index) -> (index, index) {
  affine.for %i = 1 to min affine_map<() -> (6, 9)>() step 2 {
    affine.if affine_set<(i) : (i mod 4 - 1 == 0)>(%i) {
      affine.store %i, %m[%i + 1] : memref<7xindex>
    }
  }
  %digits:2 = affine.delinearize_index %x into (4) : index, index
  return %digits#0, %digits#1 : index, index
}

func.func @vectors(%v: vector<2x3xi8>, %m: memref<3xi8>) -> (vector<3x2xi8>, vector<3xi8>, vector<3xi8>, vector<1xi24>) {
  %turned = vector.transpose %v, [1, 0] : vector<2x3xi8> to vector<3x2xi8>
  %c1 = arith.constant 1 : index
  %pad = arith.constant -1 : i8
  %tail = vector.transfer_read %m[%c1], %pad : memref<3xi8>, vector<3xi8>
  %sums = vector.multi_reduction <add>, %v, %tail [0] : vector<2x3xi8> to vector<3xi8>
  %row = vector.extract %v[0] : vector<3xi8> from vector<2x3xi8>
  %word = vector.bitcast %row : vector<3xi8> to vector<1xi24>
  vector.transfer_write %row, %m[%c1] : vector<3xi8>, memref<3xi8>
  return %turned, %tail, %sums, %word : vector<3x2xi8>, vector<3xi8>, vector<3xi8>, vector<1xi24>
}
