// RUN: --op-facts toy.facts -O
// RUN: --op-facts misspelt.facts
// RUN: --op-facts declared.facts

func.func @pure(%a: i32, %b: i32) -> (i32, i32, i32) {
  %0 = "toy.add"(%a, %b) {label = "first"} : (i32, i32) -> i32
  %1 = "toy.add"(%b, %a) <{label = "second"}> : (i32, i32) -> i32
  %2 = "toy.add"(%a, %b) {wraps} : (i32, i32) -> i32
  %dead = "toy.new"() : () -> i32
  %unlisted = "toy.other"() : () -> i32
  return %0, %1, %2 : i32, i32, i32
}

func.func @memory() -> (i32, i32, i32) {
  %0 = "toy.get"() : () -> i32
  "toy.log"() : () -> ()
  %1 = "toy.get"() : () -> i32
  "toy.scope"() ({
    "toy.set"() : () -> ()
    "toy.end"() : () -> ()
  }) : () -> ()
  %2 = "toy.get"() : () -> i32
  "toy.scope"() ({
    %dead = "toy.get"() : () -> i32
    "toy.end"(%dead) : (i32) -> ()
  }) : () -> ()
  %kept = "toy.get"() {volatile} : () -> i32
  return %0, %1, %2 : i32, i32, i32
}

// Any replacement keeps exclusive uses apart, here that of a cast by its input.
func.func @exclusive(%a: i32) {
  %same = builtin.unrealized_conversion_cast %a : i32 to i32
  "toy.output"(%a) : (i32) -> ()
  "toy.output"(%same) : (i32) -> ()
  "toy.log"(%same) : (i32) -> ()
  return
}
