//! Comparisons and selects.

use std::cmp::Ordering;

use secateur_ir::{Attr, Body, Folded, Op, Scalar, Value, folded};

use super::{Constants, evaluate, with_constant};
use crate::numeric::{Integers, Numbers, Predicate, defined_by, extended, int_like, operands, other_than};

/// The result of the comparison `op` for operands in this order.
fn outcome<D: Integers>(ir: &Body, op: Op, order: Option<Ordering>) -> Option<Folded> {
    folded(int_like(ir, ir.result(op), D::predicate(ir, op).holds(order).into())?)
}

/// A value equals itself.
#[inline]
pub fn compare_with_itself<D: Integers>(ir: &Body, op: Op) -> Option<Folded> {
    let [lhs, rhs] = operands(ir, op);
    if lhs == rhs { outcome::<D>(ir, op, Some(Ordering::Equal)) } else { None }
}

/// `x == x`; and for an `i1`, `(x == true) = x`, `(x != false) = x`, `(extend(x) != 0) = x`.
pub fn compare<D: Numbers>(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    let is_truth = |value: &Value| ir.ty(*value) == ir.ty(ir.result(op));
    with_constant::<D>(ir, op, constants, |value, number, _| {
        let truth = match (D::predicate(ir, op), number.int()?) {
            (Predicate::EQUAL, int) if int.is_one() => value,
            (Predicate::UNEQUAL, int) if int.is_zero() => extended::<D>(ir, value).map_or(value, |(_, narrow)| narrow),
            _ => return None,
        };
        Some(truth).filter(is_truth).map(Into::into)
    })
    .or_else(|| compare_with_itself::<D>(ir, op))
}

/// Nothing is ordered with NaN.
pub fn compare_floats<D: Numbers>(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    let is_nan = |&attr: &Attr| matches!(ir.splat(attr), Some(Scalar::Float(float)) if float.is_nan());
    D::evaluate(ir, op, constants)
        .or_else(|| constants.iter().flatten().any(is_nan).then(|| outcome::<D>(ir, op, None))?)
}

/// A select whose condition is known, that has only one value to give, or that gives its condition.
pub fn select<D: Numbers>(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    let [condition, if_true, if_false] = operands(ir, op);
    let truth = |operand: usize| Some(!ir.splat(constants[operand]?)?.int()?.is_zero());
    match (truth(0), constants) {
        _ if if_true == if_false => folded(if_true),
        (_, &[_, Some(yes), Some(no)]) if yes == no => folded(yes),
        (Some(truth), _) => folded(if truth { if_true } else { if_false }),
        (_, [Some(Attr::POISON), ..]) => folded(Attr::POISON),
        (_, [_, Some(Attr::POISON), _]) => folded(if_false),
        (_, [_, _, Some(Attr::POISON)]) => folded(if_true),
        (_, [Some(_), ..]) => evaluate(ir, op, constants, |_, _| true),
        _ if ir.ty(condition) == ir.ty(if_true) && (truth(1), truth(2)) == (Some(true), Some(false)) => {
            folded(condition)
        }
        _ => select_of_equals::<D>(ir, condition, if_true, if_false),
    }
}

/// `select(x == y, x, y) = y`, `select(x != y, x, y) = x`. Not for pointers: equal ones may reach different memory.
fn select_of_equals<D: Numbers>(ir: &Body, condition: Value, if_true: Value, if_false: Value) -> Option<Folded> {
    let (comparison, compared) = defined_by(ir, condition, D::COMPARE)?;
    other_than(compared, if_true).filter(|&other| other == if_false)?;
    ir.int_width(ir.element(ir.ty(if_true)))?;
    match D::predicate(ir, comparison) {
        Predicate::EQUAL => folded(if_false),
        Predicate::UNEQUAL => folded(if_true),
        _ => None,
    }
}
