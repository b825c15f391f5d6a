// RUN: --cse
// RUN: --loop-invariant-code-motion
// A masked op is not the same as an unmasked one, and stays in its mask. Equal masks merge as a whole.
func.func @alone(%row: vector<4xf32>, %mask: vector<4xi1>, %n: index) -> (f32, f32, f32) {
  %all = vector.reduction <add>, %row : vector<4xf32> into f32
  %a = vector.mask %mask { vector.reduction <add>, %row : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %b = scf.for %i = %n to %n step %n iter_args(%last = %a) -> f32 {
    %c = vector.mask %mask { vector.reduction <add>, %row : vector<4xf32> into f32 } : vector<4xi1> -> f32
    scf.yield %c : f32
  }
  return %all, %a, %b : f32, f32, f32
}
// A write changes a memref, and never a tensor.
func.func @effects(%m: memref<8xf32>, %t: tensor<8xf32>, %i: index, %x: f32) -> (vector<4xf32>, vector<4xf32>) {
  %a = vector.transfer_read %m[%i], %x : memref<8xf32>, vector<4xf32>
  %b = vector.transfer_read %t[%i], %x : tensor<8xf32>, vector<4xf32>
  %unused = vector.transfer_write %a, %t[%i] : vector<4xf32>, tensor<8xf32>
  %sum = arith.addf %a, %b : vector<4xf32>
  vector.transfer_write %sum, %m[%i] : vector<4xf32>, memref<8xf32>
  %c = vector.transfer_read %m[%i], %x : memref<8xf32>, vector<4xf32>
  %d = vector.transfer_read %t[%i], %x : tensor<8xf32>, vector<4xf32>
  return %c, %d : vector<4xf32>, vector<4xf32>
}
// A promise to stay in bounds may hold only when the loop runs.
func.func @promises(%t: tensor<?xf32>, %i: index, %x: f32) {
  scf.for %j = %i to %i step %i {
    %checked = vector.transfer_read %t[%i], %x : tensor<?xf32>, vector<4xf32>
    %promised = vector.transfer_read %t[%i], %x {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
    vector.print %checked : vector<4xf32>
    vector.print %promised : vector<4xf32>
  }
  return
}
