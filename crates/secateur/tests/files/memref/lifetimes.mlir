// RUN: --canonicalize
func.func private @use(memref<4xf32>)

func.func @unread_buffers(%x: f32, %holder: memref<memref<f32>>, %old: memref<4xf32>) {
  %first = memref.alloc() : memref<f32>
  %second = memref.alloca() : memref<f32>
  memref.store %x, %first[] : memref<f32>
  %y = memref.load %first[] : memref<f32>
  memref.store %y, %second[] : memref<f32>
  memref.dealloc %first : memref<f32>
  %escapes = memref.alloc() : memref<f32>
  memref.store %escapes, %holder[] : memref<memref<f32>>
  memref.copy %old, %old : memref<4xf32> to memref<4xf32>
  %grown = memref.realloc %old : memref<4xf32> to memref<8xf32>
  memref.dealloc %grown : memref<8xf32>
  return
}

func.func @scopes(%c: i1, %m: memref<f32>, %x: f32) {
  memref.alloca_scope {
    memref.store %x, %m[] : memref<f32>
  }
  memref.alloca_scope {
    %freed_early = memref.alloca() : memref<4xf32>
    func.call @use(%freed_early) : (memref<4xf32>) -> ()
  }
  scf.if %c {
    memref.alloca_scope {
      %hoisted = memref.alloca() : memref<4xf32>
      func.call @use(%hoisted) : (memref<4xf32>) -> ()
    }
  }
  return
}

func.func @each_trip_frees_its_buffer(%from: index, %to: index, %step: index) {
  scf.for %i = %from to %to step %step {
    memref.alloca_scope {
      %own = memref.alloca() : memref<4xf32>
      func.call @use(%own) : (memref<4xf32>) -> ()
    }
  }
  return
}

func.func @each_thread_keeps_its_buffer() {
  "threads.launch"() ({
    memref.alloca_scope {
      %own = memref.alloca() : memref<4xf32>
      func.call @use(%own) : (memref<4xf32>) -> ()
    }
    "threads.end"() : () -> ()
  }) : () -> ()
  return
}

func.func @clones(%m: memref<4xf32>, %n: memref<4xf32>) -> memref<4xf32> {
  %borrowed = bufferization.clone %m : memref<4xf32> to memref<4xf32>
  call @use(%borrowed) : (memref<4xf32>) -> ()
  memref.dealloc %borrowed : memref<4xf32>
  %outlives = bufferization.clone %n : memref<4xf32> to memref<4xf32>
  call @use(%n) : (memref<4xf32>) -> ()
  call @use(%outlives) : (memref<4xf32>) -> ()
  memref.dealloc %outlives : memref<4xf32>
  %moved = bufferization.clone %m : memref<4xf32> to memref<4xf32>
  memref.dealloc %m : memref<4xf32>
  return %moved : memref<4xf32>
}

func.func @deallocations(%m: memref<f32>, %n: memref<f32>, %a: i1, %b: i1) -> (i1, i1, i1) {
  %false = arith.constant false
  %unused = memref.alloc() : memref<f32>
  %base, %offset = memref.extract_strided_metadata %unused : memref<f32> -> memref<f32>, index
  %never = bufferization.dealloc (%m, %base : memref<f32>, memref<f32>) if (%false, %a) retain (%n : memref<f32>)
  %r:2 = bufferization.dealloc (%m, %m : memref<f32>, memref<f32>) if (%a, %b) retain (%n, %n : memref<f32>, memref<f32>)
  return %never, %r#0, %r#1 : i1, i1, i1
}

func.func @round_trips(%t: tensor<?xf32>, %m: memref<?xf32, strided<[?]>>, %i: index, %x: f32)
    -> (f32, f32, tensor<?xf32>, index, memref<?xf32>) {
  %buffer = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>
  %back = bufferization.to_tensor %buffer : memref<?xf32> to tensor<?xf32>
  %before = memref.load %buffer[%i] : memref<?xf32>
  memref.store %x, %buffer[%i] : memref<?xf32>
  %after = memref.load %buffer[%i] : memref<?xf32>
  %n = memref.dim %buffer, %i : memref<?xf32>
  %contents = bufferization.to_tensor %m : memref<?xf32, strided<[?]>> to tensor<?xf32>
  %dense = bufferization.to_buffer %contents : tensor<?xf32> to memref<?xf32>
  return %before, %after, %back, %n, %dense : f32, f32, tensor<?xf32>, index, memref<?xf32>
}
