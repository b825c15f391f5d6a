//! Conversions between formats, and between floats and integers. Each rounds once.

use num_bigint::BigInt;
use rustc_apfloat::ieee::{Double, Quad, X87DoubleExtended};
use rustc_apfloat::{Float as _, FloatConvert, Round, Status, StatusAnd};

use super::{Float, FloatFormat, Int, Rounding, Sign};

impl From<Rounding> for Round {
    fn from(rounding: Rounding) -> Self {
        match rounding {
            Rounding::NearestEven => Self::NearestTiesToEven,
            Rounding::Down => Self::TowardNegative,
            Rounding::Up => Self::TowardPositive,
            Rounding::TowardZero => Self::TowardZero,
            Rounding::NearestAway => Self::NearestTiesToAway,
        }
    }
}

/// Marks an inexact result, rounded toward zero, in its last bit. Rounding that again, to a format at least two bits
/// narrower, gives what rounding the exact result would.
fn to_odd<F: rustc_apfloat::Float>(truncated: StatusAnd<F>) -> F {
    let inexact = truncated.status.contains(Status::INEXACT) && truncated.value.is_finite();
    F::from_bits(truncated.value.to_bits() | u128::from(inexact))
}

impl Float {
    /// The float nearest to the exact result of an operation.
    pub(super) fn from_operation(format: FloatFormat, operation: impl FnOnce(Round) -> StatusAnd<Quad>) -> Self {
        let quad = match format {
            FloatFormat::F128 => operation(Round::NearestTiesToEven).value,
            _ => to_odd(operation(Round::TowardZero)),
        };
        Self::from_quad(format, quad, Rounding::NearestEven)
    }

    fn from_quad(format: FloatFormat, quad: Quad, rounding: Rounding) -> Self {
        let double = |round| -> StatusAnd<Double> { quad.convert_r(round, &mut false) };
        let extended = |round| -> StatusAnd<X87DoubleExtended> { quad.convert_r(round, &mut false) };
        let bits = match format {
            FloatFormat::F128 => quad.to_bits(),
            FloatFormat::F80 => extended(rounding.into()).value.to_bits(),
            FloatFormat::F64 => double(rounding.into()).value.to_bits(),
            _ => format.encode(f64::from_bits(to_odd(double(Round::TowardZero)).to_bits() as u64), rounding).into(),
        };
        Self::from_bits(format, bits)
    }

    /// The same number in another format, or its neighbour there.
    #[inline]
    pub fn convert(self, format: FloatFormat, rounding: Rounding) -> Self {
        if self.fits_f64() && rounding == Rounding::NearestEven && !self.is_nan() {
            return Self::from_f64(format, self.to_f64());
        }
        Self::from_quad(format, self.to_quad(), rounding)
    }

    /// The float nearest to `int`.
    #[inline]
    pub fn from_int(format: FloatFormat, int: &Int, sign: Sign) -> Self {
        match int.small(sign) {
            Some(small) if small.unsigned_abs() <= 1 << 53 => Self::from_f64(format, small as i64 as f64),
            _ => Self::from_big(format, &int.big(sign)),
        }
    }

    fn from_big(format: FloatFormat, value: &BigInt) -> Self {
        // Of the bits below the highest 120, it matters only whether any is set.
        let dropped = value.bits().saturating_sub(120);
        let kept = u128::try_from(value.magnitude() >> dropped).expect("it has 120 bits at most");
        let kept = kept | u128::from(value.trailing_zeros().is_some_and(|zeros| zeros < dropped));
        let magnitude = Self::from_operation(format, |round| {
            Quad::from_u128_r(kept, round).map(|quad| quad.scalbn(dropped.min(1 << 15) as _))
        });
        magnitude.with_sign(value.sign() == num_bigint::Sign::Minus)
    }

    /// The number rounded toward zero, if an integer of `width` bits can hold that.
    #[inline]
    pub fn to_int(self, width: u32, sign: Sign) -> Option<Int> {
        if !self.is_finite() {
            return None;
        }
        if self.fits_f64() && width <= 64 {
            let whole = self.to_f64() as i128;
            return Some(Int::from_u64(width, whole as u64)).filter(|int| int.small(sign) == Some(whole));
        }
        let whole = self.to_big();
        Some(Int::from_big(width, &whole)).filter(|int| int.big(sign) == whole)
    }

    fn to_big(self) -> BigInt {
        let bits = self.to_quad().to_bits();
        let (exponent, significand) = ((bits >> 112 & 0x7fff) as i32 - 16383 - 112, bits % (1 << 112) + (1 << 112));
        let magnitude = BigInt::from(significand) << exponent.max(0) >> (-exponent).max(0);
        if self.is_negative() { -magnitude } else { magnitude }
    }
}
