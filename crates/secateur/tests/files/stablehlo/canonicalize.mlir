// RUN: --canonicalize --split-input-file

!f = tensor<2xf32>
// Only the identities that hold for -0.0, infinity and NaN: the last three ops stay.
func.func @float_identities(%x: !f) -> (!f, !f, !f, !f) {
  %zero = stablehlo.constant dense<0.0> : !f
  %minus_zero = stablehlo.negate %zero : !f
  %one = stablehlo.constant dense<1.0> : !f
  %lowest = stablehlo.constant dense<0xFF800000> : !f
  %0 = stablehlo.add %minus_zero, %x : !f
  %1 = stablehlo.subtract %0, %zero : !f
  %2 = stablehlo.multiply %one, %1 : !f
  %3 = stablehlo.divide %2, %one : !f
  %4 = stablehlo.maximum %lowest, %3 : !f
  %5 = stablehlo.minimum %4, %x : !f
  %6 = stablehlo.negate %5 : !f
  %7 = stablehlo.negate %6 : !f
  %8 = stablehlo.add %x, %zero : !f
  %9 = stablehlo.multiply %x, %zero : !f
  %10 = stablehlo.subtract %x, %minus_zero : !f
  return %7, %8, %9, %10 : !f, !f, !f, !f
}

// A NaN, a subnormal and the greater of two zeros are left to the device.
func.func @float_constants() -> (!f, !f, !f, !f, tensor<2xi1>) {
  %zero = stablehlo.constant dense<0.0> : !f
  %minus_zero = stablehlo.constant dense<-0.0> : !f
  %tiny = stablehlo.constant dense<1.0e-20> : !f
  %one = stablehlo.constant dense<1.0> : !f
  %two = stablehlo.add %one, %one : !f
  %half = stablehlo.divide %one, %two : !f
  %0 = stablehlo.divide %zero, %zero : !f
  %1 = stablehlo.multiply %tiny, %tiny : !f
  %2 = stablehlo.maximum %zero, %minus_zero : !f
  %3 = stablehlo.compare EQ, %zero, %minus_zero, TOTALORDER : (!f, !f) -> tensor<2xi1>
  return %half, %0, %1, %2, %3 : !f, !f, !f, !f, tensor<2xi1>
}

// -----

!i = tensor<i8>
!u = tensor<ui8>
!b = tensor<i1>
func.func @integers(%x: !i) -> (!i, !u, !i, !b, !b, !b, !i, !i) {
  %i = stablehlo.constant dense<-6> : !i
  %j = stablehlo.constant dense<4> : !i
  %zero = stablehlo.subtract %j, %j : !i
  %u = stablehlo.constant dense<250> : !u
  %v = stablehlo.convert %j : (!i) -> !u
  %true = stablehlo.convert %j : (!i) -> !b
  %0 = stablehlo.divide %i, %j : !i
  %1 = stablehlo.divide %u, %v : !u
  %2 = stablehlo.divide %i, %zero : !i
  %3 = stablehlo.add %true, %true : !b
  %4 = stablehlo.compare LT, %i, %j, SIGNED : (!i, !i) -> !b
  %5 = stablehlo.compare LT, %u, %v : (!u, !u) -> !b
  %product = stablehlo.multiply %zero, %x : !i
  %ones = stablehlo.not %product : !i
  %masked = stablehlo.and %ones, %x : !i
  %6 = stablehlo.select %5, %i, %masked : !b, !i
  %7 = stablehlo.convert %u : (!u) -> !i
  return %0, %1, %2, %3, %4, %5, %6, %7 : !i, !u, !i, !b, !b, !b, !i, !i
}

// 257 is no bf16.
func.func @exact_conversions() -> (tensor<f32>, tensor<bf16>, tensor<bf16>, tensor<f32>) {
  %c = stablehlo.constant dense<257> : tensor<i32>
  %true = stablehlo.constant dense<true> : !b
  %0 = stablehlo.convert %c : (tensor<i32>) -> tensor<f32>
  %1 = stablehlo.convert %c : (tensor<i32>) -> tensor<bf16>
  %2 = stablehlo.convert %0 : (tensor<f32>) -> tensor<bf16>
  %3 = stablehlo.convert %true : (!b) -> tensor<f32>
  return %0, %1, %2, %3 : tensor<f32>, tensor<bf16>, tensor<bf16>, tensor<f32>
}

// -----

!q = tensor<2x!quant.uniform<i8:f32, 0.5>>
// The stored 1 stands for 0.5.
func.func @quantized(%x: !q) -> !q {
  %half = stablehlo.constant() <{value = dense<1> : tensor<2xi8>}> : () -> !q
  %0 = stablehlo.multiply %x, %half : !q
  return %0 : !q
}

// -----

