// RUN: %s
// RUN: --mlir-print-op-generic
memref.global "private" constant @table : memref<2xi32> = dense<[3, 4]> {alignment = 16}
memref.global @scratch : memref<2xf32> = uninitialized
memref.global "private" @elsewhere : memref<f32>

func.func @buffers(%m: memref<?xi32> {bufferization.access = "read"}, %i: index, %x: i32) {
  %a = memref.alloc(%i)[%i] {alignment = 8} : memref<?xi32, strided<[1], offset: ?>>
  %b = memref.realloc %m(%i) : memref<?xi32> to memref<?xi32>
  %g = memref.get_global @table : memref<2xi32>
  %v = memref.load %g[%i] {nontemporal = true} : memref<2xi32>
  memref.store %v, %b[%i] : memref<?xi32>
  memref.prefetch %b[%i], write, locality<2>, instr : memref<?xi32>
  %old = memref.atomic_rmw maxs %x, %b[%i] : (i32, memref<?xi32>) -> i32
  %older = memref.generic_atomic_rmw %b[%i] : memref<?xi32> {
  ^bb0(%now: i32):
    memref.atomic_yield %now : i32
  }
  memref.dma_start %g[%i], %b[%i], %i, %b[%i], %i, %i : memref<2xi32>, memref<?xi32>, memref<?xi32>
  memref.dma_wait %b[%i], %i : memref<?xi32>
  %r = memref.alloca_scope -> i32 {
    memref.alloca_scope {
      %s = memref.alloca() : memref<i32>
    }
    memref.alloca_scope.return %x : i32
  }
  memref.dealloc %b : memref<?xi32>
  return
}

func.func @views(%m: memref<4x6xf32>, %bytes: memref<?xi8>, %shape: memref<1xindex>, %i: index) {
  %row = memref.subview %m[%i, 0] [1, 3] [1, 2] : memref<4x6xf32> to memref<3xf32, strided<[2], offset: ?>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %row
    : memref<3xf32, strided<[2], offset: ?>> -> memref<f32>, index, index, index
  %again = memref.reinterpret_cast %base to offset: [0], sizes: [%size], strides: [1] : memref<f32> to memref<?xf32>
  %t = memref.transpose %m (i, j) -> (j, i) : memref<4x6xf32> to memref<6x4xf32, affine_map<(i, j) -> (i + 6 * j)>>
  %e = memref.expand_shape %again [[0, 1]] output_shape [%i, 2] : memref<?xf32> into memref<?x2xf32>
  %c = memref.collapse_shape %m [[0, 1]] : memref<4x6xf32> into memref<24xf32>
  %r = memref.reshape %m(%shape) : (memref<4x6xf32>, memref<1xindex>) -> memref<?xf32>
  %v = memref.view %bytes[%i][%i] : memref<?xi8> to memref<?xf64>
  %far = memref.memory_space_cast %c : memref<24xf32> to memref<24xf32, 3>
  %aligned = memref.assume_alignment %c, 64 : memref<24xf32>
  %apart:2 = memref.distinct_objects %c, %v : memref<24xf32>, memref<?xf64>
  %address = memref.extract_aligned_pointer_as_index %c : memref<24xf32> -> index
  return
}

func.func @bufferization(%m: memref<?xf32>, %i: index, %own: i1) {
  %t = bufferization.to_tensor %m restrict writable : memref<?xf32> to tensor<?xf32>
  %fresh = bufferization.alloc_tensor() copy(%t) size_hint = %i : tensor<?xf32>
  %b = bufferization.to_buffer %fresh read_only : tensor<?xf32> to memref<?xf32>
  bufferization.materialize_in_destination %fresh in writable %m : (tensor<?xf32>, memref<?xf32>) -> ()
  %c = bufferization.clone %b : memref<?xf32> to memref<?xf32>
  %kept = bufferization.dealloc (%c : memref<?xf32>) if (%own) retain (%m : memref<?xf32>)
  bufferization.dealloc
  bufferization.dealloc_tensor %fresh : tensor<?xf32>
  return
}
