// RUN: --mem2reg --allow-unregistered-dialect

func.func private @use(i32)

// The loop header gets an argument for the counter, and none for the slot that is set before each read.
func.func @loop(%zero: i32, %limit: i32) -> i32 {
  %counter = memref.alloca() : memref<i32>
  %scratch = memref.alloca() : memref<i32>
  memref.store %zero, %counter[] : memref<i32>
  cf.br ^head
^head:
  %i = memref.load %counter[] : memref<i32>
  memref.store %i, %scratch[] : memref<i32>
  %more = arith.cmpi slt, %i, %limit : i32
  cf.cond_br %more, ^body, ^done
^body:
  %s = memref.load %scratch[] : memref<i32>
  %next = arith.addi %s, %limit : i32
  memref.store %next, %counter[] : memref<i32>
  memref.store %next, %scratch[] : memref<i32>
  cf.br ^head
^done:
  %r = memref.load %counter[] : memref<i32>
  return %r : i32
}

// One arm and an unreachable block bring no value.
func.func @partly_set(%c: i1, %x: i32) -> i32 {
  %slot = memref.alloca() : memref<i32>
  cf.cond_br %c, ^set, ^join
^set:
  memref.store %x, %slot[] : memref<i32>
  cf.br ^join
^island:
  %v = memref.load %slot[] : memref<i32>
  memref.store %v, %slot[] : memref<i32>
  cf.br ^join
^join:
  %r = memref.load %slot[] : memref<i32>
  return %r : i32
}

// Each turn has a new slot, which does not hold the last turn's value.
func.func @fresh_each_turn(%c: i1, %x: i32) {
  cf.br ^head
^head:
  %slot = memref.alloca() : memref<i32>
  %v = memref.load %slot[] : memref<i32>
  call @use(%v) : (i32) -> ()
  memref.store %x, %slot[] : memref<i32>
  cf.cond_br %c, ^head, ^done
^done:
  return
}

// A join whose value only goes back into the slot gets no argument.
func.func @unused_join(%c: i1, %x: i32, %y: i32) {
  %slot = memref.alloca() : memref<i32>
  memref.store %x, %slot[] : memref<i32>
  cf.cond_br %c, ^set, ^join
^set:
  memref.store %y, %slot[] : memref<i32>
  cf.br ^join
^join:
  %v = memref.load %slot[] : memref<i32>
  memref.store %v, %slot[] : memref<i32>
  return
}

func.func @slot_in_slot(%x: i32) -> i32 {
  %inner = memref.alloca() : memref<i32>
  %outer = memref.alloca() : memref<memref<i32>>
  memref.store %inner, %outer[] : memref<memref<i32>>
  %same = memref.load %outer[] : memref<memref<i32>>
  memref.store %x, %same[] : memref<i32>
  %r = memref.load %inner[] : memref<i32>
  return %r : i32
}

// Only the first slot goes: the others are stored in a region, read in an unknown op's, or on the heap.
func.func @regions(%c: i1, %x: i32) -> (i32, i32) {
  %read = memref.alloca() : memref<i32>
  %written = memref.alloca() : memref<i32>
  %captured = memref.alloca() : memref<i32>
  %heap = memref.alloc() : memref<i32>
  memref.store %x, %read[] : memref<i32>
  scf.if %c {
    %v = memref.load %read[] : memref<i32>
    memref.store %v, %written[] : memref<i32>
  }
  "demo.later"() ({
    %v = memref.load %captured[] : memref<i32>
    "demo.end"(%v) : (i32) -> ()
  }) : () -> ()
  memref.store %x, %captured[] : memref<i32>
  memref.store %x, %heap[] : memref<i32>
  %w = memref.load %written[] : memref<i32>
  %h = memref.load %heap[] : memref<i32>
  return %w, %h : i32, i32
}

// An unknown branch cannot be made to pass the value.
func.func @unknown_branch(%x: i32) -> i32 {
  %slot = memref.alloca() : memref<i32>
  "demo.branch"()[^set, ^join] : () -> ()
^set:
  memref.store %x, %slot[] : memref<i32>
  cf.br ^join
^join:
  %r = memref.load %slot[] : memref<i32>
  return %r : i32
}
