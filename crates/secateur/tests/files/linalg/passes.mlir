// RUN: -O --loop-invariant-code-motion
!v = tensor<4xf32>
!buffer = memref<4xf32>

func.func private @square(%x: f32, %unused: f32) -> f32 {
  %0 = arith.mulf %x, %x : f32
  return %0 : f32
}

func.func private @log(f32)

// Equal ops merge, and an unused one goes unless its region has an effect.
func.func @calls(%v: !v) -> (!v, !v) {
  %0 = linalg.map ins(%v : !v) outs(%v : !v) (%x: f32, %old: f32) {
    %y = func.call @square(%x, %old) : (f32, f32) -> f32
    linalg.yield %y : f32
  }
  %1 = linalg.square ins(%0 : !v) outs(%v : !v) -> !v
  %2 = linalg.square ins(%0 : !v) outs(%v : !v) -> !v
  %3 = linalg.exp ins(%v : !v) outs(%v : !v) -> !v
  %4 = linalg.map ins(%v : !v) outs(%v : !v) (%x: f32, %old: f32) {
    func.call @log(%x) : (f32) -> ()
    linalg.yield %x : f32
  }
  return %1, %2 : !v, !v
}

// No load gives what the store or the load before it did.
func.func @memory(%x: f32, %y: f32) -> (f32, f32) {
  %c0 = arith.constant 0 : index
  %buffer = memref.alloca() : !buffer
  memref.store %x, %buffer[%c0] : !buffer
  linalg.fill ins(%y : f32) outs(%buffer : !buffer)
  %0 = memref.load %buffer[%c0] : !buffer
  linalg.map outs(%buffer : !buffer) (%old: f32) {
    %first = memref.load %buffer[%c0] : !buffer
    %sum = arith.addf %first, %old : f32
    linalg.yield %sum : f32
  }
  %1 = memref.load %buffer[%c0] : !buffer
  return %0, %1 : f32, f32
}

// The region runs many times, so its load sees its own store.
func.func @counter(%v: !v, %x: f32) -> !v {
  %cell = memref.alloca() : memref<f32>
  memref.store %x, %cell[] : memref<f32>
  %0 = linalg.map outs(%v : !v) (%old: f32) {
    %count = memref.load %cell[] : memref<f32>
    %next = arith.addf %count, %x : f32
    memref.store %next, %cell[] : memref<f32>
    linalg.yield %count : f32
  }
  return %0 : !v
}

// Each index belongs to the op directly around it.
func.func @nested(%out: memref<4xindex>, %inner: memref<4xindex>) {
  linalg.map outs(%out : memref<4xindex>) (%old: index) {
    %i = linalg.index 0 : index
    linalg.map outs(%inner : memref<4xindex>) (%older: index) {
      %j = linalg.index 0 : index
      %k = arith.subi %i, %j : index
      linalg.yield %k : index
    }
    linalg.yield %i : index
  }
  return
}

// Only the op on tensors leaves the loop.
func.func @invariant(%v: !v, %buffer: !buffer, %x: f32, %n: index) -> !v {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %v) -> !v {
    linalg.fill ins(%x : f32) outs(%buffer : !buffer)
    %term = linalg.exp ins(%v : !v) outs(%v : !v) -> !v
    %next = linalg.add ins(%sum, %term : !v, !v) outs(%v : !v) -> !v
    scf.yield %next : !v
  }
  return %0 : !v
}
