// RUN: --cse
// RUN: --canonicalize
func.func @dominance(%c: i1, %a: i32, %b: i32) -> i32 {
  %sum = arith.addi %a, %b : i32
  cf.cond_br %c, ^left, ^right
^left:
  %commuted = arith.addi %b, %a : i32
  %left_only = arith.subi %commuted, %a : i32
  cf.br ^join(%left_only, %a : i32, i32)
^right:
  %two = arith.constant 2 : i32
  %right_only = arith.subi %sum, %a : i32
  %scaled = arith.muli %two, %right_only : i32
  cf.br ^join(%scaled, %b : i32, i32)
^join(%r: i32, %unused: i32):
  %dead = arith.muli %unused, %unused : i32
  return %r : i32
}

// An unknown op may be isolated, so nothing inside it is replaced by something outside.
func.func @unknown(%a: i32) -> i32 {
  %one = arith.constant 1 : i32
  "demo.launch"() ({
    %inner = arith.constant 1 : i32
    %again = arith.constant 1 : i32
    "demo.use"(%inner, %again) : (i32, i32) -> ()
  }) : () -> ()
  return %one : i32
}
