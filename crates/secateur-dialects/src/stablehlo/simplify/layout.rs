//! Simplifying the ops that move elements about.

use secateur_ir::{Attr, AttrKind, Body, Folded, Int, List, Op, Rewriter, Type, Value, folded};

use super::forward;
use crate::shaped::shape;
use crate::stablehlo::attrs::numbers;
use crate::stablehlo::ops::shapes::{BroadcastInDim, Reshape, Transpose, Tuple};
use crate::stablehlo::verify::shapes::list;

/// The first operand of `op`, if it has the type of the result.
pub fn unchanged(ir: &Body, op: Op) -> Option<Folded> {
    forward(ir, op, ir.operands(op)[0])
}

/// Any arrangement of the elements of a splat is a splat.
fn rearranged_splat(ir: &Body, op: Op, constants: &[Option<Attr>]) -> Option<Folded> {
    let (AttrKind::Dense(from, bytes), ty) = (&ir[constants[0]?], ir.ty(ir.result(op))) else { return None };
    let fits = ir.element(*from) == ir.element(ty) && ir.element_count(ty)? > 0;
    (fits && ir.dense_element_size(ty) == Some(bytes.len())).then(|| folded(ir.dense_bytes(ty, bytes.to_vec())))?
}

/// Of an op that keeps elements in their order, and so changes nothing if it keeps a static shape.
pub fn fold_in_order(ir: &Body, op: Op, constants: &[Option<Attr>]) -> Option<Folded> {
    let whole = unchanged(ir, op).filter(|_| shape::is_static(ir, ir.ty(ir.result(op))));
    whole.or_else(|| rearranged_splat(ir, op, constants))
}

/// Of `broadcast_in_dim` and `transpose`, which keep the order if they list their dimensions in order.
pub fn fold_dimension_map(ir: &Body, op: Op, constants: &[Option<Attr>]) -> Option<Folded> {
    if list(ir, op, 0).is_sorted() { fold_in_order(ir, op, constants) } else { rearranged_splat(ir, op, constants) }
}

/// Reversing dimensions of size 1 changes nothing.
pub fn fold_reverse(ir: &Body, op: Op, constants: &[Option<Attr>]) -> Option<Folded> {
    let sizes = shape::of(ir, ir.result(op));
    let in_order = list(ir, op, 0).iter().all(|&dim| sizes[dim as usize] == Some(1));
    if in_order { unchanged(ir, op) } else { rearranged_splat(ir, op, constants) }
}

/// Padding by nothing changes nothing.
pub fn fold_pad(ir: &Body, op: Op, _: &[Option<Attr>]) -> Option<Folded> {
    unchanged(ir, op).filter(|_| (0..3).flat_map(|slot| list(ir, op, slot)).all(|&amount| amount == 0))
}

/// A static size is a constant.
pub fn fold_dimension_size(ir: &Body, op: Op, _: &[Option<Attr>]) -> Option<Folded> {
    let size = shape::of(ir, ir.operands(op)[0])[ir.as_i64(ir.slot(op, 0)?)? as usize]?;
    let ty = Some(ir.ty(ir.result(op))).filter(|&ty| ir.element(ty) == Type::I32 && i32::try_from(size).is_ok())?;
    folded(ir.splat_attr(ty, Int::new(32, size))?)
}

/// `get_tuple_element(tuple(a, b), 1)` is `b`.
pub fn fold_tuple_element(ir: &Body, op: Op, _: &[Option<Attr>]) -> Option<Folded> {
    let tuple = ir.definer(ir.operands(op)[0]).filter(|&tuple| ir.is::<Tuple>(tuple))?;
    forward(ir, op, ir.operands(tuple)[ir.as_i64(ir.slot(op, 0)?)? as usize])
}

/// Whether the elements of `value` are not quantized, so that their meaning does not depend on a dimension.
fn is_plain(ir: &Body, value: Value) -> bool {
    !ir.is_opaque(ir.element(ir.ty(value)))
}

