// RUN: --inline

func.func private @use(memref<?xi8>)

func.func private @fixed() {
  %buffer = memref.alloca() : memref<64xi8>
  %view = memref.cast %buffer : memref<64xi8> to memref<?xi8>
  call @use(%view) : (memref<?xi8>) -> ()
  return
}

func.func private @sized(%n: index) {
  %buffer = memref.alloca(%n) : memref<?xi8>
  call @use(%buffer) : (memref<?xi8>) -> ()
  return
}

// A fixed slot leaves the loop. Any other buffer would pile up there, and parallel iterations cannot share a slot.
func.func @loops(%n: index) {
  call @sized(%n) : (index) -> ()
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    func.call @fixed() : () -> ()
    func.call @sized(%i) : (index) -> ()
  }
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    func.call @fixed() : () -> ()
  }
  return
}
