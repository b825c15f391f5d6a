//! How control and values move through the regions of each op.

use secateur_ir::interface::{Constants, Transfer};
use secateur_ir::{Body, List, Op, Region};

use super::bounds::Trips;
use super::{Condition, Yield};

/// The transfer that forwards the operands of `from`, after the first `skipped`.
fn forward(ir: &Body, from: Op, skipped: usize, to: Option<Region>, first_input: usize) -> Transfer {
    Transfer { to, operands: skipped..ir.operands(from).len(), first_input }
}

/// The transfer that forwards nothing: the op computes all that the destination takes.
fn computed(ir: &Body, op: Op, to: Option<Region>) -> Transfer {
    let empty = Transfer { to, operands: 0..0, first_input: 0 };
    Transfer { first_input: empty.inputs(ir, op).len(), ..empty }
}

fn possible<const N: usize>(transfers: [(bool, Transfer); N]) -> List<Transfer> {
    transfers.into_iter().filter_map(|(possible, transfer)| possible.then_some(transfer)).collect()
}

/// Whether the first operand of `op` may be true, and whether it may be false.
fn outcomes(ir: &Body, op: Op, constant: Constants) -> (bool, bool) {
    let known = constant(ir.operands(op)[0]).and_then(|condition| ir.as_int(condition));
    known.map_or((true, true), |condition| (!condition.is_zero(), condition.is_zero()))
}

pub(super) fn for_loop(ir: &Body, op: Op, from: Op, constant: Constants) -> List<Transfer> {
    let trips = Trips::of_for(ir, op, constant);
    let (skipped, enters, leaves) = match from == op {
        true => (3, trips != Trips::None, matches!(trips, Trips::None | Trips::Unknown)),
        false => (0, trips != Trips::One, true),
    };
    let body = Some(ir.regions(op)[0]);
    possible([(enters, forward(ir, from, skipped, body, 1)), (leaves, forward(ir, from, skipped, None, 0))])
}

pub(super) fn conditional(ir: &Body, op: Op, from: Op, constant: Constants) -> List<Transfer> {
    if from != op {
        return possible([(true, forward(ir, from, 0, None, 0))]);
    }
    let enter = |at: usize| forward(ir, op, 1, Some(ir.regions(op)[at]).filter(|&to| ir.entry(to).is_some()), 0);
    let (then, otherwise) = outcomes(ir, op, constant);
    possible([(then, enter(0)), (otherwise, enter(1))])
}

pub(super) fn index_switch(ir: &Body, op: Op, from: Op, constant: Constants) -> List<Transfer> {
    if from != op {
        return possible([(true, forward(ir, from, 0, None, 0))]);
    }
    let (regions, cases) = (ir.regions(op), ir.slot(op, 0).and_then(|cases| ir.as_i64s(cases)).unwrap_or_default());
    let entered = match constant(ir.operands(op)[0]).and_then(|flag| ir.as_i64(flag)) {
        Some(flag) => &regions[cases.iter().position(|&case| case == flag).map_or(0, |case| case + 1)..][..1],
        None => regions,
    };
    entered.iter().map(|&region| forward(ir, op, 1, Some(region), 0)).collect()
}

pub(super) fn while_loop(ir: &Body, op: Op, from: Op, constant: Constants) -> List<Transfer> {
    let [before, after] = [0, 1].map(|at| Some(ir.regions(op)[at]));
    if !ir.is::<Condition>(from) {
        return possible([(true, forward(ir, from, 0, before, 0))]);
    }
    let (goes_on, leaves) = outcomes(ir, from, constant);
    possible([(goes_on, forward(ir, from, 1, after, 0)), (leaves, forward(ir, from, 1, None, 0))])
}

pub(super) fn execute_region(ir: &Body, op: Op, from: Op, _: Constants) -> List<Transfer> {
    let transfer = match from == op {
        true => forward(ir, op, 0, Some(ir.regions(op)[0]), 0),
        false if ir.is::<Yield>(from) => forward(ir, from, 0, None, 0),
        false => computed(ir, op, None),
    };
    possible([(true, transfer)])
}

/// Of `scf.parallel` and `scf.forall`, whose results are combined from all iterations.
pub(super) fn unordered_loop(ir: &Body, op: Op, _: Op, _: Constants) -> List<Transfer> {
    [Some(ir.regions(op)[0]), None].into_iter().map(|to| computed(ir, op, to)).collect()
}
