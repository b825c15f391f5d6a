// RUN: run %s --entry divide 0
// RUN: run %s --entry index 4
// RUN: run %s --entry index 3
// RUN: run %s --entry past_the_buffer
// RUN: run %s --entry after_free
// RUN: run %s --entry double_free
// RUN: run %s --entry after_scope
// RUN: run %s --entry write_constant
// RUN: run %s --entry branch 200
// RUN: run %s --entry branch 1
// RUN: run %s --entry forever --steps 1000
// RUN: run %s --entry recurse --memory 1
// RUN: run %s --entry huge 9223372036854775807
// RUN: run %s --entry huge -1
// RUN: run %s --entry unknown

func.func private @quotient(%x: i32) -> i32 {
  %q = arith.divsi %x, %x : i32
  return %q : i32
}
func.func @divide(%x: i32) -> i32 {
  %q = call @quotient(%x) : (i32) -> i32
  return %q : i32
}

// Memory starts as poison.
func.func @index(%i: index) -> i8 {
  %m = memref.alloca() : memref<4xi8>
  %x = memref.load %m[%i] : memref<4xi8>
  return %x : i8
}

func.func @past_the_buffer() -> i32 {
  %m = memref.alloca() : memref<4xi32>
  %v = memref.reinterpret_cast %m to offset: [4], sizes: [], strides: []
    : memref<4xi32> to memref<i32, strided<[], offset: 4>>
  %x = memref.load %v[] : memref<i32, strided<[], offset: 4>>
  return %x : i32
}

func.func @after_free() -> i8 {
  %m = memref.alloc() : memref<i8>
  memref.dealloc %m : memref<i8>
  %x = memref.load %m[] : memref<i8>
  return %x : i8
}

func.func @double_free() {
  %m = memref.alloc() : memref<i8>
  memref.dealloc %m : memref<i8>
  memref.dealloc %m : memref<i8>
  return
}

func.func @after_scope() -> i8 {
  %m = memref.alloca_scope -> memref<i8> {
    %inner = memref.alloca() : memref<i8>
    memref.alloca_scope.return %inner : memref<i8>
  }
  %x = memref.load %m[] : memref<i8>
  return %x : i8
}

memref.global "private" constant @fixed : memref<i8> = dense<1>
func.func @write_constant() {
  %m = memref.get_global @fixed : memref<i8>
  %x = arith.constant 2 : i8
  memref.store %x, %m[] : memref<i8>
  return
}

func.func @branch(%x: i8) {
  %shifted = arith.shli %x, %x : i8
  %c = arith.cmpi eq, %shifted, %x : i8
  cf.cond_br %c, ^done, ^other
^other:
  cf.assert %c, "they differ"
  cf.br ^done
^done:
  return
}

func.func @forever() {
  cf.br ^again
^again:
  cf.br ^again
}

func.func @recurse() {
  call @recurse() : () -> ()
  return
}

func.func @huge(%n: index) {
  %m = memref.alloc(%n, %n) : memref<?x?xf64>
  return
}

func.func @unknown() {
  "d.op"() : () -> ()
  return
}
