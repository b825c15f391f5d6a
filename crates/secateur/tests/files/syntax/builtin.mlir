// RUN:
// RUN: --mlir-print-op-generic
// RUN: --mlir-print-debuginfo
#shift = affine_map<(i)[n] -> (n + i * 2 - 3)>
!handle = !demo.handle<#shift, "x">
module @outer attributes {demo.flag} {
  "demo.numbers"() {
    small = [1, -2 : i8, 255 : i8, 255 : ui8, true, 0x10 : index],
    wide = -170141183460469231731687303715884105728 : i128,
    floats = [1.0, 3.14159265358979 : f32, 0x7FC00000 : f32, 1.0e30 : f32, 0.3 : bf16, 448.0 : f8E4M3FN, 6.0 : f4E2M1FN, 0.1 : f80],
    arrays = [array<i32: 1, -2>, array<i1: true>, array<f32: 1.5>, array<i64>]
  } : () -> ()
  "demo.data"() {
    splat = dense<[[7, 7], [7, 7]]> : tensor<2x2xi8>,
    hex = dense<"0x0100020003000400"> : vector<2x2xi16>,
    complex = dense<[(1.0, 2.0), (3.0, -4.0)]> : tensor<2xcomplex<f32>>,
    empty = dense<> : tensor<0x3xf32>,
    sparse = sparse<[[0, 1]], [5]> : tensor<2x2xi32>,
    strings = dense<["a", "b\n"]> : tensor<2x!demo.text>,
    weights = dense_resource<blob> : tensor<1xi32>
  } : () -> ()
  %h = "demo.other"() <{kind = #demo<"raw">}> {
    set = affine_set<(i)[n] : (i >= 0, n == i)>, id = distinct[9]<3>, same = distinct[9]<3>, path = @a::@"b c"
  } : () -> !handle loc(fused["a", "f.py":1:2 to :5, callsite("g"("g.py":2:3) at unknown)])
  func.func private @types(memref<*xf32, 1>, memref<?x4xf16, strided<[?, 1], offset: ?>>, vector<2x[4]xi1>, tuple<>, (i1) -> (() -> ()))
}
{-# dialect_resources: { builtin: { blob: "0x0400000001000000" } } #-}
