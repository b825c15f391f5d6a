//! Float arithmetic and conversions. Where the result is infinite or NaN and its format has neither, it is poison.

use std::cmp::Ordering;

use secateur_ir::{Float, FloatFormat, Int, Rounding, Scalar, Sign};

use crate::numeric::{Flags, Predicate, Width};

/// The sum.
#[inline]
pub fn add(a: Float, b: Float) -> Float {
    a.plus(b)
}

/// The difference.
#[inline]
pub fn sub(a: Float, b: Float) -> Float {
    a.minus(b)
}

/// The product.
#[inline]
pub fn mul(a: Float, b: Float) -> Float {
    a.times(b)
}

/// The quotient.
pub fn div(a: Float, b: Float) -> Option<Float> {
    (a.format().has_nan() || !b.is_zero()).then(|| a.over(b))
}

/// The remainder, which has the sign of `a`.
pub fn rem(a: Float, b: Float) -> Option<Float> {
    (a.format().has_nan() || !b.is_zero()).then(|| a.remainder(b))
}

/// The float with the other sign.
pub fn neg(a: Float) -> Float {
    a.with_sign(!a.is_negative())
}

/// The one that lies on `side` of the other, with `-0.0` below `0.0`. `None` if either is NaN.
#[inline]
fn extreme(a: Float, b: Float, side: Ordering) -> Option<Float> {
    Some(if a.compare(b)?.then(b.is_negative().cmp(&a.is_negative())) == side { a } else { b })
}

/// The greater, or NaN if either is.
pub fn maximum(a: Float, b: Float) -> Float {
    extreme(a, b, Ordering::Greater).unwrap_or_else(|| if a.is_nan() { a } else { b })
}

/// The lesser, or NaN if either is.
pub fn minimum(a: Float, b: Float) -> Float {
    extreme(a, b, Ordering::Less).unwrap_or_else(|| if a.is_nan() { a } else { b })
}

/// The greater, or the one that is not NaN.
pub fn max_num(a: Float, b: Float) -> Float {
    extreme(a, b, Ordering::Greater).unwrap_or_else(|| if b.is_nan() { a } else { b })
}

/// The lesser, or the one that is not NaN.
pub fn min_num(a: Float, b: Float) -> Float {
    extreme(a, b, Ordering::Less).unwrap_or_else(|| if b.is_nan() { a } else { b })
}

/// Whether the predicate holds.
#[inline]
pub fn compare(a: Float, b: Float, predicate: Predicate) -> bool {
    predicate.holds(a.compare(b))
}

/// The number in another format.
pub fn convert(a: Float, to: FloatFormat, rounding: Rounding) -> Option<Float> {
    (to.has_nan() || a.is_finite()).then(|| a.convert(to, rounding))
}

/// The float nearest to a signed integer.
pub fn from_signed(a: &Int, to: FloatFormat) -> Float {
    Float::from_int(to, a, Sign::Signed)
}

/// The float nearest to an unsigned integer.
pub fn from_unsigned(a: &Int, to: FloatFormat, flags: Flags) -> Option<Float> {
    (!flags.contains(Flags::NNEG) || !a.is_negative()).then(|| Float::from_int(to, a, Sign::Unsigned))
}

/// The number rounded toward zero, as a signed integer.
pub fn to_signed(a: Float, Width(width): Width) -> Option<Int> {
    a.to_int(width, Sign::Signed)
}

/// The number rounded toward zero, as an unsigned integer.
pub fn to_unsigned(a: Float, Width(width): Width) -> Option<Int> {
    a.to_int(width, Sign::Unsigned)
}

/// The same bits as a float of another format, or as an integer.
pub fn bitcast(a: &Scalar, to: Option<FloatFormat>) -> Option<Scalar> {
    let bits = a.int().cloned().or_else(|| Some(a.float()?.int_bits()))?;
    Some(if let Some(format) = to { Float::from_int_bits(format, &bits).into() } else { bits.into() })
}

/// The power of two that the exponent of `scale` stands for.
fn power_of_two(scale: Float, to: FloatFormat) -> Float {
    let exponent_alone = |[scale]: [f64; 1]| f64::from_bits(scale.to_bits() & f64::INFINITY.to_bits());
    if scale.is_nan() { scale } else { Float::apply([scale], exponent_alone) }.convert(to, Rounding::NearestEven)
}

/// Widened, then multiplied by the power of two in `scale`.
pub fn convert_and_scale(a: Float, scale: Float, to: FloatFormat) -> Option<Float> {
    Some(convert(a, to, Rounding::NearestEven)?.times(power_of_two(scale, to)))
}

/// Divided by the power of two in `scale`, then narrowed.
pub fn unscale_and_convert(a: Float, scale: Float, to: FloatFormat, rounding: Rounding) -> Option<Float> {
    convert(div(a, power_of_two(scale, a.format()))?, to, rounding)
}
