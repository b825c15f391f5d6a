//! Conversions that undo each other.

use secateur_ir::{Body, Folded, Op, Value, folded};

use super::{Constants, exact_conversion};
use crate::numeric::{Flags, Numbers, defined_by, extended, format, operands};

/// `value`, if it has the type of the result of `op`.
fn if_same_type(ir: &Body, op: Op, value: Value) -> Option<Folded> {
    if ir.ty(value) == ir.ty(ir.result(op)) { folded(value) } else { None }
}

/// `truncate(extend(x)) = x`
pub fn truncate<D: Numbers>(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    D::evaluate(ir, op, constants).or_else(|| if_same_type(ir, op, extended::<D>(ir, ir.operands(op)[0])?.1))
}

/// What the float `value` was extended from, if that lost nothing.
pub(in crate::numeric) fn extended_float<D: Numbers>(ir: &Body, value: Value) -> Option<Value> {
    let (_, [narrow]) = defined_by(ir, value, D::EXTEND_FLOAT)?;
    format(ir, value)?.contains(format(ir, narrow)?).then_some(narrow)
}

/// `truncate(extend(x)) = x`. A constant folds only if it needs no rounding.
pub fn truncate_float<D: Numbers>(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    exact_conversion(ir, op, constants).or_else(|| if_same_type(ir, op, extended_float::<D>(ir, ir.operands(op)[0])?))
}

/// `extend(truncate(x)) = x`, if both allow the rounding between them to be left out.
pub fn extend_float<D: Numbers>(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    exact_conversion(ir, op, constants).or_else(|| {
        let (truncation, [x]) = defined_by(ir, ir.operands(op)[0], D::TRUNCATE_FLOAT)?;
        (D::flags(ir, op) & D::flags(ir, truncation)).contains(Flags::CONTRACT).then_some(())?;
        if_same_type(ir, op, x)
    })
}

/// A bitcast to the same type changes nothing.
pub fn bitcast<D: Numbers>(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    let [input] = operands(ir, op);
    let keeps_lanes = crate::numeric::width(ir, input) == crate::numeric::width(ir, ir.result(op));
    if_same_type(ir, op, input).or_else(|| D::evaluate(ir, op, keeps_lanes.then_some(constants)?))
}
