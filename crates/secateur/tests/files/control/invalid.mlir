// RUN: --split-input-file

func.func @no_default(%k: i32) {
  cf.switch %k : i32, [1: ^a]
^a:
  return
}
// -----
func.func @case_without_value(%k: i32) {
  "cf.switch"(%k)[^a, ^a] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^a:
  return
}
// -----
func.func @three_weights(%c: i1) {
  cf.cond_br %c weights([1, 2, 3]), ^a, ^a
^a:
  return
}
// -----
func.func @no_counter(%n: index) {
  "scf.for"(%n, %n, %n) ({ scf.yield }) : (index, index, index) -> ()
  return
}
// -----
func.func @yields_another_type(%n: index, %f: f32) {
  %0 = scf.for %i = %n to %n step %n iter_args(%x = %f) -> f32 { scf.yield %n : index }
  return
}
// -----
func.func @result_without_else(%c: i1) {
  %0 = scf.if %c -> i1 { scf.yield %c : i1 }
  return
}
// -----
func.func @repeated_case(%n: index) {
  scf.index_switch %n case 1 { scf.yield } case 1 { scf.yield } default {}
  return
}
// -----
func.func @while_without_condition() {
  scf.while : () -> () { scf.yield } do { scf.yield }
  return
}
// -----
func.func @missing_reduction(%n: index) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {}
  return
}
// -----
func.func @too_few_bounds(%n: index) {
  scf.forall (%i, %j) in (%n) {}
  return
}
// -----
func.func @writes_elsewhere(%t: tensor<4xf32>) {
  %0 = scf.forall (%i) in (4) shared_outs(%out = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %t[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
    }
  }
  return
}
