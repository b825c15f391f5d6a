//! How control and values move through `if`, `case` and `while`.
//!
//! Values count as forwarded only if they keep their types, which StableHLO does not require of dynamic sizes, and
//! only if the op has no other attributes, since a sharding lists its results by position.

use secateur_ir::interface::{Constants, Transfer};
use secateur_ir::{Attr, Body, List, Op, Region, Value};

use super::ops::regions::If;

/// What `region` returns.
pub fn returned(ir: &Body, region: Region) -> &[Value] {
    ir.entry(region).and_then(|entry| ir.last_op(entry)).map_or(&[], |exit| ir.operands(exit))
}

pub fn have_same_types(ir: &Body, a: &[Value], b: &[Value]) -> bool {
    a.iter().map(|&value| ir.ty(value)).eq(b.iter().map(|&value| ir.ty(value)))
}

/// A transfer of `count` values. If they are not forwarded, the op computes them.
fn transfer(to: Option<Region>, count: usize, forwards: bool) -> Transfer {
    if forwards {
        Transfer { to, operands: 0..count, first_input: 0 }
    } else {
        Transfer { to, operands: 0..0, first_input: count }
    }
}

/// Of `if` and `case`. An index that is out of range picks the last branch.
pub fn branches(ir: &Body, op: Op, from: Op, constant: Constants) -> List<Transfer> {
    let (regions, results) = (ir.regions(op), ir.results(op));
    if from != op {
        let forwards = ir.dict(op) == Attr::EMPTY_DICT && have_same_types(ir, ir.operands(from), results);
        return List::from_elem(transfer(None, results.len(), forwards), 1);
    }
    let selector = constant(ir.operands(op)[0]).and_then(|selector| ir.splat(selector));
    let taken = selector.as_ref().and_then(|selector| selector.int()).map(|selector| match ir.is::<If>(op) {
        true => usize::from(selector.is_zero()),
        false => selector.to_i64().and_then(|at| at.try_into().ok()).unwrap_or(usize::MAX).min(regions.len() - 1),
    });
    taken.map_or(regions, |at| &regions[at..=at]).iter().map(|&region| transfer(Some(region), 0, true)).collect()
}

/// Of `while`. The condition only steers: what it is given goes on to the body or to the results without passing
/// through it, so those transfers start where its own values come from.
pub fn while_loop(ir: &Body, op: Op, from: Op, _: Constants) -> List<Transfer> {
    let (cond, body, inits) = (ir.regions(op)[0], ir.regions(op)[1], ir.operands(op));
    if from != op && ir.region_of(ir.block_of(from)) == cond {
        return List::new();
    }
    let lists = [ir.entry_args(cond), ir.entry_args(body), returned(ir, body), ir.results(op)];
    let forwards = ir.dict(op) == Attr::EMPTY_DICT && lists.iter().all(|list| have_same_types(ir, list, inits));
    [Some(cond), Some(body), None].into_iter().map(|to| transfer(to, inits.len(), forwards)).collect()
}
