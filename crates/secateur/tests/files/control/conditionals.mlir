// RUN: --canonicalize

func.func @constant_choices(%x: i64) -> (i64, i64) {
  %false = arith.constant false
  %two = arith.constant 2 : index
  %0 = scf.if %false -> i64 {
    %a = "never.runs"() : () -> i64
    scf.yield %a : i64
  } else {
    scf.yield %x : i64
  }
  %1 = scf.index_switch %two -> i64
  case 2 {
    %b = "some.op"() : () -> i64
    scf.yield %b : i64
  }
  default {
    scf.yield %x : i64
  }
  return %0, %1 : i64, i64
}

func.func @row_with_a_negation(%c: i1, %x: i64) -> i64 {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %c {
    "some.use"(%c) : (i1) -> ()
  }
  %0 = scf.if %c -> i64 {
    %a = "first.then"() : () -> i64
    scf.yield %a : i64
  } else {
    scf.yield %x : i64
  }
  scf.if %not {
    "second.then"(%0) : (i64) -> ()
  }
  return %0 : i64
}

// `%inner` may be poison where `%outer` is false, so the two are not joined by `andi`.
func.func @nested(%outer: i1, %inner: i1, %x: i64) -> i64 {
  %0 = scf.if %outer -> i64 {
    %1 = scf.if %inner -> i64 {
      %a = "some.op"() : () -> i64
      scf.yield %a : i64
    } else {
      scf.yield %x : i64
    }
    scf.yield %1 : i64
  } else {
    scf.yield %x : i64
  }
  return %0 : i64
}

func.func @outside_values(%c: i1, %x: i64, %y: i64) -> (i64, i64) {
  %0:2 = scf.if %c -> (i64, i64) {
    "some.op"() : () -> ()
    scf.yield %x, %x : i64, i64
  } else {
    scf.yield %y, %x : i64, i64
  }
  return %0#0, %0#1 : i64, i64
}

func.func @region_with_two_exits(%c: i1, %x: i64) -> i64 {
  %0 = scf.execute_region -> i64 {
    cf.cond_br %c, ^a, ^b
  ^a:
    %a = "some.op"() : () -> i64
    scf.yield %a : i64
  ^b:
    scf.yield %x : i64
  }
  return %0 : i64
}
