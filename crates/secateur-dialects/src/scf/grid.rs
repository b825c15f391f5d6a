//! The rules for the dimensions of `scf.parallel` and `scf.forall`.

use secateur_ir::{Block, Body, List, Op, Place, Rewriter, Value, Values};

use super::bounds::Trips;
use super::{Forall, Parallel, block_and_exit};
use crate::control::inline_before;
use crate::shaped::{Index, IndexList, Indices, index_list};

/// The trips of each dimension of `scf.parallel`.
fn parallel_trips(ir: &Body, op: Op) -> impl Iterator<Item = Trips> {
    let rank = ir.operand_range(op, 0).len();
    let bound = move |list: usize, at: usize| Index::Dynamic(ir.operands(op)[list * rank + at]);
    (0..rank).map(move |at| Trips::of_dimension(ir, bound(0, at), bound(1, at), bound(2, at)))
}

/// A dimension with no iteration empties the loop. One with a single iteration goes, and without any the body is left.
pub(super) fn drop_trivial_parallel_dimensions(rw: &mut Rewriter, op: Op) -> Option<()> {
    parallel_trips(rw, op).find(|trips| matches!(trips, Trips::None | Trips::One))?;
    let trips: List<_> = parallel_trips(rw, op).collect();
    let Parallel { lower, inits, body, .. } = rw.view(op)?;
    let (body, rank) = (rw.entry(body)?, trips.len());
    if trips.contains(&Trips::None) {
        return rw.replace(op, &inits);
    }
    if trips.iter().all(|&trips| trips == Trips::One) {
        let reduce = inline_before(rw, op, body, &lower);
        let results: Values = inits.iter().enumerate().map(|(at, &init)| reduce_once(rw, reduce, at, init)).collect();
        rw.erase(reduce);
        return rw.replace(op, &results);
    }
    pin_counters(rw, body, &trips, &lower.into_iter().map(Index::Dynamic).collect::<Indices>());
    rw.retain_args(body, |at| trips[at] != Trips::One);
    rw.retain_operands(op, |at| at >= 3 * rank || trips[at % rank] != Trips::One);
    Some(())
}

/// Combines `init` with the operand number `at` of `reduce`, by the code of its region.
fn reduce_once(ir: &mut Body, reduce: Op, at: usize, init: Value) -> Value {
    let block = ir.entry(ir.regions(reduce)[at]).expect("a reduction has a block");
    let exit = inline_before(ir, reduce, block, &[init, ir.operands(reduce)[at]]);
    let result = ir.operands(exit)[0];
    ir.erase(exit);
    result
}

/// Replaces the induction variable of each dimension with one iteration by its lower bound.
fn pin_counters(rw: &mut Rewriter, body: Block, trips: &[Trips], lower: &[Index]) {
    for (at, (&trips, lower)) in trips.iter().zip(lower).enumerate() {
        let counter = rw.args(body)[at];
        if trips == Trips::One && rw.is_used(counter) {
            let value = lower.materialize(rw);
            rw.replace_uses(counter, value);
        }
    }
}

/// A parallel loop that holds just another, with no reductions, is one loop over the dimensions of both.
pub(super) fn merge_nested_parallel_loops(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (body, exit) = block_and_exit(rw, rw.regions(op)[0])?;
    let inner: Parallel = rw.view(rw.first_op(body).filter(|&first| rw.next_op(first) == Some(exit))?)?;
    let outer: Parallel = rw.view(op)?;
    let is_rectangular = rw.operands(inner.op).iter().all(|&bound| rw.value_block(bound) != body);
    (is_rectangular && outer.inits.is_empty() && inner.inits.is_empty()).then_some(())?;
    let inner_body = rw.entry(inner.body)?;
    let counters = Values::from_slice(rw.args(inner_body)).into_iter().map(|counter| {
        let (ty, loc) = (rw.ty(counter), rw.value_loc(counter));
        rw.add_arg(body, ty, loc)
    });
    let counters: Values = counters.collect();
    let lists =
        [("lower", outer.lower, inner.lower), ("upper", outer.upper, inner.upper), ("step", outer.step, inner.step)];
    lists.into_iter().for_each(|(name, outer, inner)| rw.set_group(op, name, &[outer, inner].concat()));
    rw.erase(exit);
    rw.inline_block(inner_body, Place::End(body), &counters);
    rw.replace(inner.op, &[])
}

fn set_bounds(ir: &mut Body, op: Op, bounds: [Indices; 3]) {
    for (list, indices) in bounds.iter().enumerate() {
        let (values, numbers) = index_list::split(ir, indices);
        ir.set_group(op, ir.decl(op).operands[list].name, &values);
        ir.set_slot(op, list, Some(numbers));
    }
}

/// Bounds and steps that are constants are written in the op.
pub(super) fn make_bounds_static(rw: &mut Rewriter, op: Op) -> Option<()> {
    (0..3).flat_map(|list| IndexList::of(rw, op, list, list).iter()).find(|index| index.resolved(rw) != *index)?;
    let bounds = rw.view::<Forall>(op)?.bounds(rw).map(|list| list.iter().map(|index| index.resolved(rw)).collect());
    set_bounds(rw, op, bounds);
    Some(())
}

/// The same as for `scf.parallel`, but a loop that is mapped to processors keeps its dimensions.
pub(super) fn drop_trivial_forall_dimensions(rw: &mut Rewriter, op: Op) -> Option<()> {
    let forall: Forall = rw.view(op)?;
    let (bounds, body, before) = (forall.bounds(rw), rw.entry(forall.body)?, rw.revision());
    let [lower, upper, step] = &bounds;
    let trips: List<_> = (0..step.len()).map(|at| Trips::of_dimension(rw, lower[at], upper[at], step[at])).collect();
    pin_counters(rw, body, &trips, lower);
    let is_mapped = forall.is_mapped(rw);
    if !is_mapped && trips.contains(&Trips::None) {
        return rw.replace(op, &forall.outputs);
    }
    let stays = |at: usize| is_mapped || trips.get(at) != Some(&Trips::One);
    if (0..trips.len()).any(|at| !stays(at)) {
        rw.retain_args(body, stays);
        let kept = bounds.map(|list| (0..list.len()).filter(|&at| stays(at)).map(|at| list[at]).collect());
        set_bounds(rw, op, kept);
    }
    (rw.revision() != before).then_some(())
}
