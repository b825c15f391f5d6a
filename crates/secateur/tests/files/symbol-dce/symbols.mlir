// RUN: --symbol-dce --split-input-file

// The symbols whose names start with "live" stay.
memref.global "private" @live_global : memref<i32>
memref.global "private" @global_of_dead_function : memref<i32>
func.func private @live_in_attribute()
func.func private @live_in_text()
func.func private @"live \22quoted\22"()
func.func private @live_in_type()
func.func private @live_behind_alias()
func.func private @only_in_location()
func.func nested @unused()

func.func private @ring_a() {
  %g = memref.get_global @global_of_dead_function : memref<i32>
  call @ring_b() : () -> ()
  return
}

func.func private @ring_b() {
  call @ring_a() : () -> ()
  return
}

func.func private @live_callee() {
  %g = memref.get_global @live_global : memref<i32>
  return
}

#alias = [@live_behind_alias]
func.func @live_public() {
  call @live_callee() : () -> ()
  "other.op"() {a = [{b = @live_in_attribute}], c = #other.text<@live_in_text, @"live \22quoted\22", #alias>} : () -> ()
  %0 = "other.op"() {missing = @nowhere} : () -> !other.type<@live_in_type> loc(fused<@only_in_location>["x"])
  return
}

"other.global"() {sym_name = "live_unknown", sym_visibility = "private"} : () -> ()

// -----

module @live_public {
  func.func nested @live_by_path() {
    call @live_private() : () -> ()
    return
  }
  func.func private @live_private()
  func.func nested @unused()
}

module @hidden attributes {sym_visibility = "private"} {
  func.func @public_in_dead_module() {
    return
  }
}

// The call in the first module does not mean this one.
func.func private @live_private()

"other.user"() {uses = @live_public::@live_by_path} : () -> ()

// -----

module attributes {other.entry = @live_entry} {
  func.func private @live_entry()
  func.func private @unused()
  module attributes {other.entry = @live_inner_entry} {
    func.func private @live_inner_entry()
  }
}
