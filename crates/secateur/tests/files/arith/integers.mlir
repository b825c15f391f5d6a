// RUN: --canonicalize

func.func @constants() -> (i8, i8, i8, i8, i8, i8, i128, vector<2xi8>, vector<2xi1>) {
  %a = arith.constant -7 : i8
  %b = arith.constant 2 : i8
  %0 = arith.divsi %a, %b : i8
  %1 = arith.floordivsi %a, %b : i8
  %2 = arith.ceildivui %a, %b : i8
  %3 = arith.remsi %a, %b : i8
  %4 = arith.shrui %a, %b : i8
  %5 = math.ipowi %a, %b : i8
  %wide = arith.extsi %a : i8 to i128
  %6 = arith.muli %wide, %wide : i128
  %dense = arith.constant dense<[1, -1]> : vector<2xi8>
  %splat = arith.constant dense<3> : vector<2xi8>
  %7:2 = arith.addui_extended %dense, %splat : vector<2xi8>, vector<2xi1>
  return %0, %1, %2, %3, %4, %5, %6, %7#0, %7#1 : i8, i8, i8, i8, i8, i8, i128, vector<2xi8>, vector<2xi1>
}

func.func @poison_or_undefined_stays() -> (i8, i8, i8, i8, vector<2xi8>) {
  %min = arith.constant -128 : i8
  %ones = arith.constant -1 : i8
  %width = arith.constant 8 : i8
  %0 = arith.divsi %min, %ones : i8
  %1 = arith.shli %ones, %width : i8
  %2 = arith.addi %min, %ones overflow<nsw> : i8
  %3 = arith.divui %ones, %width exact : i8
  %lanes = arith.constant dense<[1, 0]> : vector<2xi8>
  %4 = arith.remui %lanes, %lanes : vector<2xi8>
  return %0, %1, %2, %3, %4 : i8, i8, i8, i8, vector<2xi8>
}

func.func @identities(%x: i8, %y: i8, %t: tensor<?xi8>) -> (i8, i8, i8, i8, i8, i8, tensor<?xi8>) {
  %ones = arith.constant -1 : i8
  %max = arith.constant 127 : i8
  %difference = arith.subi %x, %y : i8
  %0 = arith.addi %y, %difference : i8
  %exact = arith.muli %x, %y overflow<nsw> : i8
  %1 = arith.divsi %exact, %y : i8
  %2 = arith.divui %exact, %y : i8
  %not = arith.xori %ones, %x : i8
  %3 = arith.andi %x, %not : i8
  %4 = arith.minsi %max, %x : i8
  %negated = arith.muli %y, %ones : i8
  %5 = arith.addi %negated, %x : i8
  // No constant has a dynamic shape.
  %6 = arith.xori %t, %t : tensor<?xi8>
  return %0, %1, %2, %3, %4, %5, %6 : i8, i8, i8, i8, i8, i8, tensor<?xi8>
}

func.func @merged_constants_keep_only_true_promises(%x: i8) -> (i8, i8, i8, i8) {
  %c3 = arith.constant 3 : i8
  %c100 = arith.constant 100 : i8
  %near = arith.addi %x, %c3 overflow<nsw, nuw> : i8
  %far = arith.addi %x, %c100 overflow<nsw, nuw> : i8
  %0 = arith.addi %near, %c100 overflow<nsw, nuw> : i8
  %1 = arith.addi %far, %c100 overflow<nsw, nuw> : i8
  %2 = arith.subi %near, %c100 overflow<nsw, nuw> : i8
  %scaled = arith.muli %x, %c3 overflow<nsw> : i8
  %3 = arith.muli %scaled, %c100 overflow<nsw> : i8
  return %0, %1, %2, %3 : i8, i8, i8, i8
}

func.func @casts(%x: i8, %y: i8, %w: i64, %i: index) -> (i32, i32, i8, i8, i32, i8, index) {
  %a = arith.extui %x : i8 to i16
  %0 = arith.extsi %a : i16 to i32
  %b = arith.extsi %x : i8 to i16
  %1 = arith.extui %b : i16 to i32
  %c = arith.extui %y : i8 to i16
  %and = arith.andi %a, %c : i16
  %2 = arith.trunci %and : i16 to i8
  %d = arith.trunci %w : i64 to i16
  %3 = arith.trunci %d overflow<nuw> : i16 to i8
  %c32 = arith.constant 32 : i64
  %high = arith.shrsi %w, %c32 : i64
  %4 = arith.trunci %high overflow<nsw> : i64 to i32
  %e = arith.index_cast %x : i8 to index
  %5 = arith.index_cast %e : index to i8
  %f = arith.index_cast %i : index to i16
  %6 = arith.index_cast %f : i16 to index
  return %0, %1, %2, %3, %4, %5, %6 : i32, i32, i8, i8, i32, i8, index
}

func.func @conditions(%c: i1, %x: i8, %y: i8) -> (i1, i8, i8, i8, i8, i8) {
  %true = arith.constant true
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %less = arith.cmpi slt, %c1, %x : i8
  %0 = arith.xori %less, %true : i1
  %1 = arith.select %c, %c0, %c1 : i8
  %equal = arith.cmpi eq, %y, %x : i8
  %2 = arith.select %equal, %x, %y : i8
  %inner = arith.select %c, %x, %c1 : i8
  %3 = arith.select %c, %inner, %y : i8
  %poison = ub.poison : i8
  %4 = arith.select %c, %poison, %y : i8
  %5 = arith.addi %x, %poison : i8
  return %0, %1, %2, %3, %4, %5 : i1, i8, i8, i8, i8, i8
}

func.func @halves(%x: i8, %y: i8) -> (i8, i8, i8) {
  %c1 = arith.constant 1 : i8
  %0:2 = arith.mului_extended %x, %y : i8
  %1:2 = arith.mulsi_extended %x, %c1 : i8
  return %0#0, %1#0, %1#1 : i8, i8, i8
}

func.func @no_bits() -> (i0, i0, i0, i8) {
  %c = arith.constant 0 : i0
  %0 = arith.shrsi %c, %c : i0
  %1:2 = arith.mulsi_extended %c, %c : i0
  %2 = math.ctlz %c : i0
  %3 = arith.extsi %c : i0 to i8
  return %0, %1#1, %2, %3 : i0, i0, i0, i8
}
