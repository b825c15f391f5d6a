//! Checking what the fields of the ops cannot say.

use secateur_ir::{Attr, Body, Extent, Op, Result, Type, Value, View, bail, ensure};

use super::{Gather, Reshape, Scatter, Yield, casts, pad};
use crate::shaped::shape::{self, Shape};
use crate::shaped::slice::Slice;
use crate::shaped::{self, index_list, reshape, sizes};

/// Checks that `values` can be elements of the result of `op`.
fn check_elements(ir: &Body, op: Op, values: &[Value]) -> Result {
    let element = ir.element(ir.ty(ir.result(op)));
    ensure!(values.iter().all(|&value| ir.ty(value) == element), "needs elements of type '{}'", ir.show(element));
    Ok(())
}

pub(super) fn splat(ir: &Body, op: Op) -> Result {
    check_elements(ir, op, &ir.operands(op)[..1]).and_then(|()| sizes::verify(ir, op))
}

pub(super) fn from_elements(ir: &Body, op: Op) -> Result {
    let (ty, elements) = (ir.ty(ir.result(op)), ir.operands(op));
    ensure!(ir.element_count(ty) == Some(elements.len()), "needs an operand for each element of '{}'", ir.show(ty));
    check_elements(ir, op, elements)
}

/// Checks that the region of `op` maps a position in its result to an element.
fn check_body(ir: &Body, op: Op) -> Result {
    let (block, rank) = (ir.entry(ir.regions(op)[0]).expect("it has a block"), shape::of(ir, ir.result(op)).len());
    let takes_position = ir.args(block).len() == rank && ir.args(block).iter().all(|&arg| ir.ty(arg) == Type::INDEX);
    ensure!(takes_position, "needs a region that takes an index for each dimension");
    let Some(Yield { value, .. }) = ir.last_op(block).and_then(|last| ir.view(last)) else {
        bail!("needs a region that ends with 'tensor.yield'")
    };
    check_elements(ir, op, &[value])
}

pub(super) fn generate(ir: &Body, op: Op) -> Result {
    sizes::verify(ir, op).and_then(|()| check_body(ir, op))
}

pub(super) fn pad(ir: &Body, op: Op) -> Result {
    let (from, to) = shaped::source_and_result(ir, op);
    let (inner, [low, high]) = (shape::of_type(ir, from), pad::lists(ir, op));
    low.verify("low widths", inner.len()).and(high.verify("high widths", inner.len()))?;
    let padded = pad::Border::of(ir, op).around(inner);
    ensure!(shape::covers(shape::of_type(ir, to), &padded), "cannot make a '{}' with these widths", ir.show(to));
    shape::check_elements(ir, from, to).and_then(|()| check_body(ir, op))
}

/// Checks that `part` has the shape of the window of `op` on `whole`.
fn check_window(ir: &Body, op: Op, whole: Value, part: Value) -> Result {
    let (bounds, ty) = (shape::of(ir, whole), ir.ty(part));
    let slice = Slice::checked(ir, op, bounds.len(), bounds.len())?;
    ensure!(
        slice.kept_dims(shape::of(ir, part)).is_some(),
        "needs a '{}', or that without dimensions of size 1, where it has '{}'",
        ir.show(shape::with(ir, ty, &index_list::extents(&slice.sizes))),
        ir.show(ty)
    );
    shape::check_elements(ir, ir.ty(whole), ty).and_then(|()| slice.check_bounds(bounds))
}

pub(super) fn extract_slice(ir: &Body, op: Op) -> Result {
    check_window(ir, op, ir.operands(op)[0], ir.result(op))
}

pub(super) fn insert_slice(ir: &Body, op: Op) -> Result {
    check_window(ir, op, ir.operands(op)[1], ir.operands(op)[0])
}

