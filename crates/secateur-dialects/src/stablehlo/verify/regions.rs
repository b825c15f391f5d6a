//! Checking what regions take and give.

use secateur_ir::{Body, Op, Region, Result, Type, ensure};

use super::pairwise;
use super::shapes::{check_result, distinct_dimensions, list, others};
use crate::shaped::shape::{self, Shape};
use crate::stablehlo::flow::returned;

pub fn signature(ir: &Body, region: Region, takes: usize, gives: usize) -> Result {
    let (taken, given) = (ir.entry_args(region).len(), returned(ir, region).len());
    ensure!(taken == takes, "needs a region with {takes} arguments, but has one with {taken}");
    ensure!(given == gives, "needs a region that returns {gives} values, but has one that returns {given}");
    Ok(())
}

pub fn branches(ir: &Body, op: Op) -> Result {
    ensure!(!ir.regions(op).is_empty(), "needs at least one branch");
    ir.regions(op).iter().try_for_each(|&branch| {
        ensure!(ir.entry_args(branch).is_empty(), "cannot have a branch with arguments");
        pairwise(ir, returned(ir, branch), ir.results(op), "its results")
    })
}

pub fn while_loop(ir: &Body, op: Op) -> Result {
    let (cond, body, inits) = (ir.regions(op)[0], ir.regions(op)[1], ir.operands(op));
    pairwise(ir, inits, ir.results(op), "its results")?;
    pairwise(ir, inits, ir.entry_args(cond), "its condition")?;
    pairwise(ir, inits, ir.entry_args(body), "its body")?;
    pairwise(ir, returned(ir, body), inits, "the next iteration")?;
    let is_truth = |ty| ir.rank(ty) == Some(0) && ir.element(ty) == Type::I1;
    ensure!(matches!(*returned(ir, cond), [truth] if is_truth(ir.ty(truth))), "needs a tensor<i1> from its condition");
    Ok(())
}

/// Of an op that has two operands for each result and `more` besides, and whose region combines two sets of elements.
pub fn combines(ir: &Body, op: Op, more: usize) -> Result {
    let (count, operands) = (ir.results(op).len(), ir.operands(op).len());
    ensure!(count > 0 && operands == 2 * count + more, "cannot have {operands} operands for {count} results");
    signature(ir, ir.regions(op)[0], 2 * count, count)
}

pub fn reduce(ir: &Body, op: Op) -> Result {
    combines(ir, op, 0)?;
    ir.operands(op).iter().zip(ir.results(op)).try_for_each(|(&input, &result)| {
        let sizes = shape::of(ir, input);
        let reduced = distinct_dimensions(list(ir, op, 0), sizes.len())?;
        check_result(ir, result, &others(sizes, &reduced).collect::<Shape>())
    })
}
