// RUN:
// RUN: --mlir-print-op-generic

func.func @forms(%i: index, %x: i8, %f: f32, %s: f8E8M0FNU, %mask: vector<2xi1>, %v: vector<2xf32>) {
  %0 = arith.shli %x, %x overflow<nsw, nuw> : i8
  %1 = arith.divsi %x, %x exact : i8
  %2:2 = arith.addui_extended %x, %x : i8, i1
  %3 = arith.cmpf une, %f, %f fastmath<nnan,ninf> : f32
  %4 = arith.scaling_truncf %f, %s toward_zero : f32, f8E8M0FNU to f4E2M1FN
  %5 = arith.select %mask, %v, %v : vector<2xi1>, vector<2xf32>
  %6 = math.clampf %f to [%f, %f] : f32
  %7:2 = math.sincos %f fastmath<afn> : f32
  %8 = "index.cmp"(%i, %i) <{pred = #index<cmp_predicate uge>}> : (index, index) -> i1
  %9 = index.casts %i : index to ui16
  return
}
