// RUN: --canonicalize
// RUN: --canonicalize=top-down=false

func.func @guard_cuts_off_a_loop(%x: i64, %again: i1) -> i64 {
  %false = arith.constant false
  cf.assert %again, "stays"
  cf.cond_br %false, ^head(%x : i64), ^out(%x : i64)
^head(%i: i64):
  cf.cond_br %again, ^latch, ^out(%i : i64)
^latch:
  %next = arith.muli %i, %i : i64
  cf.br ^head(%next : i64)
^out(%r: i64):
  %true = arith.constant true
  cf.assert %true, "goes"
  return %r : i64
}

func.func @empty_arms_become_a_select(%c: i1, %x: i64, %y: i64) -> (i64, i64) {
  cf.cond_br %c, ^swap(%x, %y : i64, i64), ^out(%x, %y : i64, i64)
^swap(%a: i64, %b: i64):
  cf.br ^out(%b, %b : i64, i64)
^out(%p: i64, %q: i64):
  return %p, %q : i64, i64
}

func.func @ring_of_empty_blocks(%c: i1) {
  cf.cond_br %c, ^a, ^b
^a:
  cf.br ^b
^b:
  cf.br ^a
}

func.func @condition_is_known_only_behind_its_edge(%c: i1) {
  cf.cond_br %c, ^then, ^join
^then:
  "some.use"(%c) : (i1) -> ()
  cf.br ^join
^join:
  "some.use"(%c) : (i1) -> ()
  return
}

func.func @edge_to_unreachable(%c: i1) {
  cf.cond_br %c, ^never, ^always
^never:
  ub.unreachable
^always:
  return
}

// The second case 1 is hidden by the first, and must not come to light when that goes.
func.func @cases_like_the_default(%k: i32, %x: i64, %y: i64) -> i64 {
  cf.switch %k : i32, [default: ^out(%x : i64), 1: ^out(%x : i64), 1: ^out(%y : i64), 2: ^out(%y : i64)]
^out(%r: i64):
  return %r : i64
}

func.func @switches_after_a_switch(%k: i32, %x: i64, %y: i64, %z: i64) -> i64 {
  cf.switch %k : i32, [default: ^other, 1: ^one]
^one:
  cf.switch %k : i32, [default: ^out(%x : i64), 1: ^out(%y : i64)]
^other:
  cf.switch %k : i32, [default: ^out(%x : i64), 1: ^out(%y : i64), 2: ^out(%z : i64)]
^out(%r: i64):
  return %r : i64
}

func.func @uniform_argument_of_a_loop(%x: i64) {
  cf.br ^head(%x, %x : i64, i64)
^head(%same: i64, %changing: i64):
  %next = "some.step"(%same, %changing) : (i64, i64) -> i64
  cf.br ^head(%same, %next : i64, i64)
}
