// RUN:
// RUN: --mlir-print-op-generic

func.func @structured(%n: index, %c: i1, %t: tensor<?xf32>, %w: i32, %f: f32) {
  %0 = scf.execute_region -> index no_inline { scf.yield %n : index } {note}
  %1 = scf.for unsigned %i = %w to %w step %w iter_args(%x = %n) -> index : i32 { scf.yield %x : index } {note}
  scf.for %i = %n to %n step %n {}
  scf.if %c {} else {} {note}
  %2 = scf.forall (%i, %j) in (%n, 3) shared_outs(%out = %t) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %out[0] [%n] [1] : tensor<?xf32> into tensor<?xf32>
    }
  }
  scf.forall (%i) = (1) to (%n) step (2) {}
  %3 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%f) -> f32 {
    scf.reduce(%f : f32) {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }
  }
  scf.parallel (%i) = (%n) to (%n) step (%n) {}
  %4 = scf.while (%x = %n) : (index) -> index {
    scf.condition(%c) %x : index
  } do {
  ^bb0(%y: index):
    scf.yield %y : index
  } attributes {note}
  scf.index_switch %n case -2 { scf.yield } default {}
  return
}

func.func @switches(%narrow: i8, %wide: i64, %c: i1) {
  cf.switch %narrow : i8, [default: ^a(%wide : i64), -1: ^a(%wide : i64), 2: ^b]
^a(%x: i64):
  cf.switch %x : i64, [default: ^b, -5: ^c]
^b:
  cf.switch %wide : i64, [default: ^c]
^c:
  cf.cond_br %c weights([1, 9]), ^b, ^c
}
