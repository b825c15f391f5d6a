//! The ops that work on each element by itself.

use secateur_ir::rule::*;
use secateur_ir::{Traits, ops};

use super::{IF_STATIC, INEXACT, INTEGERS, TRUTHS};
use crate::stablehlo::attrs::{COMPARISON, DIRECTION, RESULT_ACCURACY};
use crate::stablehlo::simplify::arithmetic;
use crate::stablehlo::syntax::{CASE, COMPLEX_TYPE, FLOAT_FORMAT, SAME_TYPE, SELECT_TYPE};
use crate::stablehlo::{DIALECT, verify};

const SAME: &str = "operands attr-dict `:` custom<SameType>(operands)";
const BIT_COUNT: AttrRule = I32_ATTR.only("a count of bits", |cx, attr| cx.as_i64(attr) >= Some(0));

ops! {
    family (lhs: one TENSOR, rhs: one TENSOR) -> (result: one TENSOR) {
        effects: &[],
        syntax: SAME,
        verify: verify::same_elements,
        implements: &[&SAME_TYPE, &IF_STATIC],
    } [
        /// The sum, or the disjunction of truths.
        Add "stablehlo.add" { traits: &[Traits::COMMUTATIVE], fold: arithmetic::add }
        /// The product.
        Multiply "stablehlo.multiply" { traits: &[Traits::COMMUTATIVE], fold: arithmetic::multiply }
        /// The quotient. That of an integer by zero is up to the implementation.
        Divide "stablehlo.divide" { fold: arithmetic::divide }
        /// The difference.
        Subtract "stablehlo.subtract" { fold: arithmetic::subtract }
        /// The greater, or NaN if either is.
        Maximum "stablehlo.maximum" { traits: &[Traits::COMMUTATIVE], fold: arithmetic::maximum }
        /// The lesser, or NaN if either is.
        Minimum "stablehlo.minimum" { traits: &[Traits::COMMUTATIVE], fold: arithmetic::minimum }
        /// The remainder, with the sign of the dividend.
        Remainder "stablehlo.remainder" {}
        /// The first to the power of the second.
        Power "stablehlo.power" {}
        /// The angle of a point.
        Atan2 "stablehlo.atan2" {}
    ]

    family (lhs: one INTEGERS, rhs: one INTEGERS) -> (result: one INTEGERS) {
        effects: &[],
        syntax: SAME,
        verify: verify::same_elements,
        implements: &[&SAME_TYPE, &IF_STATIC],
    } [
        /// The bits that both have.
        And "stablehlo.and" { traits: &[Traits::COMMUTATIVE], fold: arithmetic::and }
        /// The bits that either has.
        Or "stablehlo.or" { traits: &[Traits::COMMUTATIVE], fold: arithmetic::or }
        /// The bits that only one has.
        Xor "stablehlo.xor" { traits: &[Traits::COMMUTATIVE], fold: arithmetic::xor }
        /// Shifts to the left.
        ShiftLeft "stablehlo.shift_left" {}
        /// Shifts to the right, and repeats the sign.
        ShiftRightArithmetic "stablehlo.shift_right_arithmetic" {}
        /// Shifts to the right, and fills with zeros.
        ShiftRightLogical "stablehlo.shift_right_logical" {}
    ]

    family (operand: one INTEGERS) -> (result: one INTEGERS) {
        effects: &[],
        syntax: SAME,
        verify: verify::same_elements,
        implements: &[&SAME_TYPE, &IF_STATIC],
    } [
        /// Flips each bit.
        Not "stablehlo.not" { fold: arithmetic::not }
        /// The number of bits that are set.
        Popcnt "stablehlo.popcnt" {}
        /// The number of zeros above the highest set bit.
        CountLeadingZeros "stablehlo.count_leading_zeros" {}
    ]

    family (operand: one INEXACT) -> (result: one INEXACT) attrs(result_accuracy: maybe RESULT_ACCURACY) {
        effects: &[],
        syntax: SAME,
        verify: verify::same_elements,
        implements: &[&SAME_TYPE, &IF_STATIC],
    } [
        /// The cube root.
        Cbrt "stablehlo.cbrt" {}
        /// The cosine.
        Cosine "stablehlo.cosine" {}
        /// `e^x`.
        Exponential "stablehlo.exponential" {}
        /// `e^x - 1`.
        ExponentialMinusOne "stablehlo.exponential_minus_one" {}
        /// The natural logarithm.
        Log "stablehlo.log" {}
        /// `log(1 + x)`.
        LogPlusOne "stablehlo.log_plus_one" {}
        /// `1 / (1 + e^-x)`.
        Logistic "stablehlo.logistic" {}
        /// One over the square root.
        Rsqrt "stablehlo.rsqrt" {}
        /// The sine.
        Sine "stablehlo.sine" {}
        /// The square root.
        Sqrt "stablehlo.sqrt" {}
        /// The tangent.
        Tan "stablehlo.tan" {}
        /// The hyperbolic tangent.
        Tanh "stablehlo.tanh" {}
    ]

    family (operand: one TENSOR) -> (result: one TENSOR) {
        effects: &[],
        syntax: SAME,
        verify: verify::same_elements,
        implements: &[&SAME_TYPE, &IF_STATIC],
    } [
        /// The negative.
        Negate "stablehlo.negate" { fold: arithmetic::negate }
        /// The sign, as a number.
        Sign "stablehlo.sign" {}
        /// Rounds up.
        Ceil "stablehlo.ceil" {}
        /// Rounds down.
        Floor "stablehlo.floor" {}
        /// Rounds to the nearest, and halves away from zero.
        RoundNearestAfz "stablehlo.round_nearest_afz" {}
        /// Rounds to the nearest, and halves to even.
        RoundNearestEven "stablehlo.round_nearest_even" {}
    ]

    family (operand: one TENSOR) -> (result: one TENSOR) {
        effects: &[],
        syntax: SAME,
        verify: verify::same_shape,
        implements: &[&SAME_TYPE, &IF_STATIC],
    } [
        /// The same numbers in another type.
        Convert "stablehlo.convert" { fold: arithmetic::convert }
        /// The magnitude.
        Abs "stablehlo.abs" {}
        /// The real part.
        Real "stablehlo.real" {}
        /// The imaginary part.
        Imag "stablehlo.imag" {}
        /// Turns numbers into quantized ones.
        UniformQuantize "stablehlo.uniform_quantize" {}
        /// Turns quantized numbers into floats.
        UniformDequantize "stablehlo.uniform_dequantize" {}
    ]

    /// Complex numbers from their parts.
    Complex "stablehlo.complex" (lhs: one INEXACT, rhs: one INEXACT) -> (result: one INEXACT) {
        effects: &[],
        syntax: "operands attr-dict `:` custom<ComplexType>(operands)",
        verify: verify::same_shape,
        implements: &[&COMPLEX_TYPE, &IF_STATIC],
    }

    /// Whether a number is neither infinite nor NaN.
    IsFinite "stablehlo.is_finite" (x: one INEXACT) -> (y: one TRUTHS) {
        effects: &[],
        syntax: "$x attr-dict `:` functional-type(operands, results)",
        verify: verify::same_shape,
        implements: &[&IF_STATIC],
    }

    /// Rounds as if to a narrower float format and back.
    ReducePrecision "stablehlo.reduce_precision" (operand: one INEXACT) -> (output: one INEXACT)
        attrs(exponent_bits: one BIT_COUNT, mantissa_bits: one BIT_COUNT)
    {
        effects: &[],
        syntax: "$operand `,` `format` `=` custom<FloatFormat>($exponent_bits, $mantissa_bits) attr-dict
            `:` custom<SameType>(operands)",
        verify: verify::same_elements,
        implements: &[&FLOAT_FORMAT, &SAME_TYPE, &IF_STATIC],
    }

    /// Compares two numbers.
    Compare "stablehlo.compare" (lhs: one TENSOR, rhs: one TENSOR) -> (result: one TRUTHS) attrs(
        comparison_direction: one AttrRule::enumeration(&DIRECTION),
        compare_type: maybe AttrRule::enumeration(&COMPARISON),
    ) {
        effects: &[],
        syntax: "custom<Case>($comparison_direction) `,` $lhs `,` $rhs (`,` custom<Case>($compare_type)^)? attr-dict
            `:` functional-type(operands, results)",
        verify: verify::compare,
        fold: arithmetic::compare,
        implements: &[&CASE, &IF_STATIC],
    }

    /// Chooses between two tensors, as a whole or for each element.
    Select "stablehlo.select" (pred: one TRUTHS, on_true: one TENSOR, on_false: one TENSOR) -> (result: one TENSOR) {
        effects: &[],
        syntax: "operands attr-dict `:` custom<SelectType>(operands)",
        verify: |ir, op| verify::with_scalars(ir, op, &[0]),
        fold: arithmetic::select,
        implements: &[&SELECT_TYPE, &IF_STATIC],
    }

    /// Keeps numbers between two bounds.
    Clamp "stablehlo.clamp" (min: one TENSOR, operand: one TENSOR, max: one TENSOR) -> (result: one TENSOR) {
        effects: &[],
        syntax: SAME,
        verify: |ir, op| verify::with_scalars(ir, op, &[0, 2]),
        implements: &[&SAME_TYPE, &IF_STATIC],
    }
}
