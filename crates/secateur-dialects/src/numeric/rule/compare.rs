//! Comparisons.

use std::cmp::Ordering;

use secateur_ir::{Body, Float, Int, Op, Rewriter, Sign, Value};

use super::casts::converted_integer;
use super::logic::both_extended;
use super::with_all_ones;
use crate::numeric::{Integers, Numbers, Predicate, defined_by, operands, width};

fn replace_by_comparison<D: Integers>(ir: &mut Rewriter, op: Op, asks: Predicate, [x, y]: [Value; 2]) -> Option<()> {
    ir.replace_with(op, D::compare(ir, asks, x, y))
}

/// `(c < x) = (x > c)`
pub fn compare_constant_last<D: Integers>(ir: &mut Rewriter, op: Op) -> Option<()> {
    let [lhs, rhs] = operands(ir, op);
    (ir.constant(lhs).is_some() && ir.constant(rhs).is_none()).then_some(())?;
    let new = D::compare(ir, D::predicate(ir, op).swapped(), rhs, lhs).dict(ir.dict(op));
    ir.replace_with(op, new)
}

/// `!(x < y) = (x >= y)`
pub fn not_compare<D: Integers>(ir: &mut Rewriter, op: Op) -> Option<()> {
    let (comparison, compared) = defined_by(ir, with_all_ones(ir, ir.result(op), D::XOR)?, D::COMPARE)?;
    replace_by_comparison::<D>(ir, op, D::predicate(ir, comparison).inverse(), compared)
}

/// `(extend(x) == extend(y)) = (x == y)`, and likewise for `!=`.
pub fn compare_extensions<D: Numbers>(ir: &mut Rewriter, op: Op) -> Option<()> {
    let (_, narrow) = both_extended::<D>(ir, op)?;
    let predicate = Some(D::predicate(ir, op)).filter(|predicate| predicate.is_equality())?;
    replace_by_comparison::<D>(ir, op, predicate, narrow)
}

/// `(x - y == 0) = (x == y)`, and likewise for `!=`. An ordering would not survive wrapping.
pub fn compare_difference<D: Integers>(ir: &mut Rewriter, op: Op) -> Option<()> {
    let [lhs, rhs] = operands(ir, op);
    let terms = [(lhs, rhs), (rhs, lhs)].into_iter().find_map(|(difference, zero)| {
        let (_, terms) = defined_by(ir, difference, D::SUB)?;
        ir.const_int(zero)?.is_zero().then_some(terms)
    })?;
    let predicate = Some(D::predicate(ir, op)).filter(|predicate| predicate.is_equality())?;
    replace_by_comparison::<D>(ir, op, predicate, terms)
}

/// `(float(x) < 4.5) = (x <= 4)`: a converted integer is compared as an integer.
pub fn compare_converted_integer<D: Numbers>(ir: &mut Rewriter, op: Op) -> Option<()> {
    let [lhs, rhs] = operands(ir, op);
    let (x, sign) = converted_integer::<D>(ir, lhs)?;
    let bound = ir.splat(ir.constant(rhs)?)?.float().filter(|bound| bound.format().has_infinity())?;
    let (outcomes, whole) = as_integers(ir, x, sign, D::predicate(ir, op), bound)?;
    if outcomes.is_empty() || outcomes == Predicate::ORDERED {
        let truth = ir.make_int((!outcomes.is_empty()).into(), ir.ty(ir.result(op)));
        return ir.replace(op, &[truth]);
    }
    let whole = ir.make_splat(whole, ir.ty(x));
    replace_by_comparison::<D>(ir, op, Predicate::of_integers(outcomes, sign), [x, whole])
}

/// An integer, and the outcomes of comparing `x` with it for which `predicate` holds of `float(x)` and `bound`.
fn as_integers(ir: &Body, x: Value, sign: Sign, predicate: Predicate, bound: Float) -> Option<(Predicate, Int)> {
    let (width, format) = (width(ir, x)?, bound.format());
    let order = |int: &Int| Float::from_int(format, int, sign).compare(bound);
    let (least, greatest) = Int::limits(width, sign);
    // Conversion keeps the order, so a bound beyond both limits is on one side of everything.
    if order(&least) == order(&greatest) {
        return Some((if predicate.holds(order(&least)) { Predicate::ORDERED } else { Predicate::empty() }, least));
    }
    // Rounding must not be able to carry an integer onto the bound.
    let exact_below = Float::from_f64(secateur_ir::FloatFormat::F128, 2f64.powi(format.precision() as i32));
    bound.with_sign(false).compare(exact_below).filter(|&order| order == Ordering::Less)?;
    let whole = bound.to_int(width, sign)?;
    let mut outcomes = predicate & Predicate::UNEQUAL;
    outcomes.set(Predicate::EQUAL, predicate.holds(order(&whole)));
    Some((outcomes, whole))
}
