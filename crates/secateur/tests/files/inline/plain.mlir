// RUN: "--inline=default-pipeline=''" --allow-unregistered-dialect

func.func private @pick(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^first, ^second
^first:
  return %x : i32
^second:
  return %y : i32
}

// Nothing folds, and each call leaves a block for what follows it.
func.func @twice(%x: i32, %y: i32) -> i32 {
  %false = arith.constant false
  %a = call @pick(%false, %x, %y) : (i1, i32, i32) -> i32
  %b = call @pick(%false, %a, %y) : (i1, i32, i32) -> i32
  return %b : i32
}

func.func private @never_returns() -> i32 {
  ub.unreachable
}

func.func @gives_up() -> i32 {
  %r = call @never_returns() : () -> i32
  return %r : i32
}

func.func private @same(%x: i32) -> i32 {
  return %x : i32
}

func.func private @opaque() {
  "demo.op"() : () -> ()
  return
}

func.func private @kept() attributes {no_inline} {
  return
}

// Only the call in `scf.execute_region` can go.
func.func @stay(%c: i1, %x: i32) -> i32 {
  scf.if %c {
    %a = func.call @pick(%c, %x, %x) : (i1, i32, i32) -> i32
  }
  scf.execute_region {
    %a = func.call @pick(%c, %x, %x) : (i1, i32, i32) -> i32
    scf.yield
  }
  "demo.holder"() ({
    %a = func.call @same(%x) : (i32) -> i32
  }) : () -> ()
  call @opaque() : () -> ()
  call @kept() : () -> ()
  %r = call @same(%x) {no_inline} : (i32) -> i32
  return %r : i32
^island:
  %own = call @same(%own) : (i32) -> i32
  return %own : i32
}
