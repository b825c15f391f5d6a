// RUN: --sccp
// The extract folds only once its indices and the insert's are the same ops. It is dead, and goes in the same run.
func.func @f(%t: tensor<2xi16>) {
  %seven = arith.constant 7 : i16
  %i = arith.constant 1 : index
  %inserted = tensor.insert %seven into %t[%i] : tensor<2xi16>
  %j = arith.constant 1 : index
  %extracted = tensor.extract %inserted[%j] : tensor<2xi16>
  return
}
