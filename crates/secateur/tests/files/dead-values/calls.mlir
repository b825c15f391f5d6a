// RUN: --remove-dead-values --split-input-file
// RUN: --pass-pipeline=builtin.module(func.func(remove-dead-values)) --split-input-file

// A result stays if any caller reads it. Attributes follow their slots.
func.func private @f(%dead: i32 {t.first}, %x: i32 {t.second}) -> (i32 {t.a}, i32 {t.b}, i32 {t.c}) {
  %square = arith.muli %x, %x : i32
  return %x, %dead, %square : i32, i32, i32
}

func.func @main(%x: i32) -> (i32, i32) {
  %y = arith.addi %x, %x : i32
  %a:3 = call @f(%y, %x) {arg_attrs = [{t.first}, {}]} : (i32, i32) -> (i32, i32, i32)
  %b:3 = call @f(%a#1, %x) {res_attrs = [{}, {t.b}, {t.c}]} : (i32, i32) -> (i32, i32, i32)
  return %a#0, %b#2 : i32, i32
}

// -----

// A parameter that only goes round a ring of calls is dead. So is all of a ring that nothing enters.
func.func private @ping(%n: i1, %carried: i32) -> i32 {
  cf.cond_br %n, ^again, ^out
^again:
  %r = call @pong(%carried, %n) : (i32, i1) -> i32
  return %r : i32
^out:
  return %carried : i32
}

func.func private @pong(%carried: i32, %n: i1) -> i32 {
  %r = call @ping(%n, %carried) : (i1, i32) -> i32
  return %r : i32
}

func.func private @orphan(%c: i1, %x: i32) -> i32 {
  "other.effect"(%x) : (i32) -> ()
  cf.cond_br %c, ^again, ^out
^again:
  %r = call @orphan(%c, %x) : (i1, i32) -> i32
  return %r : i32
^out:
  return %x : i32
}

func.func @main(%n: i1, %x: i32) {
  %unused = call @ping(%n, %x) : (i1, i32) -> i32
  return
}

// -----

// These signatures stay. Where the body that ignores an argument is known, the call passes poison.
func.func @public(%ignored: i32) {
  return
}

func.func private @external(i32)

func.func private @named_in_text(%ignored: i32) {
  return
}

func.func private @ends_unknown(%ignored: i32) -> i32 {
  "other.return"() : () -> ()
}

// Its address is taken only by a dead op, so this one may change.
func.func private @address_unused(%ignored: i32) {
  return
}

func.func @main(%x: i32) {
  %a = arith.muli %x, %x : i32
  %b = arith.addi %x, %x : i32
  %address = constant @address_unused : (i32) -> ()
  call @public(%a) : (i32) -> ()
  call @external(%b) : (i32) -> ()
  call @named_in_text(%b) : (i32) -> ()
  %r = call @ends_unknown(%a) : (i32) -> i32
  call @address_unused(%a) : (i32) -> ()
  "other.launch"() {target = #other.entry<"x", @named_in_text>} : () -> ()
  return
}

// -----

// Each table has its own @f. The nested one is named from outside, and an unknown op may be a table too.
module @inner {
  func.func private @f(%ignored: i32) {
    return
  }
  func.func nested @g(%x: i32) {
    call @f(%x) : (i32) -> ()
    return
  }
}

func.func private @f(%ignored: i32) {
  return
}

"other.module"() ({
  func.func private @f(%ignored: i32) {
    return
  }
  func.func @h(%x: i32) {
    call @f(%x) : (i32) -> ()
    return
  }
}) {uses = @inner::@g} : () -> ()
