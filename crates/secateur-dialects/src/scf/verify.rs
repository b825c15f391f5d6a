//! What the fields of the ops cannot say. The types that flow between regions are checked through `RegionFlow`.

use secateur_ir::{Body, Op, Region, Result, Traits, Type, ensure};

use super::{Condition, For, Forall, IndexSwitch, Parallel, ReduceReturn, Yield};
use crate::shaped::IndexList;

pub(crate) fn terminator(ir: &Body, region: Region) -> Option<Op> {
    ir.last_op(ir.entry(region)?)
}

pub(super) fn no_region_args(ir: &Body, op: Op) -> Result {
    ensure!(ir.regions(op).iter().all(|&region| ir.entry_args(region).is_empty()), "cannot have region arguments");
    Ok(())
}

pub(super) fn for_loop(ir: &Body, op: Op) -> Result {
    let For { lower, body, .. } = ir.view(op).expect("it is a loop");
    let counter = ir.entry_args(body).first().map(|&counter| ir.ty(counter));
    ensure!(counter == Some(ir.ty(lower)), "needs an induction variable of the type of its bounds");
    Ok(())
}

pub(crate) fn conditional(ir: &Body, op: Op) -> Result {
    ensure!(ir.results(op).is_empty() || ir.entry(ir.regions(op)[1]).is_some(), "has results, so it needs an else");
    no_region_args(ir, op)
}

pub(super) fn index_switch(ir: &Body, op: Op) -> Result {
    let IndexSwitch { cases, regions, .. } = ir.view(op).expect("it is a switch");
    let mut cases = ir.as_i64s(cases).unwrap_or_default().to_vec();
    ensure!(cases.len() == regions.len(), "has {} case regions, but {} case values", regions.len(), cases.len());
    cases.sort_unstable();
    cases.windows(2).try_for_each(|pair| {
        ensure!(pair[0] != pair[1], "has the case {} twice", pair[0]);
        Ok(())
    })?;
    no_region_args(ir, op)
}

pub(super) fn while_loop(ir: &Body, op: Op) -> Result {
    let [before, after] = [0, 1].map(|at| terminator(ir, ir.regions(op)[at]));
    ensure!(before.is_some_and(|last| ir.is::<Condition>(last)), "must end its first region with 'scf.condition'");
    ensure!(after.is_some_and(|last| ir.is::<Yield>(last)), "must end its second region with 'scf.yield'");
    Ok(())
}

pub(super) fn parallel(ir: &Body, op: Op) -> Result {
    let Parallel { lower, upper, step, inits, results, body, .. } = ir.view(op).expect("it is a parallel loop");
    ensure!(!step.is_empty(), "needs at least one dimension");
    ensure!(lower.len() == step.len() && upper.len() == step.len(), "needs as many bounds as steps");
    ensure!(step.iter().all(|&step| ir.const_i64(step).is_none_or(|step| step > 0)), "needs positive steps");
    let counters = ir.types(ir.entry_args(body));
    ensure!(counters[..] == vec![Type::INDEX; step.len()], "needs an induction variable of type 'index' for each step");
    let Some(reduce) = terminator(ir, body) else { return Ok(()) };
    let reduced = ir.operands(reduce);
    ensure!(reduced.len() == results.len(), "has {} results, but {} reductions", results.len(), reduced.len());
    ensure!(ir.types(&inits) == ir.types(&results), "needs an initial value of the type of each result");
    if ir.types(reduced) != ir.types(&results) {
        return Err(ir.error(reduce, "must reduce values of the types of its loop's results"));
    }
    Ok(())
}

pub(super) fn reduce(ir: &Body, op: Op) -> Result {
    ensure!(ir.operands(op).len() == ir.regions(op).len(), "needs one region for each operand");
    for (&value, &region) in ir.operands(op).iter().zip(ir.regions(op)) {
        let ty = ir.ty(value);
        ensure!(ir.types(ir.entry_args(region))[..] == [ty; 2], "needs two region arguments of type '{}'", ir.show(ty));
        let returns = terminator(ir, region).is_some_and(|last| ir.is::<ReduceReturn>(last));
        ensure!(returns, "must end its regions with 'scf.reduce.return'");
    }
    Ok(())
}

pub(super) fn reduce_return(ir: &Body, op: Op) -> Result {
    let reduced = ir.args(ir.block_of(op)).first().map(|&arg| ir.ty(arg));
    ensure!(reduced == Some(ir.ty(ir.operands(op)[0])), "must return the type that its reduction takes");
    Ok(())
}

pub(super) fn forall(ir: &Body, op: Op) -> Result {
    let Forall { outputs, results, mapping, body, .. } = ir.view(op).expect("it is a forall");
    let rank = IndexList::of(ir, op, 0, 0).len();
    ensure!(ir.types(&outputs) == ir.types(&results), "needs a shared output of the type of each result");
    let expected = std::iter::repeat_n(Type::INDEX, rank).chain(ir.types(&outputs));
    ensure!(
        expected.eq(ir.types(ir.entry_args(body))),
        "needs {rank} region arguments of type 'index', then one of the type of each shared output"
    );
    for (group, what) in ["lower bounds", "upper bounds", "steps"].into_iter().enumerate() {
        IndexList::of(ir, op, group, group).verify(what, rank)?;
    }
    // A device mask may follow the mapping of the dimensions, and only its dialect can tell the two apart.
    let mapped = mapping.and_then(|mapping| ir.as_array(mapping)).map_or(0, <[_]>::len);
    ensure!([0, rank, rank + 1].contains(&mapped), "has {rank} dimensions, but maps {mapped}");
    Ok(())
}

pub(super) fn in_parallel(ir: &Body, op: Op) -> Result {
    no_region_args(ir, op)?;
    let rank = ir.parent(op).map_or(0, |forall| IndexList::of(ir, forall, 0, 0).len());
    let shared = ir.args(ir.block_of(op)).get(rank..).unwrap_or_default();
    let writers = ir.blocks(ir.regions(op)[0]).flat_map(|block| ir.ops(block));
    for writer in writers.filter(|&writer| !ir.has(writer, Traits::UNKNOWN)) {
        if !ir.operands(writer).get(1).is_some_and(|destination| shared.contains(destination)) {
            return Err(ir.error(writer, "must insert into a shared output of its 'scf.forall'"));
        }
    }
    Ok(())
}
