//! Float arithmetic, rounded to nearest, with the same bits on every host.
//!
//! Formats up to `f32` compute in `f64`: it has more than twice their precision, so rounding twice does no harm.

use std::cmp::Ordering;

use rustc_apfloat::Float as _;

use super::{Float, FloatFormat, Rounding};

macro_rules! operations {
    ($($(#[$doc:meta])* $name:ident: $native:tt, $soft:ident;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name(self, other: Self) -> Self {
            if self.fits_f64() {
                return Self::apply([self, other], |[a, b]| a $native b);
            }
            Self::from_operation(self.format(), |round| self.to_quad().$soft(other.to_quad(), round))
        }
    )*};
}

impl Float {
    operations! {
        /// The sum.
        plus: +, add_r;
        /// The difference.
        minus: -, sub_r;
        /// The product.
        times: *, mul_r;
        /// The quotient.
        over: /, div_r;
    }

    /// The remainder, which has the sign of `self`.
    pub fn remainder(self, other: Self) -> Self {
        if self.fits_f64() {
            return Self::apply([self, other], |[a, b]| a % b);
        }
        Self::from_operation(self.format(), |_| self.to_quad().c_fmod(other.to_quad()))
    }

    /// `self * factor + term`, rounded once.
    #[inline]
    pub fn mul_add(self, factor: Self, term: Self) -> Self {
        let operands = [self, factor, term];
        match self.format() {
            FloatFormat::F32 => Self::apply(operands, |[a, b, c]| (a as f32).mul_add(b as f32, c as f32).into()),
            FloatFormat::F64 => Self::apply(operands, |[a, b, c]| a.mul_add(b, c)),
            format => {
                Self::from_operation(format, |round| self.to_quad().mul_add_r(factor.to_quad(), term.to_quad(), round))
            }
        }
    }

    /// Rounded to a whole number.
    pub fn to_whole(self, rounding: Rounding) -> Self {
        if self.fits_f64() {
            return Self::apply([self], |[value]| rounding.to_whole(value));
        }
        Self::from_operation(self.format(), |_| {
            rustc_apfloat::Status::OK.and(self.to_quad().round_to_integral(rounding.into()).value)
        })
    }

    /// Computes in `f64`, and rounds to the format of the first operand.
    #[inline]
    pub fn apply<const N: usize>(operands: [Self; N], function: impl FnOnce([f64; N]) -> f64) -> Self {
        let result = function(operands.map(Self::to_f64));
        if result.is_nan() { Self::nan_from(&operands) } else { Self::from_f64(operands[0].format(), result) }
    }

    /// Hosts differ in the NaN that they make. Ours is the first operand that is one, quieted, or else the plain one.
    #[cold]
    fn nan_from(operands: &[Self]) -> Self {
        let plain = Self::from_bits(FloatFormat::F64, 0x7ff8 << 48);
        let nan = operands.iter().copied().find(|operand| operand.is_nan()).unwrap_or(plain);
        nan.convert(operands[0].format(), Rounding::NearestEven)
    }

    /// The order of the two. `None` if either is NaN.
    #[inline]
    pub fn compare(self, other: Self) -> Option<Ordering> {
        if self.fits_f64() && other.fits_f64() {
            return self.to_f64().partial_cmp(&other.to_f64());
        }
        self.to_quad().partial_cmp(&other.to_quad())
    }

    /// The same magnitude with this sign, where the format can tell the two apart.
    #[inline]
    pub fn with_sign(self, negative: bool) -> Self {
        let mask = self.format().sign_mask(self.bits());
        Self::from_bits(self.format(), if negative { self.bits() | mask } else { self.bits() & !mask })
    }

    /// Whether its sign is set, as that of `-0.0` is.
    #[inline]
    pub fn is_negative(self) -> bool {
        self.bits() & self.format().sign_mask(self.bits()) != 0
    }

    /// Whether an `f64` holds every number of its format.
    #[inline]
    pub fn fits_f64(self) -> bool {
        !matches!(self.format(), FloatFormat::F80 | FloatFormat::F128)
    }

    /// Whether it is exactly `value`, the sign of zero included.
    #[inline]
    pub fn is(self, value: f64) -> bool {
        self.compare(Self::from_f64(FloatFormat::F64, value)) == Some(Ordering::Equal)
            && self.is_negative() == value.is_sign_negative()
    }

    /// Whether it is a zero of either sign.
    #[inline]
    pub fn is_zero(self) -> bool {
        self.with_sign(false).is(0.0)
    }

    /// Whether it is NaN.
    #[inline]
    pub fn is_nan(self) -> bool {
        self.to_f64().is_nan()
    }

    /// Whether it is neither infinite nor NaN.
    #[inline]
    pub fn is_finite(self) -> bool {
        if self.fits_f64() { self.to_f64().is_finite() } else { self.to_quad().is_finite() }
    }

    /// Whether it is an infinity of either sign.
    #[inline]
    pub fn is_infinite(self) -> bool {
        !self.is_finite() && !self.is_nan()
    }

    /// Whether it is finite, and neither zero nor subnormal.
    pub fn is_normal(self) -> bool {
        if self.fits_f64() {
            return self.is_finite() && self.to_f64().abs() >= self.format().smallest_normal();
        }
        self.to_quad().is_normal()
    }
}
