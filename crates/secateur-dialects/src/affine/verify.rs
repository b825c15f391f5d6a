//! What the fields of the ops cannot say. The types that flow between regions are checked through `RegionFlow`.

use secateur_ir::{Attr, Body, Op, Result, Type, Value, View, ensure};

use super::maps::{self, Applied, Maps};
use super::{For, Parallel, roles};
use crate::memref::ATOMIC_KIND;
use crate::scf::verify::terminator;
use crate::shaped::check_index_count;

/// Checks that the maps have their operands, and that one of `spare` is the number of operands after them.
fn operands(ir: &Body, op: Op, spare: &[usize]) -> Result {
    let count = ir.interface::<Maps>(op).map_or(0, |maps| maps.gaps.len());
    let last = maps::each(ir, op).nth(count - 1);
    ensure!(
        last.is_some_and(|last| spare.contains(&(ir.operands(op).len() - last.end()))),
        "has {} operands, which do not fit the dimensions and symbols of its maps",
        ir.operands(op).len()
    );
    roles::verify(ir, op)
}

pub(super) fn apply(ir: &Body, op: Op) -> Result {
    operands(ir, op, &[0])?;
    ensure!(Applied::of(ir, op, 0).map.results.len() == 1, "needs a map with one result");
    Ok(())
}

pub(super) fn extreme(ir: &Body, op: Op) -> Result {
    operands(ir, op, &[0])?;
    ensure!(!Applied::of(ir, op, 0).map.results.is_empty(), "needs a map with at least one result");
    Ok(())
}

pub(super) fn for_loop(ir: &Body, op: Op) -> Result {
    operands(ir, op, &[ir.operand_range(op, 2).len()])?;
    ensure!(Applied::of(ir, op, 0).end() == ir.operand_range(op, 0).end, "gives a bound the operands of the other");
    ensure!(maps::each(ir, op).all(|bound| !bound.map.results.is_empty()), "needs a result in the map of each bound");
    let For { inits, results, body, .. } = For::read(ir, op);
    let counter = ir.entry_args(body).first().map(|&counter| ir.ty(counter));
    ensure!(counter == Some(Type::INDEX), "needs an induction variable of type 'index'");
    let carried = ir.types(&ir.entry_args(body)[1..]);
    ensure!(
        ir.types(&inits) == carried && ir.types(&results) == carried,
        "needs an initial value and a result of the type of each value that it carries"
    );
    Ok(())
}

pub(super) fn conditional(ir: &Body, op: Op) -> Result {
    operands(ir, op, &[0])?;
    crate::scf::verify::conditional(ir, op)
}

pub(super) fn parallel(ir: &Body, op: Op) -> Result {
    operands(ir, op, &[0])?;
    let Parallel { results, lower_groups, upper_groups, steps, reductions, body, .. } = Parallel::read(ir, op);
    let (counters, [steps, reductions]) =
        (ir.entry_args(body), [steps, reductions].map(|list| ir.as_array(list).unwrap_or_default()));
    ensure!(
        counters.len() == steps.len() && counters.iter().all(|&counter| ir.ty(counter) == Type::INDEX),
        "needs an induction variable of type 'index' for each step"
    );
    ensure!(steps.iter().all(|&step| as_i64(ir, step).is_some_and(|step| step > 0)), "needs positive steps");
    for (bounds, groups) in maps::each(ir, op).zip([lower_groups, upper_groups]) {
        let count = ir.attr_type(groups).and_then(|ty| ir.element_count(ty));
        ensure!(count == Some(steps.len()), "needs a lower and an upper bound for each step");
        let sizes = || maps::group_sizes(ir, op, bounds.slot);
        ensure!(
            sizes().all(|size| size > 0) && sizes().sum::<usize>() == bounds.map.results.len(),
            "must share the results of each map among its bounds, with at least one for each"
        );
    }
    ensure!(reductions.len() == results.len(), "needs a reduction for each result");
    for (&kind, &result) in reductions.iter().zip(&results) {
        let (name, ty) = (reduction_name(ir, kind), ir.ty(result));
        ensure!(
            name.is_some_and(|name| can_reduce(ir, name, ty)),
            "has a reduction that does not suit '{}'",
            ir.show(ty)
        );
    }
    let yielded = terminator(ir, body).map_or(&[][..], |last| ir.operands(last));
    ensure!(ir.types(yielded) == ir.types(&results), "must yield a value of the type of each result");
    Ok(())
}

fn as_i64(ir: &Body, attr: Attr) -> Option<i64> {
    ir.as_i64(attr).filter(|_| ir.attr_type(attr) == Some(Type::I64))
}

pub(super) fn reduction_name(ir: &Body, kind: Attr) -> Option<&'static str> {
    ATOMIC_KIND.cases.iter().find(|&&(_, case)| as_i64(ir, kind) == Some(case.into())).map(|&(name, _)| name)
}

/// The name of a reduction of floats ends in `f`.
fn can_reduce(ir: &Body, name: &str, ty: Type) -> bool {
    name == "assign" || if name.ends_with('f') { ir.float_format(ty).is_some() } else { ir.int_width(ty).is_some() }
}

/// Checks that each map follows a memref, and has a result for each of its dimensions.
fn subscripts(ir: &Body, op: Op) -> Result {
    maps::each(ir, op).try_for_each(|applied| {
        let memref = ir.operands(op)[applied.start - 1];
        ensure!(ir.is_memref(ir.ty(memref)), "operand #{} must be a memref", applied.start - 1);
        check_index_count(ir, memref, applied.map.results.len())
    })
}

pub(super) fn access(ir: &Body, op: Op) -> Result {
    operands(ir, op, &[0])?;
    subscripts(ir, op)
}

pub(super) fn vector_access(ir: &Body, op: Op, vector: Value, memref: Value) -> Result {
    let (vector, memref) = (ir.ty(vector), ir.ty(memref));
    ensure!(ir.rank(vector) != Some(0), "needs a vector of a rank above 0");
    ensure!(ir.element(vector) == ir.element(memref), "needs a vector of the elements of '{}'", ir.show(memref));
    access(ir, op)
}

pub(super) fn transfer(ir: &Body, op: Op, counts: &[usize]) -> Result {
    operands(ir, op, counts)?;
    subscripts(ir, op)?;
    let mut counts = ir.operands(op).iter().skip(maps::each(ir, op).last().map_or(0, Applied::end));
    ensure!(counts.all(|&count| ir.ty(count) == Type::INDEX), "needs counts and strides of type 'index'");
    Ok(())
}
