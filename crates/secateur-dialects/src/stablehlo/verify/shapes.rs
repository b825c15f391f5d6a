//! Checking lists of dimensions, and the shapes that follow from them.

use secateur_ir::{Body, Extent, List, Op, Result, TypeKind, Value, bail, ensure};

use super::{against_result, check_elements};
use crate::shaped::shape::{self, Shape};
use crate::stablehlo::attrs::{numbers, params};

/// The numbers in the attribute at `slot`.
#[inline]
pub fn list(ir: &Body, op: Op, slot: usize) -> &[i64] {
    ir.slot(op, slot).map_or(&[], |attr| numbers(ir, attr))
}

fn dimension(dim: i64, rank: usize) -> Result<usize> {
    ensure!((0..rank as i64).contains(&dim), "names dimension {dim} of a tensor of rank {rank}");
    Ok(dim as usize)
}

/// For each of `rank` dimensions, whether it is among `dims`.
pub(super) fn distinct_dimensions<'a>(dims: impl IntoIterator<Item = &'a i64>, rank: usize) -> Result<List<bool>> {
    let mut named = List::from_elem(false, rank);
    for &dim in dims {
        ensure!(!std::mem::replace(&mut named[dimension(dim, rank)?], true), "names dimension {dim} twice");
    }
    Ok(named)
}

/// The sizes of the dimensions that are not `named`.
pub(super) fn others<'a>(sizes: &'a [Extent], named: &'a [bool]) -> impl Iterator<Item = Extent> + 'a {
    sizes.iter().zip(named).filter(|(_, named)| !**named).map(|(&size, _)| size)
}

pub(super) fn check_result(ir: &Body, result: Value, sizes: &[Extent]) -> Result {
    let wanted = || ir.show(ir.tensor_type(sizes, ir.element(ir.ty(result))));
    ensure!(shape::agree(shape::of(ir, result), sizes), "gives '{}', not '{}'", wanted(), ir.show(ir.ty(result)));
    Ok(())
}

/// The sizes of the first operand, whose elements the result has, and the first `N` attributes, which have a number for
/// each of those.
#[inline]
fn source<const N: usize>(ir: &Body, op: Op) -> Result<(&[Extent], [&[i64]; N])> {
    against_result(ir, op, &ir.operands(op)[..1], check_elements)?;
    let (sizes, lists) = (shape::of(ir, ir.operands(op)[0]), std::array::from_fn(|slot| list(ir, op, slot)));
    if let Some(slot) = lists.iter().position(|list: &&[i64]| list.len() != sizes.len()) {
        bail!("needs {} numbers in '{}', one for each dimension", sizes.len(), ir.decl(op).attrs[slot].name);
    }
    Ok((sizes, lists))
}

/// The dimension of `tensor` that the first attribute of `op` names.
fn named_dimension(ir: &Body, op: Op, tensor: Value) -> Result<usize> {
    dimension(ir.slot(op, 0).and_then(|dim| ir.as_i64(dim)).unwrap_or(0), shape::of(ir, tensor).len())
}

pub fn names_dimension(ir: &Body, op: Op, tensor: Value) -> Result {
    named_dimension(ir, op, tensor).map(drop)
}

pub fn has_index_per_dimension(ir: &Body, op: Op, first_index: usize) -> Result {
    let (rank, indices) = (source::<0>(ir, op)?.0.len(), ir.operands(op).len() - first_index);
    ensure!(indices == rank, "has {indices} indices for a tensor of rank {rank}");
    Ok(())
}

pub fn broadcast(ir: &Body, op: Op) -> Result {
    let ((sizes, [dims]), result) = (source(ir, op)?, shape::of(ir, ir.result(op)));
    distinct_dimensions(dims, result.len())?;
    for (&size, &dim) in sizes.iter().zip(dims) {
        if let Some((from, to)) = size.zip(result[dim as usize]) {
            ensure!(from == 1 || from == to, "cannot broadcast a size of {from} to {to}");
        }
    }
    Ok(())
}

pub fn reshape(ir: &Body, op: Op) -> Result {
    if let Some((from, to)) = shape::product(source::<0>(ir, op)?.0).zip(shape::product(shape::of(ir, ir.result(op)))) {
        ensure!(from == to, "cannot turn {from} elements into {to}");
    }
    Ok(())
}

pub fn transpose(ir: &Body, op: Op) -> Result {
    let (sizes, [dims]) = source(ir, op)?;
    distinct_dimensions(dims, sizes.len())?;
    check_result(ir, ir.result(op), &dims.iter().map(|&dim| sizes[dim as usize]).collect::<Shape>())
}

pub fn reverse(ir: &Body, op: Op) -> Result {
    let (sizes, []) = source(ir, op)?;
    distinct_dimensions(list(ir, op, 0), sizes.len()).and_then(|_| check_result(ir, ir.result(op), sizes))
}

