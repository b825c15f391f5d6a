//! The `math` dialect: the functions of a mathematics library, on scalars, vectors and tensors.

use secateur_ir::rule::*;
use secateur_ir::{Dialect, Traits, ops};

use crate::arith::{FASTMATH_FLAGS, FIELD_NAMES, FLOAT_LIKE, INT_LIKE, verify};

/// The `math` dialect.
pub static DIALECT: Dialect = Dialect { name: "math", ops: &[OPS], ..Dialect::EMPTY };

ops! {
    family (operand: one FLOAT_LIKE) -> (result: one same(operand)) attrs(fastmath: maybe FASTMATH_FLAGS) {
        traits: &[Traits::PURE],
        syntax: "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
    } [
        /// The float without its sign.
        AbsF "math.absf" {}
        /// Rounds up to a whole number.
        Ceil "math.ceil" {}
        /// Rounds down to a whole number.
        Floor "math.floor" {}
        /// Rounds toward zero, to a whole number.
        Trunc "math.trunc" {}
        /// The nearest whole number, ties away from zero.
        Round "math.round" {}
        /// The nearest whole number, ties to even.
        RoundEven "math.roundeven" {}
        /// The square root.
        Sqrt "math.sqrt" {}
        /// One over the square root.
        Rsqrt "math.rsqrt" {}
        /// The cube root.
        Cbrt "math.cbrt" {}
        /// e to this power.
        Exp "math.exp" {}
        /// Two to this power.
        Exp2 "math.exp2" {}
        /// e to this power, less one.
        ExpM1 "math.expm1" {}
        /// The natural logarithm.
        Log "math.log" {}
        /// The logarithm to base two.
        Log2 "math.log2" {}
        /// The logarithm to base ten.
        Log10 "math.log10" {}
        /// The natural logarithm of one more than this.
        Log1p "math.log1p" {}
        /// The sine.
        Sin "math.sin" {}
        /// The cosine.
        Cos "math.cos" {}
        /// The tangent.
        Tan "math.tan" {}
        /// The inverse sine.
        Asin "math.asin" {}
        /// The inverse cosine.
        Acos "math.acos" {}
        /// The inverse tangent.
        Atan "math.atan" {}
        /// The hyperbolic sine.
        Sinh "math.sinh" {}
        /// The hyperbolic cosine.
        Cosh "math.cosh" {}
        /// The hyperbolic tangent.
        Tanh "math.tanh" {}
        /// The inverse hyperbolic sine.
        Asinh "math.asinh" {}
        /// The inverse hyperbolic cosine.
        Acosh "math.acosh" {}
        /// The inverse hyperbolic tangent.
        Atanh "math.atanh" {}
        /// The error function.
        Erf "math.erf" {}
        /// One less the error function.
        Erfc "math.erfc" {}
    ]

    family (lhs: one FLOAT_LIKE, rhs: one same(lhs)) -> (result: one same(lhs)) attrs(fastmath: maybe FASTMATH_FLAGS) {
        traits: &[Traits::PURE],
        syntax: "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
    } [
        /// The angle of the point whose y is `lhs` and whose x is `rhs`.
        Atan2 "math.atan2" {}
        /// `lhs` with the sign of `rhs`.
        CopySign "math.copysign" {}
        /// `lhs` to the power `rhs`.
        PowF "math.powf" {}
    ]

    family (operand: one FLOAT_LIKE) -> (result: one bool_like(operand)) attrs(fastmath: maybe FASTMATH_FLAGS) {
        traits: &[Traits::PURE],
        syntax: "$operand attr-dict `:` type($operand)",
    } [
        /// Whether it is neither infinite nor NaN.
        IsFinite "math.isfinite" {}
        /// Whether it is infinite.
        IsInf "math.isinf" {}
        /// Whether it is NaN.
        IsNaN "math.isnan" {}
        /// Whether it is finite, and neither zero nor subnormal.
        IsNormal "math.isnormal" {}
    ]

    family (operand: one INT_LIKE) -> (result: one same(operand)) {
        traits: &[Traits::PURE],
        syntax: "$operand attr-dict `:` type($result)",
    } [
        /// The magnitude. That of the smallest integer is itself.
        AbsI "math.absi" {}
        /// The number of zeros above the highest set bit.
        CountLeadingZeros "math.ctlz" {}
        /// The number of zeros below the lowest set bit.
        CountTrailingZeros "math.cttz" {}
        /// The number of set bits.
        CtPop "math.ctpop" {}
    ]

    /// A signed integer to a signed power, rounded toward zero.
    IPowI "math.ipowi" (lhs: one INT_LIKE, rhs: one same(lhs)) -> (result: one same(lhs)) {
        effects: &[],
        syntax: "$lhs `,` $rhs attr-dict `:` type($result)",
    }

    /// A float to a signed integer power.
    FPowI "math.fpowi" (lhs: one FLOAT_LIKE, rhs: one INT_LIKE) -> (result: one same(lhs))
        attrs(fastmath: maybe FASTMATH_FLAGS)
    {
        traits: &[Traits::PURE],
        syntax: "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs) `,` type($rhs)",
        verify: verify::same_shape,
    }

    /// `a * b + c`, rounded once.
    Fma "math.fma" (a: one FLOAT_LIKE, b: one same(a), c: one same(a)) -> (result: one same(a))
        attrs(fastmath: maybe FASTMATH_FLAGS)
    {
        traits: &[Traits::PURE],
        syntax: "$a `,` $b `,` $c (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
    }

    /// The float nearest to `value` between `min` and `max`.
    ClampF "math.clampf" (value: one FLOAT_LIKE, min: one same(value), max: one same(value))
        -> (result: one same(value)) attrs(fastmath: maybe FASTMATH_FLAGS)
    {
        traits: &[Traits::PURE],
        syntax: "$value `to` ` ` `[` $min `,` $max `]` (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
    }

    /// The sine and the cosine.
    Sincos "math.sincos" (operand: one FLOAT_LIKE) -> (sin: one same(operand), cos: one same(operand))
        attrs(fastmath: maybe FASTMATH_FLAGS)
    {
        traits: &[Traits::PURE],
        syntax: "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)",
        implements: &[&FIELD_NAMES],
    }
}
