//! The functions of a mathematics library. Those that round are computed in `f64`, with the same bits on every host.

use secateur_ir::{Float, Int, Rounding, Sign};

use super::float;

macro_rules! library {
    ($($name:ident($($operand:ident),*) = $value:expr;)*) => {$(
        #[doc = concat!("`", stringify!($value), "`, rounded to the operand's format.")]
        pub fn $name($($operand: Float),*) -> Float {
            Float::apply([$($operand),*], |[$($operand),*]| $value)
        }
    )*};
}

library! {
    sqrt(x) = x.sqrt();
    rsqrt(x) = x.sqrt().recip();
    cbrt(x) = libm::cbrt(x);
    exp(x) = libm::exp(x);
    exp2(x) = libm::exp2(x);
    expm1(x) = libm::expm1(x);
    log(x) = libm::log(x);
    log2(x) = libm::log2(x);
    log10(x) = libm::log10(x);
    log1p(x) = libm::log1p(x);
    sin(x) = libm::sin(x);
    cos(x) = libm::cos(x);
    tan(x) = libm::tan(x);
    asin(x) = libm::asin(x);
    acos(x) = libm::acos(x);
    atan(x) = libm::atan(x);
    sinh(x) = libm::sinh(x);
    cosh(x) = libm::cosh(x);
    tanh(x) = libm::tanh(x);
    asinh(x) = libm::asinh(x);
    acosh(x) = libm::acosh(x);
    atanh(x) = libm::atanh(x);
    erf(x) = libm::erf(x);
    erfc(x) = libm::erfc(x);
    atan2(y, x) = libm::atan2(y, x);
    pow(x, y) = libm::pow(x, y);
}

/// The sine and the cosine.
pub fn sin_cos(x: Float) -> (Float, Float) {
    (sin(x), cos(x))
}

/// A float to a signed integer power.
pub fn powi(x: Float, exponent: &Int) -> Float {
    let power = Float::from_int(secateur_ir::FloatFormat::F64, exponent, Sign::Signed).to_f64();
    let odd = exponent.trailing_zeros() == 0;
    Float::apply([x], |[x]| libm::pow(x.abs(), power)).with_sign(odd && x.is_negative())
}

/// The float without its sign.
pub fn abs(x: Float) -> Float {
    x.with_sign(false)
}

/// `x` with the sign of `sign`.
pub fn copysign(x: Float, sign: Float) -> Float {
    x.with_sign(sign.is_negative())
}

/// The float nearest to `x` between the two bounds.
pub fn clamp(x: Float, least: Float, greatest: Float) -> Float {
    float::maximum(float::minimum(x, greatest), least)
}

macro_rules! whole_numbers {
    ($($name:ident: $rounding:ident,)*) => {$(
        #[doc = concat!("The whole number that [`Rounding::", stringify!($rounding), "`] picks.")]
        pub fn $name(x: Float) -> Float {
            x.to_whole(Rounding::$rounding)
        }
    )*};
}

whole_numbers! {
    ceil: Up,
    floor: Down,
    trunc: TowardZero,
    round: NearestAway,
    round_even: NearestEven,
}
