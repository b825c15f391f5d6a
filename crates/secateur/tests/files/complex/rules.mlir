// RUN: --canonicalize
!c = complex<f32>

func.func @parts(%z: !c, %a: f32, %b: f32) -> (!c, !c, f32, f32, f32)
    attributes {tag = #complex.number<:f32 1.5, -2.0>} {
  %re = complex.re %z : !c
  %im = complex.im %z : !c
  %same = complex.create %re, %im : !c
  %swapped = complex.create %im, %re : !c
  %made = complex.create %a, %b : !c
  %second = complex.im %made : !c
  %negated = complex.neg %made : !c
  %minus_a = complex.re %negated : !c
  %k = complex.constant [1.0 : f32, 2.0 : f32] : !c
  %mirrored = complex.conj %k : !c
  %difference = complex.sub %mirrored, %k : !c
  %minus_four = complex.im %difference : !c
  return %same, %swapped, %second, %minus_a, %minus_four : !c, !c, f32, f32, f32
}

func.func @exact(%z: !c, %bits: i64) -> (!c, !c, !c, f64) {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : !c
  %once = complex.neg %z : !c
  %twice = complex.neg %once : !c
  %less = complex.sub %z, %zero : !c
  %one = complex.exp %zero : !c
  %back = complex.log %one : !c
  %halves = complex.bitcast %bits : i64 to !c
  %float = complex.bitcast %halves : !c to f64
  return %twice, %less, %back, %float : !c, !c, !c, f64
}

func.func @bits(%z: !c) -> f64 {
  %bits = complex.bitcast %z : !c to i64
  %float = arith.bitcast %bits : i64 to f64
  return %float : f64
}

// Rounding, a negative zero or an infinity would show. Nothing changes.
func.func @strict(%z: !c, %w: !c) -> (!c, !c, !c, !c) {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : !c
  %one = complex.constant [1.0 : f32, 0.0 : f32] : !c
  %0 = complex.add %z, %zero : !c
  %1 = complex.mul %z, %one : !c
  %less = complex.sub %z, %w : !c
  %2 = complex.add %less, %w : !c
  %log = complex.log %z : !c
  %3 = complex.exp %log : !c
  return %0, %1, %2, %3 : !c, !c, !c, !c
}

func.func @fast(%z: !c, %w: !c) -> (!c, !c, !c, !c) {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : !c
  %one = complex.constant [1.0 : f32, 0.0 : f32] : !c
  %0 = complex.add %z, %zero fastmath<nsz> : !c
  %1 = complex.mul %z, %one fastmath<fast> : !c
  %less = complex.sub %z, %w fastmath<fast> : !c
  %2 = complex.add %less, %w fastmath<fast> : !c
  %log = complex.log %z fastmath<fast> : !c
  %3 = complex.exp %log fastmath<fast> : !c
  return %0, %1, %2, %3 : !c, !c, !c, !c
}
