// RUN: --canonicalize

func.func @constants() -> (f32, f32, f16, f128, i8, vector<2xf32>, f32) {
  %zero = arith.constant 0.0 : f32
  %a = arith.constant -11.0 : f32
  %b = arith.constant 4.0 : f32
  %0 = arith.remf %a, %b : f32
  %1 = arith.divf %zero, %zero : f32
  %2 = arith.truncf %a : f32 to f16
  %wide = arith.extf %a : f32 to f128
  %3 = arith.mulf %wide, %wide : f128
  %4 = arith.fptosi %a : f32 to i8
  %halves = arith.constant dense<[2.5, -3.5]> : vector<2xf32>
  %5 = math.roundeven %halves : vector<2xf32>
  %6 = math.exp2 %b : f32
  return %0, %1, %2, %3, %4, %5, %6 : f32, f32, f16, f128, i8, vector<2xf32>, f32
}

func.func @inexact_or_out_of_range_stays() -> (f16, i8, f32, f128, f4E2M1FN) {
  %a = arith.constant -1.1 : f32
  %0 = arith.truncf %a : f32 to f16
  %1 = arith.fptoui %a : f32 to i8
  %2 = math.log %a : f32
  %two = arith.constant 2.0 : f128
  %3 = math.sqrt %two : f128
  %infinity = arith.constant 0x7F800000 : f32
  %4 = arith.truncf %infinity : f32 to f4E2M1FN
  return %0, %1, %2, %3, %4 : f16, i8, f32, f128, f4E2M1FN
}

func.func @identities(%x: f32, %y: f32) -> (f32, f32, f32, f32, f32, f32, f32) {
  %zero = arith.constant 0.0 : f32
  %negative_zero = arith.constant -0.0 : f32
  %infinity = arith.constant 0x7F800000 : f32
  %0 = arith.addf %negative_zero, %x : f32
  %1 = arith.addf %x, %zero : f32
  %2 = arith.mulf %x, %zero : f32
  %3 = arith.mulf %x, %zero fastmath<nnan,nsz> : f32
  %4 = arith.minimumf %x, %infinity : f32
  %5 = arith.minnumf %x, %infinity : f32
  %a = arith.negf %x : f32
  %b = arith.negf %y : f32
  %6 = arith.divf %a, %b fastmath<arcp> : f32
  return %0, %1, %2, %3, %4, %5, %6 : f32, f32, f32, f32, f32, f32, f32
}

func.func @casts(%x: f32, %narrow: i32, %wide: i64) -> (f16, f32, f32, f32, f32) {
  %a = arith.extf %x : f32 to f64
  %0 = arith.truncf %a downward : f64 to f16
  %b = arith.truncf %x fastmath<contract> : f32 to f16
  %1 = arith.extf %b fastmath<contract> : f16 to f32
  %2 = arith.extf %b : f16 to f32
  %c = arith.sitofp %narrow : i32 to f64
  %3 = arith.truncf %c : f64 to f32
  %d = arith.sitofp %wide : i64 to f64
  %4 = arith.truncf %d : f64 to f32
  return %0, %1, %2, %3, %4 : f16, f32, f32, f32, f32
}

func.func @converted_integers(%x: i32) -> (i1, i1, i1, i1, i1) {
  %float = arith.sitofp %x : i32 to f32
  %fraction = arith.constant -4.5 : f32
  %beyond = arith.constant 1.0e10 : f32
  %rounded = arith.constant 16777216.0 : f32
  %0 = arith.cmpf ole, %float, %fraction : f32
  %1 = arith.cmpf ugt, %float, %fraction : f32
  %2 = arith.cmpf oeq, %float, %fraction : f32
  %3 = arith.cmpf olt, %float, %beyond : f32
  %4 = arith.cmpf oeq, %float, %rounded : f32
  return %0, %1, %2, %3, %4 : i1, i1, i1, i1, i1
}
