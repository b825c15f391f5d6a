// RUN: --forward-memory --allow-unregistered-dialect

memref.global @left : memref<i32>
memref.global @right : memref<i32>
func.func private @use(i32)
func.func private @keep(memref<i32>)

// A call cannot reach the private buffer, which then goes. It can reach the one that escaped.
func.func @calls(%i: index, %x: i32) -> (i32, i32) {
  %private = memref.alloc() : memref<8xi32>
  %escaped = memref.alloc() : memref<i32>
  call @keep(%escaped) : (memref<i32>) -> ()
  memref.store %x, %private[%i] : memref<8xi32>
  memref.store %x, %escaped[] : memref<i32>
  call @use(%x) : (i32) -> ()
  %a = memref.load %private[%i] : memref<8xi32>
  %b = memref.load %escaped[] : memref<i32>
  memref.dealloc %private : memref<8xi32>
  return %a, %b : i32, i32
}

// Globals are apart from each other, and a parameter may be either. So only %a and %c are known.
func.func @objects(%p: memref<i32>, %x: i32, %y: i32) -> (i32, i32, i32) {
  %left = memref.get_global @left : memref<i32>
  %right = memref.get_global @right : memref<i32>
  %local = memref.alloca() : memref<i32>
  call @keep(%local) : (memref<i32>) -> ()
  memref.store %x, %local[] : memref<i32>
  memref.store %x, %left[] : memref<i32>
  memref.store %y, %right[] : memref<i32>
  %a = memref.load %left[] : memref<i32>
  memref.store %y, %p[] : memref<i32>
  %b = memref.load %left[] : memref<i32>
  %c = memref.load %local[] : memref<i32>
  return %a, %b, %c : i32, i32, i32
}

memref.global constant @sevens : memref<4xi32> = dense<7>
memref.global constant @digits : memref<2xi32> = dense<[1, 2]>
memref.global @at_first : memref<4xi32> = dense<7>

// Only the first holds one value everywhere and always.
func.func @constants(%i: index) -> (i32, i32, i32) {
  %sevens = memref.get_global @sevens : memref<4xi32>
  %digits = memref.get_global @digits : memref<2xi32>
  %at_first = memref.get_global @at_first : memref<4xi32>
  %a = memref.load %sevens[%i] : memref<4xi32>
  %b = memref.load %digits[%i] : memref<2xi32>
  %c = memref.load %at_first[%i] : memref<4xi32>
  return %a, %b, %c : i32, i32, i32
}

// Other constant indices do not disturb a cell. A write through a view may.
func.func @cells(%p: memref<4xi32>, %x: i32, %y: i32) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %x, %p[%c1] : memref<4xi32>
  memref.store %y, %p[%c0] : memref<4xi32>
  %a = memref.load %p[%c1] : memref<4xi32>
  %tail = memref.subview %p[1] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1], offset: 1>>
  memref.store %y, %tail[%c0] : memref<3xi32, strided<[1], offset: 1>>
  %b = memref.load %p[%c1] : memref<4xi32>
  return %a, %b : i32, i32
}

// The write in one arm does not come before the other arm, but does before the join.
func.func @arms(%p: memref<i32>, %c: i1) -> (i32, i32) {
  %a = memref.load %p[] : memref<i32>
  cf.cond_br %c, ^one, ^other
^one:
  %b = memref.load %p[] : memref<i32>
  call @use(%b) : (i32) -> ()
  cf.br ^join
^other:
  %d = memref.load %p[] : memref<i32>
  call @use(%d) : (i32) -> ()
  cf.br ^join
^join:
  %r = memref.load %p[] : memref<i32>
  return %a, %r : i32, i32
}

// A later write of the loop comes before the next turn's load, and before the exit.
func.func @back_edge(%p: memref<i32>, %c: i1, %x: i32) -> i32 {
  memref.store %x, %p[] : memref<i32>
  cf.br ^head
^head:
  cf.cond_br %c, ^body, ^exit
^body:
  %v = memref.load %p[] : memref<i32>
  %w = arith.addi %v, %x : i32
  memref.store %w, %p[] : memref<i32>
  cf.br ^head
^exit:
  %r = memref.load %p[] : memref<i32>
  return %r : i32
}

// Only the load in the second arm is known.
func.func @regions(%p: memref<i32>, %q: memref<i32>, %c: i1, %n: index, %x: i32) {
  memref.store %x, %p[] : memref<i32>
  scf.if %c {
    func.call @use(%x) : (i32) -> ()
  } else {
    %v = memref.load %p[] : memref<i32>
    func.call @use(%v) : (i32) -> ()
  }
  memref.store %x, %q[] : memref<i32>
  scf.for %i = %n to %n step %n {
    %v = memref.load %q[] : memref<i32>
    func.call @use(%v) : (i32) -> ()
  }
  return
}

// The unknown op may run its region during the call.
func.func @captured(%x: i32, %y: i32) -> i32 {
  %slot = memref.alloca() : memref<i32>
  "demo.later"() ({
    memref.store %y, %slot[] : memref<i32>
    "demo.end"() : () -> ()
  }) : () -> ()
  memref.store %x, %slot[] : memref<i32>
  call @use(%x) : (i32) -> ()
  %r = memref.load %slot[] : memref<i32>
  return %r : i32
}

// The first store is overwritten and the last changes nothing. The second may be read through %q.
func.func @stores(%p: memref<i32>, %q: memref<i32>, %x: i32, %y: i32) -> i32 {
  memref.store %x, %p[] : memref<i32>
  memref.store %y, %p[] : memref<i32>
  %r = memref.load %q[] : memref<i32>
  memref.store %x, %p[] : memref<i32>
  %again = memref.load %q[] : memref<i32>
  memref.store %again, %q[] : memref<i32>
  return %r : i32
}

// The last buffer is never read, and then neither are those that fed it. The one whose size is asked stays.
func.func @unread(%n: index, %i: index, %j: index, %x: i32) -> index {
  %first = memref.alloc(%n) : memref<?xi32>
  %second = memref.alloc(%n) : memref<?xi32>
  %third = memref.alloc(%n) : memref<?xi32>
  memref.store %x, %first[%i] : memref<?xi32>
  memref.copy %first, %second : memref<?xi32> to memref<?xi32>
  %v = memref.load %second[%j] : memref<?xi32>
  %w = arith.addi %v, %x : i32
  memref.store %w, %third[%j] : memref<?xi32>
  %size = memref.dim %first, %i : memref<?xi32>
  memref.dealloc %first : memref<?xi32>
  memref.dealloc %second : memref<?xi32>
  memref.dealloc %third : memref<?xi32>
  return %size : index
}
