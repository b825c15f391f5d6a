//! The `chlo` dialect: special functions and implicit broadcasts, which a compiler expands to `stablehlo`.

use secateur_ir::rule::*;
use secateur_ir::{Dialect, Traits, ops};

use super::attrs::ELEMENTS;
use super::ops::{FUNCTIONAL, IF_STATIC};
use super::syntax::FIELD_NAMES;
use super::verify;

/// The `chlo` dialect.
pub static DIALECT: Dialect = Dialect { name: "chlo", ops: &[OPS], open: true, ..Dialect::EMPTY };

ops! {
    family (operand: one ANY_TENSOR) -> (result: one ANY_TENSOR) {
        effects: &[],
        syntax: "$operand attr-dict `:` type($operand) `->` type($result)",
        verify: verify::same_shape,
        implements: &[&IF_STATIC],
    } [
        /// The square.
        Square "chlo.square" {}
        /// The inverse cosine.
        Acos "chlo.acos" {}
        /// The inverse hyperbolic cosine.
        Acosh "chlo.acosh" {}
        /// The inverse sine.
        Asin "chlo.asin" {}
        /// What the complex inverse sine and cosine have in common.
        AsinAcosKernel "chlo._asin_acos_kernel" {}
        /// The inverse hyperbolic sine.
        Asinh "chlo.asinh" {}
        /// The inverse tangent.
        Atan "chlo.atan" {}
        /// The inverse hyperbolic tangent.
        Atanh "chlo.atanh" {}
        /// The modified Bessel function of order 1, scaled by `e^-abs(x)`.
        BesselI1e "chlo.bessel_i1e" {}
        /// The complex conjugate.
        Conj "chlo.conj" {}
        /// The hyperbolic cosine.
        Cosh "chlo.cosh" {}
        /// The derivative of `lgamma`.
        Digamma "chlo.digamma" {}
        /// The error function.
        Erf "chlo.erf" {}
        /// The inverse of the error function.
        ErfInv "chlo.erf_inv" {}
        /// One minus the error function.
        Erfc "chlo.erfc" {}
        /// Whether a number is infinite.
        IsInf "chlo.is_inf" {}
        /// Whether it is minus infinity.
        IsNegInf "chlo.is_neg_inf" {}
        /// Whether it is plus infinity.
        IsPosInf "chlo.is_pos_inf" {}
        /// The logarithm of the magnitude of the gamma function.
        Lgamma "chlo.lgamma" {}
        /// The hyperbolic sine.
        Sinh "chlo.sinh" {}
        /// The tangent.
        Tan "chlo.tan" {}
    ]

    family (lhs: one ANY_TENSOR, rhs: one ANY_TENSOR) -> (result: one ANY_TENSOR) {
        effects: &[],
        syntax: "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs) `->` type($result)",
        verify: verify::same_shape,
        implements: &[&IF_STATIC],
    } [
        /// The upper half of the full product.
        Mulhi "chlo.mulhi" {}
        /// The float next to the first, toward the second.
        NextAfter "chlo.next_after" {}
        /// A derivative of `digamma`, of the order that the first gives.
        Polygamma "chlo.polygamma" {}
        /// Hurwitz's zeta function.
        Zeta "chlo.zeta" {}
    ]

    family (lhs: one ANY_TENSOR, rhs: one ANY_TENSOR) -> (result: one ANY_TENSOR)
        attrs(broadcast_dimensions: maybe I64_LIST)
    {
        effects: &[],
        syntax: FUNCTIONAL,
        implements: &[&IF_STATIC],
    } [
        /// `add`, after broadcasting.
        BroadcastAdd "chlo.broadcast_add" {}
        /// `and`, after broadcasting.
        BroadcastAnd "chlo.broadcast_and" {}
        /// `atan2`, after broadcasting.
        BroadcastAtan2 "chlo.broadcast_atan2" {}
        /// `complex`, after broadcasting.
        BroadcastComplex "chlo.broadcast_complex" {}
        /// `divide`, after broadcasting.
        BroadcastDivide "chlo.broadcast_divide" {}
        /// `maximum`, after broadcasting.
        BroadcastMaximum "chlo.broadcast_maximum" {}
        /// `minimum`, after broadcasting.
        BroadcastMinimum "chlo.broadcast_minimum" {}
        /// `multiply`, after broadcasting.
        BroadcastMultiply "chlo.broadcast_multiply" {}
        /// `next_after`, after broadcasting.
        BroadcastNextAfter "chlo.broadcast_next_after" {}
        /// `or`, after broadcasting.
        BroadcastOr "chlo.broadcast_or" {}
        /// `polygamma`, after broadcasting.
        BroadcastPolygamma "chlo.broadcast_polygamma" {}
        /// `power`, after broadcasting.
        BroadcastPower "chlo.broadcast_power" {}
        /// `remainder`, after broadcasting.
        BroadcastRemainder "chlo.broadcast_remainder" {}
        /// `shift_left`, after broadcasting.
        BroadcastShiftLeft "chlo.broadcast_shift_left" {}
        /// `shift_right_arithmetic`, after broadcasting.
        BroadcastShiftRightArithmetic "chlo.broadcast_shift_right_arithmetic" {}
        /// `shift_right_logical`, after broadcasting.
        BroadcastShiftRightLogical "chlo.broadcast_shift_right_logical" {}
        /// `subtract`, after broadcasting.
        BroadcastSubtract "chlo.broadcast_subtract" {}
        /// `xor`, after broadcasting.
        BroadcastXor "chlo.broadcast_xor" {}
        /// `zeta`, after broadcasting.
        BroadcastZeta "chlo.broadcast_zeta" {}
    ]

    /// `compare`, after broadcasting.
    BroadcastCompare "chlo.broadcast_compare" (lhs: one ANY_TENSOR, rhs: one ANY_TENSOR) -> (result: one ANY_TENSOR)
        attrs(broadcast_dimensions: maybe I64_LIST, comparison_direction: one ANY_ATTR, compare_type: maybe ANY_ATTR)
    {
        effects: &[],
        syntax: FUNCTIONAL,
    }

    /// `select`, after broadcasting.
    BroadcastSelect "chlo.broadcast_select" (pred: one ANY_TENSOR, on_true: one ANY_TENSOR, on_false: one ANY_TENSOR)
        -> (result: one ANY_TENSOR)
    {
        effects: &[],
        syntax: FUNCTIONAL,
    }

    /// A constant tensor.
    Constant "chlo.constant" () -> (output: one ANY_TENSOR) attrs(value: one ELEMENTS) {
        traits: &[Traits::PURE, Traits::CONSTANT],
        syntax: "attr-dict $value",
        infer: |ir, new| Some([ir.attr_type(new.slot(0)?)?][..].into()),
        verify: verify::constant,
    }

    /// One number, in the shape of the operand.
    ConstantLike "chlo.constant_like" (operand: one ANY_TENSOR) -> (result: one ANY_TENSOR) attrs(value: one ANY_ATTR) {
        traits: &[Traits::PURE],
        verify: verify::same_shape,
    }

    /// The greatest elements along the last dimension, and where they are.
    TopK "chlo.top_k" (operand: one ANY_TENSOR) -> (values: one ANY_TENSOR, indices: one ANY_TENSOR)
        attrs(k: one I64_ATTR)
    {
        effects: &[],
        syntax: "`(` $operand `,` `k` `=` $k `)` attr-dict
            `:` type($operand) `->` `(` type($values) `,` type($indices) `)`",
        implements: &[&FIELD_NAMES, &IF_STATIC],
    }

    /// A product of matrices, in groups of differing sizes.
    RaggedDot "chlo.ragged_dot" (lhs: one ANY_TENSOR, rhs: one ANY_TENSOR, group_sizes: one ANY_TENSOR)
        -> (result: one ANY_TENSOR) attrs(ragged_dot_dimension_numbers: one ANY_ATTR, precision_config: maybe ARRAY)
    {
        effects: &[],
    }
}