pub(super) fn parallel_insert_slice(ir: &Body, op: Op) -> Result {
    let is_combined = ir.parent(op).is_some_and(|holder| ir.may_have(holder, secateur_ir::Traits::TERMINATOR));
    ensure!(is_combined, "must be in the terminator of a parallel loop");
    insert_slice(ir, op)
}

pub(super) fn concat(ir: &Body, op: Op) -> Result {
    let ty = ir.ty(ir.result(op));
    let Some(joined) = casts::concatenated(ir, op) else {
        bail!("needs inputs that have the dimension that it joins, and agree in the others")
    };
    ensure!(shape::agree(&joined, shape::of_type(ir, ty)), "cannot make a '{}' of its inputs", ir.show(ty));
    ir.operands(op).iter().try_for_each(|&input| shape::check_elements(ir, ir.ty(input), ty))
}

/// Checks that `part` has a slice of `whole` for each position in `indices`, which picks among its dimensions `dims`.
fn check_picked(ir: &Body, whole: Value, indices: Value, dims: Attr, part: Value) -> Result {
    let (sizes, dims) = (shape::of(ir, whole), ir.as_i64s(dims).unwrap_or_default());
    let in_range = dims.first().zip(dims.last()).is_some_and(|(&first, &last)| first >= 0 && last < sizes.len() as i64);
    ensure!(in_range && dims.is_sorted_by(|a, b| a < b), "needs some of its {} dimensions, in order", sizes.len());
    let Some((_, batch)) = shape::of(ir, indices).split_last().filter(|(last, _)| **last == Some(dims.len() as i64))
    else {
        bail!("needs indices whose last dimension has the size {}", dims.len())
    };
    let with = |picked: Option<Extent>| -> Shape {
        let size = |(&size, dim): (_, i64)| if dims.binary_search(&dim).is_ok() { picked } else { Some(size) };
        batch.iter().copied().chain(sizes.iter().zip(0..).filter_map(size)).collect()
    };
    let fits = [Some(Some(1)), None].into_iter().any(|picked| with(picked)[..] == *shape::of(ir, part));
    ensure!(fits, "does not pick a '{}'", ir.show(ir.ty(part)));
    shape::check_elements(ir, ir.ty(whole), ir.ty(part))
}

pub(super) fn gather(ir: &Body, op: Op) -> Result {
    let Gather { source, indices, dims, result, .. } = View::read(ir, op);
    check_picked(ir, source, indices, dims, result)
}

pub(super) fn scatter(ir: &Body, op: Op) -> Result {
    let Scatter { source, dest, indices, dims, unique, .. } = View::read(ir, op);
    ensure!(unique.is_some(), "requires its positions to be 'unique'");
    check_picked(ir, dest, indices, dims, source)
}

pub(super) fn cast(ir: &Body, op: Op) -> Result {
    let (from, to) = shaped::source_and_result(ir, op);
    shape::check_alike(ir, from, to)
}

pub(super) fn bitcast(ir: &Body, op: Op) -> Result {
    let (from, to) = shaped::source_and_result(ir, op);
    let same_width = ir.bit_width(ir.element(from)) == ir.bit_width(ir.element(to));
    ensure!(same_width && shape::types_agree(ir, from, to), "cannot cast '{}' to '{}'", ir.show(from), ir.show(to));
    Ok(())
}

pub(super) fn reshape(ir: &Body, op: Op) -> Result {
    let (Reshape { shape, .. }, (from, to)) = (View::read(ir, op), shaped::source_and_result(ir, op));
    let counts = ir.element_count(from).zip(ir.element_count(to));
    ensure!(counts.is_none_or(|(from, to)| from == to), "cannot change the number of elements");
    shape::check_elements(ir, from, to).and_then(|()| shape::check_listed(ir, shape, to))
}

pub(super) fn expand_shape(ir: &Body, op: Op) -> Result {
    reshape::check_expand(ir, op).map(drop)
}

pub(super) fn collapse_shape(ir: &Body, op: Op) -> Result {
    reshape::check_collapse(ir, op).map(drop)
}
