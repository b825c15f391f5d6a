// RUN: %s
// RUN: %s --mlir-print-op-generic

!v = tensor<4xf32>
!s = tensor<f32>
!m = tensor<4x4xf32>
!i = tensor<i32>
!z = tensor<4xcomplex<f32>>
!t = !stablehlo.token

func.func @elementwise(%v: !v, %d: tensor<?xf32, #stablehlo.bounds<4>>, %s: !s, %p: tensor<i1>) {
  %0 = stablehlo.constant dense<1.0> : !v
  %1 = stablehlo.constant {some.note} dense<true> : tensor<i1>
  %2 = stablehlo.add %v, %0 : (!v, !v) -> !v
  %3 = stablehlo.multiply %v, %d : (!v, tensor<?xf32, #stablehlo.bounds<4>>) -> !v
  %4 = stablehlo.exponential %v {result_accuracy = #stablehlo.result_accuracy<atol = 0.0, rtol = 0.0, ulps = 0, mode = #stablehlo.result_accuracy_mode<DEFAULT>>} : !v
  %5 = stablehlo.tanh %v {result_accuracy = #stablehlo.result_accuracy<atol = 1.0e-5, ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : !v
  %6 = stablehlo.complex %v, %v : !z
  %7 = stablehlo.abs %6 : (!z) -> !v
  %8 = stablehlo.compare LT, %v, %0 : (!v, !v) -> tensor<4xi1>
  %9 = stablehlo.compare GE, %v, %0, TOTALORDER : (!v, !v) -> tensor<4xi1>
  %10 = stablehlo.select %p, %v, %0 : tensor<i1>, !v
  %11 = stablehlo.select %p, %v, %d : (tensor<i1>, !v, tensor<?xf32, #stablehlo.bounds<4>>) -> !v
  %12 = stablehlo.clamp %s, %v, %s : (!s, !v, !s) -> !v
  %13 = stablehlo.reduce_precision %v, format = e5m10 : !v
  %14 = stablehlo.bitcast_convert %v : (!v) -> !v
  %16 = chlo.square %v : !v -> !v
  %17 = chlo.zeta %v, %v : !v, !v -> !v
  %18:2 = chlo.top_k(%v, k = 2) : !v -> (tensor<2xf32>, tensor<2xi32>)
  %19 = chlo.broadcast_add %v, %s {broadcast_dimensions = array<i64>} : (!v, !s) -> !v
  %20 = chlo.broadcast_compare %v, %s {comparison_direction = #chlo<comparison_direction LT>} : (!v, !s) -> tensor<4xi1>
  %21 = chlo.broadcast_select %p, %v, %v : (tensor<i1>, !v, !v) -> !v
  %22 = chlo.constant dense<1> : !i
  %23 = "chlo.constant_like"(%v) {value = 1.0 : f32} : (!v) -> !v
  %24 = "chlo.mulhi"(%22, %22) : (!i, !i) -> !i
  %25 = chlo.is_inf %v : !v -> tensor<4xi1>
  %26 = stablehlo.constant dense<1> : tensor<ui8>
  %27 = "stablehlo.is_finite"(%v) : (!v) -> tensor<4xi1>
  return
}

func.func @shapes(%v: !v, %m: !m, %s: !s, %i: !i, %n: tensor<1xi32>) {
  %0 = stablehlo.broadcast_in_dim %v, dims = [1] : (!v) -> !m
  %1 = stablehlo.broadcast %v, sizes = [4] : (!v) -> !m
  %2 = stablehlo.concatenate %v, %v, dim = 0 : (!v, !v) -> tensor<8xf32>
  %3 = stablehlo.slice %m [0:4:2, 1:2] : (!m) -> tensor<2x1xf32>
  %4 = stablehlo.dynamic_slice %v, %i, sizes = [2] : (!v, !i) -> tensor<2xf32>
  %5 = stablehlo.dynamic_slice %s, sizes = [] : (!s) -> !s
  %6 = stablehlo.dynamic_update_slice %v, %4, %i : (!v, tensor<2xf32>, !i) -> !v
  %7 = stablehlo.pad %v, %s, low = [-1], high = [2], interior = [1] : (!v, !s) -> tensor<8xf32>
  %8 = stablehlo.transpose %m, dims = [1, 0] : (!m) -> !m
  %9 = stablehlo.reverse %m, dims = [1] : !m
  %10 = stablehlo.iota dim = 0 : !v
  %11 = stablehlo.dynamic_iota %n, dim = 0 : (tensor<1xi32>) -> tensor<?xf32>
  %12 = stablehlo.dynamic_broadcast_in_dim %v, %n, dims = [0] {known_nonexpanding_dimensions = array<i64: 0>} : (!v, tensor<1xi32>) -> tensor<?xf32>
  %13 = stablehlo.get_dimension_size %12, dim = 0 : (tensor<?xf32>) -> !i
  %14 = stablehlo.set_dimension_size %v, %i, dim = 0 : (!v, !i) -> tensor<?xf32, #stablehlo.type_extensions<bounds = [4]>>
  %15 = "stablehlo.gather"(%v, %n) {dimension_numbers = #stablehlo.gather<start_index_map = [0], offset_dims = [], collapsed_slice_dims = [0], index_vector_dim = 0>, indices_are_sorted = false, slice_sizes = array<i64: 1>} : (!v, tensor<1xi32>) -> !s
  %16 = stablehlo.tuple %v, %s : tuple<!v, !s>
  %17 = stablehlo.get_tuple_element %16[1] : (tuple<!v, !s>) -> !s
  %18 = stablehlo.tuple : tuple<>
  %19 = stablehlo.slice %s [] : (!s) -> !s
  %20 = "stablehlo.dynamic_update_slice"(%s, %s) : (!s, !s) -> !s
  return
}

func.func @algebra(%v: !v, %m: !m, %z: !z, %x: tensor<1x8x2xf32>, %k: tensor<3x2x4xf32>) {
  %0 = stablehlo.dot %m, %v, precision = [DEFAULT, HIGH] : (!m, !v) -> !v
  %1 = stablehlo.dot_general %m, %m, batching_dims = [0] x [0], contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT], algorithm = <lhs_precision_type = tf32, rhs_precision_type = tf32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false> : (!m, !m) -> !v
  %2 = stablehlo.dot_general %v, %v, contracting_dims = [] x [] : (!v, !v) -> !m
  %3 = stablehlo.convolution(%x, %k) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {pad = [[1, 1]], stride = [2], lhs_dilate = [1], rhs_dilate = [1], reverse = [1]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision HIGH>, #stablehlo<precision HIGH>]} : (tensor<1x8x2xf32>, tensor<3x2x4xf32>) -> tensor<1x4x4xf32>
  %4 = stablehlo.convolution(%m, %m) dim_numbers = [b, f]x[i, o]->[b, f], window = {pad = []} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (!m, !m) -> !m
  %5 = stablehlo.fft %z, type = IFFT, length = [4] : (!z) -> !z
  %6 = stablehlo.cholesky %m, lower = true : !m
  %7 = stablehlo.cholesky %m, lower = false : !m
  %8 = "stablehlo.triangular_solve"(%m, %m) {left_side = true, lower = false, transpose_a = #stablehlo<transpose ADJOINT>, unit_diagonal = false} : (!m, !m) -> !m
  %9:3 = "stablehlo.batch_norm_training"(%m, %v, %v) {epsilon = 0.5 : f32, feature_index = 1 : i64} : (!m, !v, !v) -> (!m, !v, !v)
  %10:3 = "stablehlo.batch_norm_grad"(%m, %v, %v, %v, %m) {epsilon = 0.5 : f32, feature_index = 1 : i64} : (!m, !v, !v, !v, !m) -> (!m, !v, !v)
  %11 = "stablehlo.einsum"(%v, %v) {einsum_config = "a,a->a"} : (!v, !v) -> !v
  %12 = "stablehlo.dot"(%m, %v) {precision_config = []} : (!m, !v) -> !v
  %13 = "stablehlo.unary_einsum"(%v) {einsum_config = "a->a"} : (!v) -> !v
  return
}

func.func @regions(%v: !v, %s: !s, %i: !i, %p: tensor<i1>) {
  %0 = stablehlo.reduce(%v init: %s) applies stablehlo.add across dimensions = [0] {some.note} : (!v, !s) -> !s
  %1 = stablehlo.reduce(%v init: %s) across dimensions = [0] {some.note} : (!v, !s) -> !s
   reducer(%a: !s, %b: !s) {
    %r = stablehlo.maximum %b, %a : !s
    stablehlo.return %r : !s
  }
  %2:2 = stablehlo.reduce(%v init: %s), (%v init: %s) across dimensions = [0] : (!v, !v, !s, !s) -> (!s, !s)
   reducer(%a: !s, %b: !s) (%c: !s, %d: !s) {
    stablehlo.return %a, %d : !s, !s
  }
  %3 = stablehlo.reduce(%v init: %s) applies stablehlo.minimum across dimensions = [0] : (!v, !s) -> !s
  %4:2 = stablehlo.while(%a = %v, %b = %p) : !v, tensor<i1> attributes {some.note}
  cond {
    stablehlo.return %b : tensor<i1>
  } do {
    stablehlo.return %a, %p : !v, tensor<i1>
  }
  stablehlo.while() cond {
    stablehlo.return %p : tensor<i1>
  } do {
    stablehlo.return
  }
  %5 = "stablehlo.if"(%p) ({ stablehlo.return %v : !v }, { stablehlo.return %4#0 : !v }) : (tensor<i1>) -> !v
  %6 = "stablehlo.case"(%i) ({ stablehlo.return %v : !v }) : (!i) -> !v
  %7 = "stablehlo.sort"(%v) ({
  ^bb0(%a: !s, %b: !s):
    stablehlo.return %p : tensor<i1>
  }) {dimension = -1 : i64, is_stable = false} : (!v) -> !v
  %8 = "stablehlo.map"(%v) ({
  ^bb0(%a: !s):
    stablehlo.return %s : !s
  }) {dimensions = array<i64: 0>} : (!v) -> !v
  return
}

func.func @effects(%v: !v, %s: !s, %n: tensor<1xi64>, %state: tensor<2xui64>) {
  %0 = stablehlo.create_token : !t
  %1 = stablehlo.after_all %0, %0 : !t
  %2 = stablehlo.after_all : !t
  %3:2 = "stablehlo.infeed"(%1) {infeed_config = ""} : (!t) -> (!v, !t)
  %4 = "stablehlo.outfeed"(%v, %1) : (!v, !t) -> !t
  %5 = "stablehlo.send"(%v, %1) {channel_handle = #stablehlo.channel_handle<handle = 0, type = 2>, is_host_transfer = true} : (!v, !t) -> !t
  %6 = stablehlo.rng %s, %s, %n, distribution = NORMAL : (!s, !s, tensor<1xi64>) -> !v
  %7:2 = stablehlo.rng_bit_generator %state, algorithm = PHILOX : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
  %8:2 = stablehlo.optimization_barrier {some.note} %v, %s : !v, !s
  stablehlo.optimization_barrier()
  %9 = stablehlo.custom_call @"a target"(%v) {api_version = 1 : i32, backend_config = "", called_computations = [], has_side_effect = false} : (!v) -> !v
  %10 = stablehlo.custom_call @kernel(%v) {api_version = 4 : i32, backend_config = {size = 1}, called_computations = [@identity], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]} : (!v) -> !v
  %11 = stablehlo.composite "some.op" %v {composite_attributes = {}, decomposition = @identity, version = 0 : i32} : (!v) -> !v
  %12 = "stablehlo.all_reduce"(%v) ({
  ^bb0(%a: !s, %b: !s):
    stablehlo.return %a : !s
  }) {replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, channel_handle = #stablehlo.channel_handle<type = 1, handle = 1>, use_global_device_ids} : (!v) -> !v
  %13 = stablehlo.replica_id : tensor<ui32>
  %14 = stablehlo.custom_call @kernel(%v) {output_operand_aliases = []} : (!v) -> !v
  return
}

func.func private @identity(%v: !v) -> !v {
  return %v : !v
}
