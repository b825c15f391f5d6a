// RUN: check %s %s
// RUN: %s --check -O

func.func @unknown() {
  "d.op"() : () -> ()
  return
}

func.func @undefined() {
  ub.unreachable
}
