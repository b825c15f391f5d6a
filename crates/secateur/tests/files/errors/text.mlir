// RUN: --split-input-file
func.func @misspelt(%x: i32) {
  %y = arith.adi %x, %x : i32
}
// -----
%0 = demo.custom 1 : i32
// -----
func.func @undefined() -> i32 {
  return %nothing : i32
}
// -----
func.func @twice(%x: i32) {
  %x = arith.constant 1 : i32
}
// -----
func.func @other_type(%x: i32) -> i64 {
  return %x : i64
}
// -----
func.func @missing_colon(%x: i32) {
  %y = arith.addi %x, %x // a comment
  return
}
// -----
func.func @late(%c: i1) -> i32 {
  cf.cond_br %c, ^a, ^b
^a:
  %one = arith.constant 1 : i32
  cf.br ^b
^b:
  return %one : i32
}
// -----
func.func @no_block() {
  cf.br ^nowhere
}
// -----
func.func @edge(%x: i32) {
  cf.br ^next(%x : i32)
^next(%y: f32):
  return
}
// -----
func.func @caller() {
  call @absent() : () -> ()
  return
}
// -----
func.func private @same()
func.func private @same()
// -----
"demo.op"() {n = 256 : i8} : () -> ()
// -----
"demo.op"() {data = dense<[[1, 2], [3]]> : tensor<2x2xi8>} : () -> ()
// -----
"demo.op"() {map = affine_map<(i, j) -> (i * j)>} : () -> ()
// -----
"demo.op"() {open = #demo.text<(]>} : () -> ()
// -----
"demo.op"() : () -> () loc(#never)
// -----
"arith.cmpi"() : () -> i1
// -----
func.func @isolated() {
  %one = arith.constant 1 : i32
  builtin.module {
    "demo.use"(%one) : (i32) -> ()
  }
  return
}
