// RUN: run %s --entry slices [[0,1,2,3],[4,5,6,7],[8,9,10,11]] 1
// RUN: run %s --entry reshapes [0,1,2,3,4,5]
// RUN: run %s --entry bytes [0,0,1,1,0,0,0,0]
// RUN: run %s --entry wrong_cast [1,2,3]
// RUN: run %s --entry owners

func.func @slices(%m: memref<3x4xi32>, %at: index)
    -> (memref<3xi32, strided<[4], offset: ?>>, memref<4x3xi32, strided<[1, 4]>>, index, index) {
  %column = memref.subview %m[0, %at] [3, 1] [1, 1] : memref<3x4xi32> to memref<3xi32, strided<[4], offset: ?>>
  %turned = memref.transpose %m (i, j) -> (j, i) : memref<3x4xi32> to memref<4x3xi32, strided<[1, 4]>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %column
    : memref<3xi32, strided<[4], offset: ?>> -> memref<i32>, index, index, index
  return %column, %turned, %offset, %stride
    : memref<3xi32, strided<[4], offset: ?>>, memref<4x3xi32, strided<[1, 4]>>, index, index
}

memref.global "private" constant @shape : memref<2xi32> = dense<[3, 2]>
func.func @reshapes(%m: memref<6xi8>) -> (memref<2x3xi8>, memref<?x?xi8>, memref<8xi8>) {
  %wide = memref.expand_shape %m [[0, 1]] output_shape [2, 3] : memref<6xi8> into memref<2x3xi8>
  %flat = memref.collapse_shape %wide [[0, 1]] : memref<2x3xi8> into memref<6xi8>
  %shape = memref.get_global @shape : memref<2xi32>
  %tall = memref.reshape %flat(%shape) : (memref<6xi8>, memref<2xi32>) -> memref<?x?xi8>
  %copy = bufferization.clone %m : memref<6xi8> to memref<6xi8>
  %longer = memref.realloc %copy : memref<6xi8> to memref<8xi8>
  return %wide, %tall, %longer : memref<2x3xi8>, memref<?x?xi8>, memref<8xi8>
}

func.func @bytes(%m: memref<8xi8>) -> memref<2xi16> {
  %two = arith.constant 2 : index
  %v = memref.view %m[%two][] : memref<8xi8> to memref<2xi16>
  return %v : memref<2xi16>
}

func.func @wrong_cast(%m: memref<?xi8>) -> memref<4xi8> {
  %v = memref.cast %m : memref<?xi8> to memref<4xi8>
  return %v : memref<4xi8>
}

// The first buffer is retained, and the second is freed once although it is listed twice.
func.func @owners() -> (i1, memref<1xi8>, memref<1xi8>) {
  %yes = arith.constant true
  %a = memref.alloc() : memref<1xi8>
  %b = memref.alloc() : memref<1xi8>
  %owned = bufferization.dealloc (%a, %b, %b : memref<1xi8>, memref<1xi8>, memref<1xi8>) if (%yes, %yes, %yes)
    retain (%a : memref<1xi8>)
  return %owned, %a, %b : i1, memref<1xi8>, memref<1xi8>
}
