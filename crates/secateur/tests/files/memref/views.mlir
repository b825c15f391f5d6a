// RUN: --canonicalize
!any = memref<?x?xf32, strided<[?, ?], offset: ?>>
!row = memref<?xf32, strided<[?], offset: ?>>

func.func @constants_and_casts_go_into_a_subview(%m: memref<8x16xf32>, %i: index) -> (f32, index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %cast = memref.cast %m : memref<8x16xf32> to !any
  %row = memref.subview %cast[%c2, 0] [1, %i] [1, %c2] : !any to !row
  %x = memref.load %row[%i] : !row
  %n = memref.dim %row, %c0 : !row
  return %x, %n : f32, index
}

func.func @what_no_type_can_hold_stays_dynamic(%m: memref<8xf32>) -> (!row, !row, !row, memref<?xf32>) {
  %minus = arith.constant -2 : index
  %c0 = arith.constant 0 : index
  %c9 = arith.constant 9 : index
  %a = memref.subview %m[%minus] [%minus] [%c0] : memref<8xf32> to !row
  %b = memref.subview %m[%c0] [%c9] [%c9] : memref<8xf32> to !row
  %c = memref.reinterpret_cast %m to offset: [%minus], sizes: [%c9], strides: [%minus] : memref<8xf32> to !row
  %d = memref.alloc(%minus) : memref<?xf32>
  return %a, %b, %c, %d : !row, !row, !row, memref<?xf32>
}

// With static sizes, mlir-opt would take the first dimension for the one that is dropped, and refuse the result.
func.func @a_reduction_stays_readable(%m: memref<?x?x2xf32>, %n: index) -> memref<?x?xf32, strided<[?, 2]>> {
  %c1 = arith.constant 1 : index
  %v = memref.subview %m[0, 0, 0] [%c1, %n, 1] [1, 1, %n] : memref<?x?x2xf32> to memref<?x?xf32, strided<[?, 2]>>
  return %v : memref<?x?xf32, strided<[?, 2]>>
}

func.func @whole_views(%n: index, %bytes: memref<8xi8>) -> (memref<?xf32, strided<[1]>>, memref<8xi8>) {
  %c0 = arith.constant 0 : index
  %m = memref.alloc(%n) : memref<?xf32>
  %a = memref.subview %m[0] [%n] [1] : memref<?xf32> to memref<?xf32, strided<[1]>>
  %b = memref.view %bytes[%c0][] : memref<8xi8> to memref<8xi8>
  %once = memref.assume_alignment %b, 8 : memref<8xi8>
  %twice = memref.assume_alignment %once, 8 : memref<8xi8>
  return %a, %twice : memref<?xf32, strided<[1]>>, memref<8xi8>
}

func.func @taken_apart_and_put_together(%m: memref<?xf32, strided<[3], offset: ?>>) -> (!row, !row) {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m
    : memref<?xf32, strided<[3], offset: ?>> -> memref<f32>, index, index, index
  %same = memref.reinterpret_cast %base to offset: [%offset], sizes: [%size], strides: [%stride] : memref<f32> to !row
  %other = memref.reinterpret_cast %base to offset: [%size], sizes: [%size], strides: [%stride] : memref<f32> to !row
  return %same, %other : !row, !row
}

func.func @the_same_type_is_not_the_same_stride(%m: memref<4xf32, strided<[?]>>) -> memref<4xf32, strided<[?]>> {
  %r = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [2]
    : memref<4xf32, strided<[?]>> to memref<4xf32, strided<[?]>>
  return %r : memref<4xf32, strided<[?]>>
}

func.func @transposes(%m: memref<2x3x4xf32>) -> memref<4x3x2xf32, strided<[1, 4, 12]>> {
  %a = memref.transpose %m (i, j, k) -> (j, k, i) : memref<2x3x4xf32> to memref<3x4x2xf32, strided<[4, 1, 12]>>
  %b = memref.transpose %a (i, j, k) -> (j, i, k)
    : memref<3x4x2xf32, strided<[4, 1, 12]>> to memref<4x3x2xf32, strided<[1, 4, 12]>>
  return %b : memref<4x3x2xf32, strided<[1, 4, 12]>>
}

func.func @reshapes_of_casts(%m: memref<4x6xf32, strided<[12, 2], offset: 1>>) -> (!row, memref<?x?x?xf32, strided<[?, ?, ?], offset: ?>>) {
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %cast = memref.cast %m : memref<4x6xf32, strided<[12, 2], offset: 1>> to !any
  %flat = memref.collapse_shape %cast [[0, 1]] : !any into !row
  %deep = memref.expand_shape %cast [[0, 1], [2]] output_shape [%c2, %c2, %c6]
    : !any into memref<?x?x?xf32, strided<[?, ?, ?], offset: ?>>
  return %flat, %deep : !row, memref<?x?x?xf32, strided<[?, ?, ?], offset: ?>>
}

func.func private @use(index)
func.func @a_size_is_read_where_the_shape_was(%m: memref<*xf32>, %shape: memref<?xi32>, %i: index, %c: i1, %x: i32) {
  %r = memref.reshape %m(%shape) : (memref<*xf32>, memref<?xi32>) -> memref<*xf32>
  memref.store %x, %shape[%i] : memref<?xi32>
  scf.if %c {
    %guarded = memref.dim %r, %i : memref<*xf32>
    func.call @use(%guarded) : (index) -> ()
  }
  %n = memref.dim %r, %i : memref<*xf32>
  call @use(%n) : (index) -> ()
  return
}
