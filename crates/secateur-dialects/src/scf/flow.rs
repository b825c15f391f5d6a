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

/// Whether the first operand of `op` is true, if that is known.
fn truth(ir: &Body, op: Op, constant: Constants) -> Option<bool> {
    Some(!ir.as_int(constant(ir.operands(op)[0])?)?.is_zero())
}

pub(super) fn for_loop(ir: &Body, op: Op, from: Op, constant: Constants) -> List<Transfer> {
    counted_loop(ir, op, from, 3, Trips::of_for(ir, op, constant))
}

/// Of a loop whose initial values follow as many operands as it has for its `bounds`.
pub(crate) fn counted_loop(ir: &Body, op: Op, from: Op, bounds: usize, trips: Trips) -> List<Transfer> {
    let (skipped, enters, leaves) = match from == op {
        true => (bounds, trips != Trips::None, matches!(trips, Trips::None | Trips::Unknown)),
        false => (0, trips != Trips::One, true),
    };
    let body = Some(ir.regions(op)[0]);
    possible([(enters, forward(ir, from, skipped, body, 1)), (leaves, forward(ir, from, skipped, None, 0))])
}

pub(super) fn conditional(ir: &Body, op: Op, from: Op, constant: Constants) -> List<Transfer> {
    two_way(ir, op, from, truth(ir, op, constant))
}

/// Of an op that runs its first region if a condition holds, and otherwise its second.
pub(crate) fn two_way(ir: &Body, op: Op, from: Op, holds: Option<bool>) -> List<Transfer> {
    if from != op {
        return possible([(true, forward(ir, from, 0, None, 0))]);
    }
    let region = |at: usize| Some(ir.regions(op)[at]).filter(|&to| ir.entry(to).is_some());
    let enter = |at| forward(ir, op, ir.operands(op).len(), region(at), 0);
    possible([(holds != Some(false), enter(0)), (holds != Some(true), enter(1))])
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
    let holds = truth(ir, from, constant);
    let (goes_on, leaves) = (holds != Some(false), holds != Some(true));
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
pub(crate) fn unordered_loop(ir: &Body, op: Op, _: Op, _: Constants) -> List<Transfer> {
    [Some(ir.regions(op)[0]), None].into_iter().map(|to| computed(ir, op, to)).collect()
}
