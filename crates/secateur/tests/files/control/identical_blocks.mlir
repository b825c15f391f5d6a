// RUN: --canonicalize=region-simplify=aggressive

func.func @differing_operands_become_arguments(%k: i32, %x: i64, %y: i64, %z: i64) -> i64 {
  cf.switch %k : i32, [default: ^a, 1: ^b, 2: ^c]
^a:
  %0 = "some.op"(%x, %x, %z) : (i64, i64, i64) -> i64
  return %0 : i64
^b:
  %1 = "some.op"(%y, %y, %z) : (i64, i64, i64) -> i64
  return %1 : i64
^c:
  %2 = "another.op"(%y, %y, %z) : (i64, i64, i64) -> i64
  return %2 : i64
}

func.func @an_unknown_branch_passes_nothing_more(%x: i64, %y: i64) -> i64 {
  "some.branch"()[^a, ^b, ^c] : () -> ()
^a:
  return %x : i64
^b:
  return %y : i64
^c:
  return %x : i64
}

func.func @value_used_in_another_block(%x: i64) -> i64 {
  cf.br ^first
^first:
  %kept = "some.op"() : () -> i64
  cf.br ^test
^second:
  %lost = "some.op"() : () -> i64
  cf.br ^test
^test:
  %c = "some.test"() : () -> i1
  cf.cond_br %c, ^second, ^out
^out:
  return %kept : i64
}

func.func @merged_exits_make_their_predecessors_alike(%c: i1, %d: i1) {
  cf.cond_br %c, ^a, ^b
^a:
  "some.op"() : () -> ()
  cf.cond_br %d, ^exit_a, ^other
^b:
  "some.op"() : () -> ()
  cf.cond_br %d, ^exit_b, ^other
^exit_a:
  return
^exit_b:
  return
^other:
  "some.exit"() : () -> ()
}
