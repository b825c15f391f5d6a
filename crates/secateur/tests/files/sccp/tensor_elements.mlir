// RUN: --sccp

// Equal constants are the same index, before they are merged too.
func.func @read_back(%t: tensor<4xi32>) -> (i32, i32) {
  %seven = arith.constant 7 : i32
  %first = arith.constant 0 : index
  %again = arith.constant 0 : index
  %second = arith.constant 1 : index
  %new = tensor.insert %seven into %t[%first] : tensor<4xi32>
  %known = tensor.extract %new[%again] : tensor<4xi32>
  %unknown = tensor.extract %new[%second] : tensor<4xi32>
  return %known, %unknown : i32, i32
}
