// RUN: --inline --mlir-print-debuginfo --mlir-print-local-scope

func.func private @square(%x: i32) -> i32 {
  %r = arith.muli %x, %x : i32 loc("square.c":2:10)
  return %r : i32
}

func.func private @forward(%x: i32) -> i32 {
  %r = call @square(%x) : (i32) -> i32 loc("forward.c":5:3)
  return %r : i32
}

func.func @main(%x: i32) -> i32 {
  %r = call @forward(%x) : (i32) -> i32 loc("main.c":9:7)
  return %r : i32
}
