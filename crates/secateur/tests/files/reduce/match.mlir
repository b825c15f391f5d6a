// RUN: reduce %s --match d.culprit -- cat
// RUN: reduce %s -- sh -c "! grep -q d.culprit {}"
// RUN: reduce %s -- true
// RUN: reduce %s --match absent -- false
// RUN: reduce %s -- no-such-command

func.func private @helper(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  return %y : i32
}

func.func @main(%a: i32) -> i32 attributes {note = "kept by nothing"} {
  %b = call @helper(%a) : (i32) -> i32
  cf.br ^next(%b : i32)
^next(%c: i32):
  %d = "d.holder"(%c) ({
  ^bb0(%e: i32):
    %f = arith.addi %e, %c : i32
    %g = "d.culprit"(%f, %b) {level = 3} : (i32, i32) -> i32
    "d.yield"(%g) : (i32) -> ()
  }) : (i32) -> i32
  return %d : i32
}