!m = tensor<2x2xf32>
!t = tensor<2x2x2xf32>
func.func @unmoved(%m: !m, %s: tensor<f32>) -> !m {
  %0 = stablehlo.broadcast_in_dim %m, dims = [0, 1] : (!m) -> !m
  %1 = stablehlo.slice %0 [0:2, 0:2] : (!m) -> !m
  %2 = stablehlo.pad %1, %s, low = [0, 0], high = [0, 0], interior = [0, 0] : (!m, tensor<f32>) -> !m
  %3 = stablehlo.concatenate %2, dim = 1 : (!m) -> !m
  %4 = stablehlo.broadcast_in_dim %3, dims = [0, 2] : (!m) -> tensor<2x1x2xf32>
  %5 = stablehlo.reverse %4, dims = [1] : tensor<2x1x2xf32>
  %6 = stablehlo.reshape %5 : (tensor<2x1x2xf32>) -> !m
  %7 = stablehlo.tuple %s, %6 : tuple<tensor<f32>, !m>
  %8 = stablehlo.get_tuple_element %7[1] : (tuple<tensor<f32>, !m>) -> !m
  return %8 : !m
}

// Each of these keeps the type, and still moves elements.
func.func @moved(%m: !m, %s: tensor<f32>) -> !m {
  %0 = stablehlo.broadcast_in_dim %m, dims = [1, 0] : (!m) -> !m
  %1 = stablehlo.pad %0, %s, low = [1, 0], high = [-1, 0], interior = [0, 0] : (!m, tensor<f32>) -> !m
  %2 = stablehlo.reverse %1, dims = [0] : !m
  %3 = stablehlo.transpose %2, dims = [1, 0] : (!m) -> !m
  return %3 : !m
}

// The second reshape regroups elements, and the third has more dimensions than the result.
func.func @reshaped(%a: tensor<2x1xf32>, %b: tensor<4xf32>, %c: tensor<1x1x1x2xf32>) -> (!t, !t, !t) {
  %0 = stablehlo.reshape %a : (tensor<2x1xf32>) -> tensor<1x2xf32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [0, 1] : (tensor<1x2xf32>) -> !t
  %2 = stablehlo.reshape %b : (tensor<4xf32>) -> !m
  %3 = stablehlo.broadcast_in_dim %2, dims = [0, 1] : (!m) -> !t
  %4 = stablehlo.reshape %c : (tensor<1x1x1x2xf32>) -> tensor<2xf32>
  %5 = stablehlo.broadcast_in_dim %4, dims = [2] : (tensor<2xf32>) -> !t
  return %1, %3, %5 : !t, !t, !t
}

func.func @chains(%t: tensor<2x3x4xf32>, %v: tensor<3xf32>) -> (tensor<3x2x4xf32>, tensor<3x4x2xf32>, !m, tensor<i32>) {
  %0 = stablehlo.transpose %t, dims = [1, 2, 0] : (tensor<2x3x4xf32>) -> tensor<3x4x2xf32>
  %1 = stablehlo.transpose %0, dims = [0, 2, 1] : (tensor<3x4x2xf32>) -> tensor<3x2x4xf32>
  %2 = stablehlo.broadcast_in_dim %v, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %3 = stablehlo.broadcast_in_dim %2, dims = [2, 0] : (tensor<2x3xf32>) -> tensor<3x4x2xf32>
  %c = stablehlo.constant dense<3.0> : tensor<f32>
  %4 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<f32>) -> !m
  %5 = stablehlo.get_dimension_size %t, dim = 2 : (tensor<2x3x4xf32>) -> tensor<i32>
  return %1, %3, %4, %5 : tensor<3x2x4xf32>, tensor<3x4x2xf32>, !m, tensor<i32>
}

// -----

!i = tensor<i32>
// An index out of range takes the last branch.
func.func @branches(%a: !i, %b: !i) -> (!i, !i) {
  %index = stablehlo.constant dense<-1> : !i
  %true = stablehlo.constant dense<true> : tensor<i1>
  %0 = "stablehlo.case"(%index) ({ stablehlo.return %a : !i }, { stablehlo.return %b : !i }) : (!i) -> !i
  %1 = "stablehlo.if"(%true) ({ stablehlo.return %a : !i }, { stablehlo.return %b : !i }) : (tensor<i1>) -> !i
  return %0, %1 : !i, !i
}

// The bound never changes, and nothing reads the last value. A sharding keeps all in place.
func.func @loops(%a: !i, %n: !i) -> (!i, !i) {
  %0:3 = stablehlo.while(%i = %a, %bound = %n, %unread = %a) : !i, !i, !i cond {
    %more = stablehlo.compare LT, %i, %bound : (!i, !i) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %next = stablehlo.add %i, %i : !i
    stablehlo.return %next, %bound, %i : !i, !i, !i
  }
  %1:2 = stablehlo.while(%i = %a, %bound = %n) : !i, !i attributes {mhlo.sharding = "{{replicated}, {replicated}}"} cond {
    %more = stablehlo.compare LT, %i, %n : (!i, !i) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %next = stablehlo.add %i, %i : !i
    stablehlo.return %next, %bound : !i, !i
  }
  return %0#0, %1#0 : !i, !i
}
