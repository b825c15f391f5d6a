//! The identities of float arithmetic. They hold for NaN, the infinities and both zeros.

use secateur_ir::{Body, Float, Folded, Known, Op, folded};

use super::{Constants, idempotent, with_constant};
use crate::numeric::{Flags, Numbers, defined_by};

/// Folds constants, and drops one that is `neutral`.
#[inline]
fn identity<D: Numbers>(
    ir: &Body,
    op: Op,
    constants: Constants,
    neutral: impl FnOnce(Float) -> bool,
) -> Option<Folded> {
    with_constant::<D>(ir, op, constants, |value, number, _| neutral(number.float()?).then_some(value.into()))
}

/// `x + -0 = x`
pub fn add_float<D: Numbers>(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    identity::<D>(ir, op, constants, |float| float.is(-0.0))
}

/// `x - 0 = x`
pub fn sub_float<D: Numbers>(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    identity::<D>(ir, op, constants, |float| float.is(0.0))
}

/// `x * 1 = x`, and `x * 0 = 0` if neither NaN nor the sign of zero matters.
pub fn mul_float<D: Numbers>(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    with_constant::<D>(ir, op, constants, |value, number, constant| {
        let float = number.float()?;
        let absorbs = float.is_zero() && D::flags(ir, op).contains(Flags::NNAN | Flags::NSZ);
        if absorbs { Some(Known::Const(constant)) } else { float.is(1.0).then_some(value.into()) }
    })
}

/// `x / 1 = x`
pub fn div_float<D: Numbers>(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    identity::<D>(ir, op, constants, |float| float.is(1.0))
}

/// `-(-x) = x`
pub fn neg_float<D: Numbers>(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    D::evaluate(ir, op, constants).or_else(|| folded(defined_by::<1>(ir, ir.operands(op)[0], D::NEGATE_FLOAT)?.1[0]))
}

/// `maximum(x, -inf) = x`, `maximum(x, x) = x`
pub fn maximum<D: Numbers>(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    identity::<D>(ir, op, constants, |float| float.is(f64::NEG_INFINITY)).or_else(|| idempotent(ir, op))
}

/// `minimum(x, inf) = x`, `minimum(x, x) = x`
pub fn minimum<D: Numbers>(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    identity::<D>(ir, op, constants, |float| float.is(f64::INFINITY)).or_else(|| idempotent(ir, op))
}

/// `op(x, NaN) = x`, `op(x, x) = x`, for the maximum or minimum that prefers a number.
pub fn min_max_num<D: Numbers>(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    identity::<D>(ir, op, constants, Float::is_nan).or_else(|| idempotent(ir, op))
}
