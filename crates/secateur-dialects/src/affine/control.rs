//! How control moves through loops and conditionals.

use secateur_ir::interface::{Constants, Transfer};
use secateur_ir::{AttrKind, Body, List, Op, Rewriter, Values};

use super::maps::Applied;
use crate::scf::bounds::Trips;
use crate::scf::flow::{counted_loop, two_way};

/// The step of an `affine.for`.
pub(super) fn step(ir: &Body, op: Op) -> i64 {
    ir.slot(op, 2).and_then(|step| ir.as_i64(step)).unwrap_or(1)
}

fn trips(ir: &Body, op: Op, constant: Constants) -> Trips {
    let bound = |slot, start, pick: fn(i64, i64) -> i64| {
        Applied::of(ir, op, slot).values(ir, constant).try_fold(start, |bound, value| Some(pick(bound, value?)))
    };
    match bound(0, i64::MIN, i64::max).zip(bound(1, i64::MAX, i64::min)) {
        None => Trips::Unknown,
        Some((lower, upper)) if lower >= upper => Trips::None,
        Some((lower, upper)) if upper.abs_diff(lower) <= step(ir, op).unsigned_abs() => Trips::One,
        Some(_) => Trips::AtLeastOne,
    }
}

pub(super) fn loop_flow(ir: &Body, op: Op, from: Op, constant: Constants) -> List<Transfer> {
    let bounds = ir.operand_range(op, 2).start;
    counted_loop(ir, op, from, bounds, trips(ir, op, constant))
}

/// A loop that never runs gives its initial values. One without results stays, as a part of its nest.
pub(super) fn skip_loop_that_never_runs(rw: &mut Rewriter, op: Op) -> Option<()> {
    (!rw.results(op).is_empty() && trips(rw, op, &|value| rw.constant(value)) == Trips::None).then_some(())?;
    let inits = Values::from_slice(&rw.operands(op)[rw.operand_range(op, 2)]);
    rw.replace(op, &inits)
}

/// Whether the condition of an `affine.if` holds, if the constants tell.
fn holds(ir: &Body, op: Op, constant: Constants) -> Option<bool> {
    let AttrKind::Set(set) = &ir[ir.slot(op, 0)?] else { return None };
    let mut outcome = Some(true);
    for (value, &is_equality) in Applied::of(ir, op, 0).values(ir, constant).zip(&set.equalities) {
        match value {
            Some(value) if value < 0 || (is_equality && value != 0) => return Some(false),
            Some(_) => {}
            None => outcome = None,
        }
    }
    outcome
}

pub(super) fn if_flow(ir: &Body, op: Op, from: Op, constant: Constants) -> List<Transfer> {
    two_way(ir, op, from, holds(ir, op, constant))
}
