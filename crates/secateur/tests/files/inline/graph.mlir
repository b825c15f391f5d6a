// RUN: --inline
// RUN: "--inline=inlining-threshold=50 op-pipelines=func.func(cse)"
// RUN: --inline=op-pipelines=cse

func.func private @external()
func.func private @declared_only()

// One function of a cycle takes in the other, and is never inlined itself.
func.func @ping() {
  call @pong() : () -> ()
  return
}

func.func @pong() {
  call @external() : () -> ()
  call @ping() : () -> ()
  return
}

func.func private @answer() -> i32 {
  %c = arith.constant 42 : i32
  return %c : i32
}

func.func private @apply(%f: () -> i32) -> i32 {
  %r = call_indirect %f() : () -> i32
  return %r : i32
}

// Inlining shows what the indirect call calls. Both helpers go.
func.func @indirect() -> i32 {
  %f = constant @answer : () -> i32
  %r = call @apply(%f) : (() -> i32) -> i32
  return %r : i32
}

module @inner {
  func.func private @nothing() {
    return
  }
  func.func @outer() {
    call @nothing() : () -> ()
    return
  }
}
