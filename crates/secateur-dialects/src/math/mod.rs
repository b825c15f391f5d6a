//! The `math` dialect: the functions of a mathematics library, on scalars, vectors and tensors.

use secateur_ir::rule::*;
use secateur_ir::{Dialect, Float, Traits, ops};

use crate::arith::{Arith, FASTMATH_FLAGS, FIELD_NAMES, FLOAT_LIKE, INT_LIKE, verify};
use crate::numeric::{elementwise, fold, int, math, width};

/// The `math` dialect.
pub static DIALECT: Dialect = Dialect { name: "math", ops: &[OPS], ..Dialect::EMPTY };

/// The work of raising an integer to a power grows with the cube of its width, so wider ones are not folded.
const WIDEST_POWER: u32 = 1024;

ops! {
    family (operand: one FLOAT_LIKE) -> (result: one same(operand)) attrs(fastmath: maybe FASTMATH_FLAGS) {
        traits: &[Traits::PURE],
        syntax: "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
        fold: fold::constants,
    } [
        /// The float without its sign.
        AbsF "math.absf" { implements: &[&elementwise!(Arith, math::abs)] }
        /// Rounds up to a whole number.
        Ceil "math.ceil" { implements: &[&elementwise!(Arith, math::ceil)] }
        /// Rounds down to a whole number.
        Floor "math.floor" { implements: &[&elementwise!(Arith, math::floor)] }
        /// Rounds toward zero, to a whole number.
        Trunc "math.trunc" { implements: &[&elementwise!(Arith, math::trunc)] }
        /// The nearest whole number, ties away from zero.
        Round "math.round" { implements: &[&elementwise!(Arith, math::round)] }
        /// The nearest whole number, ties to even.
        RoundEven "math.roundeven" { implements: &[&elementwise!(Arith, math::round_even)] }
    ]

    family (operand: one FLOAT_LIKE) -> (result: one same(operand)) attrs(fastmath: maybe FASTMATH_FLAGS) {
        traits: &[Traits::PURE],
        syntax: "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
        fold: fold::library_function,
    } [
        /// The square root.
        Sqrt "math.sqrt" { implements: &[&elementwise!(Arith, math::sqrt)] }
        /// One over the square root.
        Rsqrt "math.rsqrt" { implements: &[&elementwise!(Arith, math::rsqrt)] }
        /// The cube root.
        Cbrt "math.cbrt" { implements: &[&elementwise!(Arith, math::cbrt)] }
        /// e to this power.
        Exp "math.exp" { implements: &[&elementwise!(Arith, math::exp)] }
        /// Two to this power.
        Exp2 "math.exp2" { implements: &[&elementwise!(Arith, math::exp2)] }
        /// e to this power, less one.
        ExpM1 "math.expm1" { implements: &[&elementwise!(Arith, math::expm1)] }
        /// The natural logarithm.
        Log "math.log" { implements: &[&elementwise!(Arith, math::log)] }
        /// The logarithm to base two.
        Log2 "math.log2" { implements: &[&elementwise!(Arith, math::log2)] }
        /// The logarithm to base ten.
        Log10 "math.log10" { implements: &[&elementwise!(Arith, math::log10)] }
        /// The natural logarithm of one more than this.
        Log1p "math.log1p" { implements: &[&elementwise!(Arith, math::log1p)] }
        /// The sine.
        Sin "math.sin" { implements: &[&elementwise!(Arith, math::sin)] }
        /// The cosine.
        Cos "math.cos" { implements: &[&elementwise!(Arith, math::cos)] }
        /// The tangent.
        Tan "math.tan" { implements: &[&elementwise!(Arith, math::tan)] }
        /// The inverse sine.
        Asin "math.asin" { implements: &[&elementwise!(Arith, math::asin)] }
        /// The inverse cosine.
        Acos "math.acos" { implements: &[&elementwise!(Arith, math::acos)] }
        /// The inverse tangent.
        Atan "math.atan" { implements: &[&elementwise!(Arith, math::atan)] }
        /// The hyperbolic sine.
        Sinh "math.sinh" { implements: &[&elementwise!(Arith, math::sinh)] }
        /// The hyperbolic cosine.
        Cosh "math.cosh" { implements: &[&elementwise!(Arith, math::cosh)] }
        /// The hyperbolic tangent.
        Tanh "math.tanh" { implements: &[&elementwise!(Arith, math::tanh)] }
        /// The inverse hyperbolic sine.
        Asinh "math.asinh" { implements: &[&elementwise!(Arith, math::asinh)] }
        /// The inverse hyperbolic cosine.
        Acosh "math.acosh" { implements: &[&elementwise!(Arith, math::acosh)] }
        /// The inverse hyperbolic tangent.
        Atanh "math.atanh" { implements: &[&elementwise!(Arith, math::atanh)] }
        /// The error function.
        Erf "math.erf" { implements: &[&elementwise!(Arith, math::erf)] }
        /// One less the error function.
        Erfc "math.erfc" { implements: &[&elementwise!(Arith, math::erfc)] }
    ]

    family (lhs: one FLOAT_LIKE, rhs: one same(lhs)) -> (result: one same(lhs)) attrs(fastmath: maybe FASTMATH_FLAGS) {
        traits: &[Traits::PURE],
        syntax: "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
        fold: fold::constants,
    } [
        /// The angle of the point whose y is `lhs` and whose x is `rhs`.
        Atan2 "math.atan2" { implements: &[&elementwise!(Arith, math::atan2)], fold: fold::library_function }
        /// `lhs` with the sign of `rhs`.
        CopySign "math.copysign" { implements: &[&elementwise!(Arith, math::copysign)] }
        /// `lhs` to the power `rhs`.
        PowF "math.powf" { implements: &[&elementwise!(Arith, math::pow)], fold: fold::library_function }
    ]

    family (operand: one FLOAT_LIKE) -> (result: one bool_like(operand)) attrs(fastmath: maybe FASTMATH_FLAGS) {
        traits: &[Traits::PURE],
        syntax: "$operand attr-dict `:` type($operand)",
        fold: fold::constants,
    } [
        /// Whether it is neither infinite nor NaN.
        IsFinite "math.isfinite" { implements: &[&elementwise!(Arith, Float::is_finite)] }
        /// Whether it is infinite.
        IsInf "math.isinf" { implements: &[&elementwise!(Arith, Float::is_infinite)] }
        /// Whether it is NaN.
        IsNaN "math.isnan" { implements: &[&elementwise!(Arith, Float::is_nan)] }
        /// Whether it is finite, and neither zero nor subnormal.
        IsNormal "math.isnormal" { implements: &[&elementwise!(Arith, Float::is_normal)] }
    ]

    family (operand: one INT_LIKE) -> (result: one same(operand)) {
        traits: &[Traits::PURE],
        syntax: "$operand attr-dict `:` type($result)",
        fold: fold::constants,
    } [
        /// The magnitude. That of the smallest integer is itself.
        AbsI "math.absi" { implements: &[&elementwise!(Arith, int::abs)] }
        /// The number of zeros above the highest set bit.
        CountLeadingZeros "math.ctlz" { implements: &[&elementwise!(Arith, int::leading_zeros)] }
        /// The number of zeros below the lowest set bit.
        CountTrailingZeros "math.cttz" { implements: &[&elementwise!(Arith, int::trailing_zeros)] }
        /// The number of set bits.
        CtPop "math.ctpop" { implements: &[&elementwise!(Arith, int::count_ones)] }
    ]

    /// A signed integer to a signed power, rounded toward zero. Poison for a negative power of zero.
    IPowI "math.ipowi" (lhs: one INT_LIKE, rhs: one same(lhs)) -> (result: one same(lhs)) {
        traits: &[Traits::PURE],
        syntax: "$lhs `,` $rhs attr-dict `:` type($result)",
        implements: &[&elementwise!(Arith, int::pow)],
        fold: |ir, op, constants| {
            (width(ir, ir.result(op))? <= WIDEST_POWER).then(|| fold::constants(ir, op, constants))?
        },
    }

    /// A float to a signed integer power. How it rounds is up to the target, so it is never folded.
    FPowI "math.fpowi" (lhs: one FLOAT_LIKE, rhs: one INT_LIKE) -> (result: one same(lhs))
        attrs(fastmath: maybe FASTMATH_FLAGS)
    {
        traits: &[Traits::PURE],
        syntax: "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs) `,` type($rhs)",
        verify: verify::same_shape,
        implements: &[&elementwise!(Arith, math::powi)],
    }

    /// `a * b + c`, rounded once.
    Fma "math.fma" (a: one FLOAT_LIKE, b: one same(a), c: one same(a)) -> (result: one same(a))
        attrs(fastmath: maybe FASTMATH_FLAGS)
    {
        traits: &[Traits::PURE],
        syntax: "$a `,` $b `,` $c (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
        implements: &[&elementwise!(Arith, Float::mul_add)],
        fold: fold::constants,
    }

    /// The float nearest to `value` between `min` and `max`.
    ClampF "math.clampf" (value: one FLOAT_LIKE, min: one same(value), max: one same(value))
        -> (result: one same(value)) attrs(fastmath: maybe FASTMATH_FLAGS)
    {
        traits: &[Traits::PURE],
        syntax: "$value `to` ` ` `[` $min `,` $max `]` (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
        implements: &[&elementwise!(Arith, math::clamp)],
        fold: fold::constants,
    }

    /// The sine and the cosine.
    Sincos "math.sincos" (operand: one FLOAT_LIKE) -> (sin: one same(operand), cos: one same(operand))
        attrs(fastmath: maybe FASTMATH_FLAGS)
    {
        traits: &[Traits::PURE],
        syntax: "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)",
        implements: &[&elementwise!(Arith, math::sin_cos), &FIELD_NAMES],
        fold: fold::library_function,
    }
}
