//! What the fields of the ops cannot say.

use secateur_ir::{Body, List, Op, Result, bail, ensure};

use super::loops::{self, Loops};
use super::named::Recipe;
use super::{element, has_memref, is_array, is_structured, outputs};
use crate::shaped::shape;

/// Checks that the results are the outputs that are tensors.
fn results(ir: &Body, op: Op) -> Result {
    let tensors = ir.types(&ir.operands(op)[outputs(ir, op)]).into_iter().filter(|&ty| ir.is_tensor(ty));
    ensure!(tensors.eq(ir.types(ir.results(op))), "needs a result of the same type for each output that is a tensor");
    Ok(())
}

pub(super) fn structured(ir: &Body, op: Op) -> Result {
    let (operands, outputs) = (ir.operands(op), outputs(ir, op));
    let has_tensor = operands.iter().any(|&operand| ir.is_tensor(ir.ty(operand)));
    ensure!(operands.is_empty() || has_tensor != has_memref(ir, op), "needs either tensors or memrefs");
    let is_ranked = |&operand| !is_array(ir, operand) || ir.rank(ir.ty(operand)).is_some();
    ensure!(operands.iter().all(is_ranked), "needs ranked operands");
    results(ir, op)?;
    let loops = Loops::of(ir, op)?;
    if let Some(recipe) = ir.interface::<Recipe>(op) {
        recipe.check_counts(ir, ir.attr(op, "kind"), outputs.start, outputs.len())?;
        ensure!(!recipe.maps.starts_with('-') || !is_array(ir, operands[0]), "needs a scalar as its input");
        let wanted = recipe.split().0.map_or(loops.count, str::len);
        ensure!(loops.count == wanted, "needs maps of {wanted} loops");
        let is_contraction =
            ["indexing_maps", "cast"].iter().all(|key| ir.decl(op).slot_named(key.as_bytes()).is_some());
        let picks_loops = || loops.maps.iter().all(|map| loops.is_projection(map));
        ensure!(!is_contraction || picks_loops(), "needs maps that pick distinct loops");
    }
    loops.check(&operands.iter().map(|&operand| loops::sizes(ir, operand)).collect::<List<_>>())?;
    let args = ir.entry_args(ir.regions(op)[0]);
    let elements = operands.iter().map(|&operand| element(ir, operand));
    ensure!(elements.eq(ir.types(args)), "needs an argument in its region for an element of each operand");
    Ok(())
}

fn holder(ir: &Body, op: Op) -> Result<Op> {
    match ir.parent(op) {
        Some(parent) if is_structured(ir, parent) => Ok(parent),
        _ => bail!("must be directly inside a structured op of linalg"),
    }
}

pub(super) fn yielded(ir: &Body, op: Op) -> Result {
    let holder = holder(ir, op)?;
    let elements = ir.operands(holder)[outputs(ir, holder)].iter().map(|&output| element(ir, output));
    ensure!(elements.eq(ir.types(ir.operands(op))), "needs an element for each output of '{}'", ir.op_name(holder));
    Ok(())
}

/// Checks that the first attribute of `op` is the number of one of `count` dimensions.
fn check_dim(ir: &Body, op: Op, count: usize) -> Result {
    let dim = ir.slot(op, 0).and_then(|dim| ir.as_i64(dim));
    ensure!(dim.is_some_and(|dim| (0..count as i64).contains(&dim)), "needs a dimension below {count}");
    Ok(())
}

pub(super) fn index(ir: &Body, op: Op) -> Result {
    Loops::of(ir, holder(ir, op)?).map_or(Ok(()), |loops| check_dim(ir, op, loops.count))
}

pub(super) fn softmax(ir: &Body, op: Op) -> Result {
    let [input, output] = [0, 1].map(|at| ir.ty(ir.operands(op)[at]));
    shape::check_alike(ir, input, output)?;
    check_dim(ir, op, ir.rank(input).unwrap_or(0))?;
    results(ir, op)
}

/// Checks the ranks and the elements of a step of a Winograd convolution.
pub(super) fn ranks<const INPUT: usize, const OUTPUT: usize>(ir: &Body, op: Op) -> Result {
    let [input, output] = [0, 1].map(|at| ir.ty(ir.operands(op)[at]));
    let fits = ir.rank(input) == Some(INPUT) && ir.rank(output) == Some(OUTPUT);
    ensure!(fits, "needs an input of rank {INPUT} and an output of rank {OUTPUT}");
    shape::check_elements(ir, input, output)
}
