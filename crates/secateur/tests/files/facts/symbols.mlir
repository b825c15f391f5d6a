// RUN: -O --symbol-dce

// An op that facts describe may still name a symbol.
func.func private @named() {
  return
}

func.func @main() -> (() -> ()) {
  %0 = "fir.address_of"() <{symbol = @named}> : () -> (() -> ())
  return %0 : () -> ()
}
