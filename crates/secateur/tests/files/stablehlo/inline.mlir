// RUN: --inline
// RUN: --inline=copy-heavy-ops=true

!i = tensor<i32>
func.func @main(%a: !i, %n: !i) -> !i {
  %0 = call @double_up_to(%a, %n) : (!i, !i) -> !i
  %1 = call @double_up_to(%n, %0) : (!i, !i) -> !i
  return %1 : !i
}

func.func private @double_up_to(%a: !i, %n: !i) -> !i {
  %0 = stablehlo.while(%i = %a) : !i cond {
    %more = stablehlo.compare LT, %i, %n : (!i, !i) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %next = stablehlo.add %i, %i : !i
    stablehlo.return %next : !i
  }
  return %0 : !i
}
