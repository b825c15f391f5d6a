// RUN: --inline --cse --symbol-dce --split-input-file
// RUN: --sccp --remove-dead-values --loop-invariant-code-motion --split-input-file

!s = tensor<f32>
// Of each pair, only the plain custom calls are merged. What has an effect stays although it is unused.
func.func @effects(%s: !s, %shape: tensor<0xi64>, %token: !stablehlo.token) -> (!s, !s, !s, !s) {
  %0 = stablehlo.custom_call @plain(%s) : (!s) -> !s
  %1 = stablehlo.custom_call @plain(%s) : (!s) -> !s
  %2 = stablehlo.optimization_barrier %s : !s
  %3 = stablehlo.optimization_barrier %s : !s
  %4 = stablehlo.custom_call @log(%s) {has_side_effect = true} : (!s) -> !s
  %5 = stablehlo.rng %s, %s, %shape, distribution = NORMAL : (!s, !s, tensor<0xi64>) -> !s
  %6 = stablehlo.rng %s, %s, %shape, distribution = NORMAL : (!s, !s, tensor<0xi64>) -> !s
  %7 = "stablehlo.outfeed"(%s, %token) : (!s, !stablehlo.token) -> !stablehlo.token
  %8 = "stablehlo.collective_permute"(%s) {source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>} : (!s) -> !s
  %9 = stablehlo.composite "some.op" %s {decomposition = @decomposition} : (!s) -> !s
  return %0, %1, %2, %3 : !s, !s, !s, !s
}

func.func private @decomposition(%unused: !s) -> !s {
  %0 = stablehlo.constant dense<1.0> : !s
  return %0 : !s
}

// -----

!i = tensor<i32>
// No pass brings in a constant of `arith` or a poison of `ub`.
func.func @loop(%a: !i, %n: !i) -> !i {
  %one = stablehlo.constant dense<1> : !i
  %0:4 = stablehlo.while(%i = %a, %bound = %n, %step = %one, %unread = %a) : !i, !i, !i, !i cond {
    %more = stablehlo.compare LT, %i, %bound : (!i, !i) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %two = func.call @twice(%step) : (!i) -> !i
    %next = stablehlo.add %i, %two : !i
    %lower = stablehlo.negate %n : !i
    %other = stablehlo.negate %unread : !i
    stablehlo.return %next, %lower, %step, %other : !i, !i, !i, !i
  }
  return %0#0 : !i
}

func.func private @twice(%x: !i) -> !i {
  %0 = stablehlo.add %x, %x : !i
  return %0 : !i
}
