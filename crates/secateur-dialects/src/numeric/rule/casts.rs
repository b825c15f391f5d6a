//! Chains of conversions.

use std::cmp::Ordering;

use secateur_ir::{Body, Op, Rewriter, Sign, Value};

use super::{build, rebuild};
use crate::numeric::fold::extended_float;
use crate::numeric::{Flags, Integers, Numbers, defined_by, extended, format, operands, width};

/// Two extensions are one, of the first kind, unless zeros follow copies of the sign.
pub fn extend_extension<D: Numbers>(ir: &mut Rewriter, op: Op) -> Option<()> {
    let (kind, x) = extended::<D>(ir, ir.operands(op)[0])?;
    (kind == D::EXTEND_UNSIGNED || kind == ir.decl(op)).then_some(())?;
    rebuild::<D>(ir, op, kind, &[x], Flags::empty())
}

/// `cast(cast(x)) = cast(x)`, for two truncations or two bitcasts.
pub fn merge_casts<D: Integers>(ir: &mut Rewriter, op: Op) -> Option<()> {
    let (inner, [x]) = defined_by(ir, ir.operands(op)[0], ir.decl(op))?;
    rebuild::<D>(ir, op, ir.decl(op), &[x], D::flags(ir, op) & D::flags(ir, inner))
}

/// `truncate(extend(x))` is a truncation or an extension of `x`.
pub fn truncate_extension<D: Numbers>(ir: &mut Rewriter, op: Op) -> Option<()> {
    let (extension, x) = extended::<D>(ir, ir.operands(op)[0])?;
    match width(ir, x)?.cmp(&width(ir, ir.result(op))?) {
        Ordering::Less => rebuild::<D>(ir, op, extension, &[x], Flags::empty()),
        Ordering::Greater => rebuild::<D>(ir, op, ir.decl(op), &[x], D::flags(ir, op)),
        Ordering::Equal => None,
    }
}

/// A shift to the right need not bring in the sign if a truncation drops just the bits that come in.
pub fn truncate_signed_shift<D: Numbers>(ir: &mut Rewriter, op: Op) -> Option<()> {
    let (shift, [x, amount]) = defined_by(ir, ir.operands(op)[0], D::SHIFT_RIGHT_SIGNED)?;
    let dropped = width(ir, x)? - width(ir, ir.result(op))?;
    ir.const_int(amount)?.to_u64().filter(|&amount| amount == dropped.into())?;
    let shifted = D::with_flags(ir, build(ir, D::SHIFT_RIGHT_UNSIGNED, &[x, amount], x), D::flags(ir, shift));
    let shifted = ir.value(shifted);
    rebuild::<D>(ir, op, ir.decl(op), &[shifted], Flags::empty())
}

/// `truncate(extend(x)) = truncate(x)`, for a float wider than the result.
pub fn truncate_extended_float<D: Numbers>(ir: &mut Rewriter, op: Op) -> Option<()> {
    let x = extended_float::<D>(ir, ir.operands(op)[0]).filter(|&x| width(ir, x) > width(ir, ir.result(op)))?;
    ir.set_operand(op, 0, x);
    Some(())
}

/// The integer that the float `value` was converted from, and how it was read.
#[inline]
pub(super) fn converted_integer<D: Numbers>(ir: &Body, value: Value) -> Option<(Value, Sign)> {
    let read = |kind, sign| defined_by(ir, value, kind).map(|(_, [x])| (x, sign));
    read(D::SIGNED_TO_FLOAT, Sign::Signed).or_else(|| read(D::UNSIGNED_TO_FLOAT, Sign::Unsigned))
}

/// `truncate(float(x)) = float(x)`, if the first conversion is exact. Otherwise it rounds twice.
pub fn truncate_converted_integer<D: Numbers>(ir: &mut Rewriter, op: Op) -> Option<()> {
    let [wide] = operands(ir, op);
    let (x, sign) = converted_integer::<D>(ir, wide)?;
    let is_exact = format(ir, wide)?.contains_integers(width(ir, x)?.saturating_sub((sign == Sign::Signed).into()));
    (is_exact && D::rounding(ir, op).is_none()).then_some(())?;
    rebuild::<D>(ir, op, ir.decl(ir.definer(wide)?), &[x], Flags::empty())
}
