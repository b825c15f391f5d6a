// RUN: --canonicalize

func.func @trip_counts(%n: i8) {
  %low = arith.constant -100 : i8
  %high = arith.constant 50 : i8
  %step = arith.constant 120 : i8
  scf.for %i = %low to %high step %step : i8 { "runs.twice"(%i) : (i8) -> () }
  scf.for unsigned %i = %low to %high step %step : i8 { "never.runs"(%i) : (i8) -> () }
  scf.for unsigned %i = %high to %low step %step : i8 { "runs.once"(%i) : (i8) -> () }
  %above = arith.addi %n, %high overflow<nsw> : i8
  scf.for %i = %n to %above step %step : i8 { "runs.once"(%i) : (i8) -> () }
  scf.for unsigned %i = %n to %above step %step : i8 { "may.wrap"(%i) : (i8) -> () }
  return
}

func.func @carried_values(%n: index, %step: index, %x: i64, %y: i64) -> (i64, i64, i64) {
  %zero = arith.constant 0 : index
  %0:6 = scf.for %i = %zero to %n step %step iter_args(%same = %x, %a = %y, %twin = %y, %p = %x, %q = %y, %last = %x)
      -> (i64, i64, i64, i64, i64, i64) {
    %next = "some.op"(%same, %a, %twin) : (i64, i64, i64) -> i64
    scf.yield %same, %next, %next, %q, %p, %y : i64, i64, i64, i64, i64, i64
  }
  return %0#0, %0#2, %0#5 : i64, i64, i64
}

// Only the first tensor is known to keep its size.
func.func @carried_casts(%n: index, %step: index, %t: tensor<4xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %loose = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %0:2 = scf.for %i = %step to %n step %step iter_args(%a = %loose, %b = %loose) -> (tensor<?xf32>, tensor<?xf32>) {
    %same, %grown = "some.op"(%a, %b) : (tensor<?xf32>, tensor<?xf32>) -> (tensor<4xf32>, tensor<?xf32>)
    %next = tensor.cast %same : tensor<4xf32> to tensor<?xf32>
    scf.yield %next, %grown : tensor<?xf32>, tensor<?xf32>
  }
  return %0#0, %0#1 : tensor<?xf32>, tensor<?xf32>
}

func.func @while_knows_its_condition(%x: i64, %limit: i64) -> i64 {
  %0:2 = scf.while (%i = %x) : (i64) -> (i64, i1) {
    %go = arith.cmpi slt, %i, %limit : i64
    scf.condition(%go) %i, %go : i64, i1
  } do {
  ^bb0(%i: i64, %go: i1):
    %done = arith.cmpi sge, %i, %limit : i64
    %unsigned = arith.cmpi ult, %i, %limit : i64
    %next = "some.op"(%go, %done, %unsigned) : (i1, i1, i1) -> i64
    scf.yield %next : i64
  }
  return %0#0 : i64
}

func.func @while_forwards_in_another_order(%x: i64, %y: f32) -> (f32, i64) {
  %0:2 = scf.while (%a = %x, %b = %y) : (i64, f32) -> (f32, i64) {
    %go = "some.test"() : () -> i1
    scf.condition(%go) %b, %a : f32, i64
  } do {
  ^bb0(%b: f32, %a: i64):
    %next:2 = "some.op"(%a, %b) : (i64, f32) -> (i64, f32)
    scf.yield %next#0, %next#1 : i64, f32
  }
  return %0#0, %0#1 : f32, i64
}

func.func @while_forwards_the_result_of_an_if_twice(%x: i64) -> i64 {
  %0:2 = scf.while (%i = %x) : (i64) -> (i64, i64) {
    %go = "some.test"(%i) : (i64) -> i1
    %t = scf.if %go -> i64 {
      %a = "some.op"(%i) : (i64) -> i64
      scf.yield %a : i64
    } else {
      scf.yield %x : i64
    }
    scf.condition(%go) %t, %t : i64, i64
  } do {
  ^bb0(%p: i64, %q: i64):
    %next = "another.op"(%p, %q) : (i64, i64) -> i64
    scf.yield %next : i64
  }
  return %0#1 : i64
}

func.func @parallel_dimensions(%n: index, %x: index) -> index {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.parallel (%i, %j) = (%zero, %zero) to (%one, %n) step (%one, %one) {
    scf.parallel (%k) = (%one) to (%x) step (%one) {
      "some.op"(%i, %j, %k) : (index, index, index) -> ()
    }
  }
  %0 = scf.parallel (%i) = (%zero) to (%one) step (%one) init (%x) -> index {
    scf.reduce(%n : index) {
    ^bb0(%a: index, %b: index):
      %sum = "some.sum"(%a, %b) : (index, index) -> index
      scf.reduce.return %sum : index
    }
  }
  return %0 : index
}

func.func @forall_outputs(%part: tensor<1xf32>, %t: tensor<4xf32>) -> (tensor<?xf32>, tensor<4xf32>, tensor<4xf32>) {
  %four = arith.constant 4 : index
  %loose = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %0:2 = scf.forall (%i, %j) in (%four, 1) shared_outs(%a = %loose, %b = %t) -> (tensor<?xf32>, tensor<4xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %a[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  %1 = scf.forall (%i) in (1) shared_outs(%a = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %a[1] [1] [1] : tensor<1xf32> into tensor<4xf32>
      tensor.parallel_insert_slice %part into %a[2] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %0#0, %0#1, %1 : tensor<?xf32>, tensor<4xf32>, tensor<4xf32>
}
