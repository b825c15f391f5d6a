// RUN: -O
// RUN: %s --mlir-print-op-generic

!v = tensor<4xf32>
!part = tensor<2xf32>
sdy.mesh @mesh = <["a"=2]>

// The unused constraint stays, and no constant leaves the manual computation.
func.func @main(%x: !v {sdy.sharding = #sdy.sharding<@mesh, [{"a"}]>}) -> !v {
  %0 = sdy.sharding_constraint %x <@mesh, [{"a", ?}]> : !v
  %1 = sdy.reshard %x <@mesh, [{}]> : !v
  sdy.sharding_group %1 group_id=0 : !v
  %2 = sdy.manual_computation(%1) in_shardings=[<@mesh, [{"a"}]>] out_shardings=[<@mesh, [{"a"}]>] manual_axes={"a"} (%part: !part) {
    %one = stablehlo.constant dense<1.0> : !part
    %two = stablehlo.add %one, %one : !part
    %sum = stablehlo.add %part, %two : !part
    sdy.return %sum : !part
  } : (!v) -> !v
  return %2 : !v
}