/// Has `op` read `source`, and list `second[first[i]]` for each `i`.
fn compose(rw: &mut Rewriter, op: Op, source: Value, first: Attr, second: Attr) -> Option<()> {
    (is_plain(rw, source) && source != rw.operands(op)[0]).then_some(())?;
    let dims = numbers(rw, first).iter().map(|&dim| numbers(rw, second)[dim as usize]);
    let dims = rw.dense_array_attr(Type::I64, dims);
    rw.set_slot(op, 0, Some(dims));
    rw.set_operand(op, 0, source);
    Some(())
}

/// `broadcast_in_dim(broadcast_in_dim(t))` is `broadcast_in_dim(t)`.
pub fn merge_broadcasts(rw: &mut Rewriter, op: Op) -> Option<()> {
    let outer: BroadcastInDim = rw.view(op)?;
    let inner: BroadcastInDim = rw.def(outer.operand).filter(|_| shape::is_static(rw, rw.ty(outer.operand)))?;
    compose(rw, op, inner.operand, inner.broadcast_dimensions, outer.broadcast_dimensions)
}

/// `transpose(transpose(t))` is `transpose(t)`.
pub fn merge_transposes(rw: &mut Rewriter, op: Op) -> Option<()> {
    let outer: Transpose = rw.view(op)?;
    let inner: Transpose = rw.def(outer.operand).filter(|_| shape::is_static(rw, rw.ty(outer.operand)))?;
    compose(rw, op, inner.operand, outer.permutation, inner.permutation)
}

/// `reshape(reshape(t))` is `reshape(t)`.
pub fn merge_reshapes(rw: &mut Rewriter, op: Op) -> Option<()> {
    let Reshape { operand, result, .. } = rw.def(rw.operands(op)[0])?;
    (is_plain(rw, operand) && operand != result).then(|| rw.set_operand(op, 0, operand))
}

/// `broadcast_in_dim(reshape(t))` is `broadcast_in_dim(t)`, if the reshape only adds or drops dimensions of size 1.
pub fn broadcast_of_reshape(rw: &mut Rewriter, op: Op) -> Option<()> {
    let BroadcastInDim { operand: middle, result, broadcast_dimensions, .. } = rw.view(op)?;
    let Reshape { operand: source, .. } = rw.def(middle)?;
    let placed = shape::of(rw, middle).iter().zip(numbers(rw, broadcast_dimensions));
    let (mut placed, mut dims) = (placed.filter(|(size, _)| **size != Some(1)), List::<i64>::new());
    for &size in shape::of(rw, source) {
        let least = dims.last().map_or(0, |last| last + 1);
        let dim = if size? == 1 { least } else { *placed.next().filter(|(same, _)| **same == size)?.1 };
        dims.push((least..shape::of(rw, result).len() as i64).contains(&dim).then_some(dim)?);
    }
    (placed.next().is_none() && source != middle && is_plain(rw, source)).then_some(())?;
    let new = BroadcastInDim::new(source).result(rw.ty(result)).dict(rw.dict(op));
    rw.replace_with(op, new.with("broadcast_dimensions", rw.dense_array_attr(Type::I64, dims)))
}

/// A `broadcast_in_dim` that only adds dimensions of size 1 is a `reshape`.
pub fn broadcast_to_reshape(rw: &mut Rewriter, op: Op) -> Option<()> {
    let BroadcastInDim { operand, result, broadcast_dimensions, .. } = rw.view(op)?;
    let keeps_count = rw.element_count(rw.ty(operand))? == rw.element_count(rw.ty(result))?;
    (keeps_count && numbers(rw, broadcast_dimensions).is_sorted() && is_plain(rw, operand)).then_some(())?;
    rw.replace_with(op, Reshape::new(operand).result(rw.ty(result)).dict(rw.dict(op)))
}
