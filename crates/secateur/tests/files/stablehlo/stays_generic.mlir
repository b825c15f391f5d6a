// RUN:
// RUN: --cse
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<f32>) -> tensor<f32>, sym_name = "main"}> ({
  ^bb0(%x: tensor<f32>):
    %a = "stablehlo.tanh"(%x) : (tensor<f32>) -> tensor<f32>
    %b = "stablehlo.tanh"(%x) : (tensor<f32>) -> tensor<f32>
    %sum = "stablehlo.add"(%a, %b) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    "func.return"(%sum) : (tensor<f32>) -> ()
  }) : () -> ()
}) : () -> ()