pub fn slice(ir: &Body, op: Op) -> Result {
    let (sizes, [starts, limits, strides]) = source(ir, op)?;
    let size = |dim: usize| {
        let (start, limit, stride) = (starts[dim], limits[dim], strides[dim]);
        let fits = (0..=limit).contains(&start) && sizes[dim].is_none_or(|size| limit <= size) && stride > 0;
        ensure!(fits, "cannot take {start}:{limit}:{stride} of dimension {dim}");
        Ok(Some(((limit - start) as u64).div_ceil(stride as u64) as i64))
    };
    check_result(ir, ir.result(op), &(0..sizes.len()).map(size).collect::<Result<Shape>>()?)
}

pub fn pad(ir: &Body, op: Op) -> Result {
    let (sizes, [low, high, interior]) = source(ir, op)?;
    ensure!(interior.iter().all(|&gap| gap >= 0), "cannot have negative interior padding");
    let size = |dim: usize| {
        let gaps = shape::mul(sizes[dim].map(|size| (size - 1).max(0)), Some(interior[dim]));
        [gaps, Some(low[dim]), Some(high[dim])].into_iter().fold(sizes[dim], shape::add)
    };
    check_result(ir, ir.result(op), &(0..sizes.len()).map(size).collect::<Shape>())
}

pub fn concatenate(ir: &Body, op: Op) -> Result {
    let (inputs, result) = (ir.operands(op), ir.result(op));
    ensure!(!inputs.is_empty(), "needs at least one operand");
    against_result(ir, op, inputs, check_elements)?;
    let (dim, mut sizes, mut total) = (named_dimension(ir, op, result)?, Shape::from(shape::of(ir, result)), Some(0));
    sizes[dim] = None;
    for &input in inputs {
        ensure!(shape::agree(shape::of(ir, input), &sizes), "cannot fit '{}' into its result", ir.show(ir.ty(input)));
        total = shape::add(total, shape::of(ir, input)[dim]);
    }
    sizes[dim] = total;
    check_result(ir, result, &sizes)
}

pub fn dot_general(ir: &Body, op: Op) -> Result {
    let dims = ir.slot(op, 0).map_or(&[][..], |dims| params(ir, dims));
    let [lhs_batch, rhs_batch, lhs_summed, rhs_summed] = [0, 1, 2, 3].map(|at| numbers(ir, dims[at]));
    let [lhs, rhs] = [0, 1].map(|at| shape::of(ir, ir.operands(op)[at]));
    let lhs_named = distinct_dimensions(lhs_batch.iter().chain(lhs_summed), lhs.len())?;
    let rhs_named = distinct_dimensions(rhs_batch.iter().chain(rhs_summed), rhs.len())?;
    let pick = |sizes: &[Extent], dims: &[i64]| dims.iter().map(|&dim| sizes[dim as usize]).collect::<Shape>();
    let mut sizes = pick(lhs, lhs_batch);
    ensure!(shape::agree(&sizes, &pick(rhs, rhs_batch)), "needs the same batching sizes on both sides");
    ensure!(
        shape::agree(&pick(lhs, lhs_summed), &pick(rhs, rhs_summed)),
        "needs the same contracting sizes on both sides"
    );
    sizes.extend(others(lhs, &lhs_named).chain(others(rhs, &rhs_named)));
    check_result(ir, ir.result(op), &sizes)
}

pub fn convolution(ir: &Body, op: Op) -> Result {
    let layouts = ir.slot(op, 0).map_or(&[][..], |layouts| params(ir, layouts));
    for (&tensor, &layout) in ir.operands(op).iter().chain(ir.results(op)).zip(layouts) {
        let (ty, rank) = (ir.ty(tensor), numbers(ir, layout).len());
        ensure!(ir.rank(ty) == Some(rank), "has a layout of {rank} dimensions for '{}'", ir.show(ty));
    }
    let rank = shape::of(ir, ir.result(op)).len();
    let pairs = ir.attr(op, "padding").and_then(|padding| ir.shape(ir.attr_type(padding)?)?[0]).unwrap_or(0);
    ensure!(pairs == 0 || pairs == rank as i64 - 2, "needs padding for each spatial dimension, or for none");
    Ok(())
}

fn members(ir: &Body, tuple: Value) -> &[secateur_ir::Type] {
    if let TypeKind::Tuple(members) = &ir[ir.ty(tuple)] { members } else { &[] }
}

pub fn tuple(ir: &Body, op: Op) -> Result {
    let (given, wanted) = (ir.operands(op).len(), members(ir, ir.result(op)).len());
    ensure!(given == wanted, "has {given} operands for a tuple of {wanted}");
    Ok(())
}

pub fn tuple_element(ir: &Body, op: Op) -> Result {
    let (index, count) = (ir.slot(op, 0).and_then(|at| ir.as_i64(at)), members(ir, ir.operands(op)[0]).len());
    ensure!(index.is_some_and(|index| (0..count as i64).contains(&index)), "needs an index from 0 and below {count}");
    Ok(())
}
