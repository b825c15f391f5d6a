//! Simplifying the ops that read or replace a window of a tensor.

use secateur_ir::{Attr, Body, Extent, Folded, Op, Place, Rewriter, Value, View, folded};

use super::{ExtractSlice, InsertSlice, Tensors, casts, elements};
use crate::shaped::slice::Slice;
use crate::shaped::{Index, Kind, shape};

/// The op that defines `value`, if it is a `V` with the window of `op`.
fn with_same_window<V: View>(ir: &Body, op: Op, value: Value) -> Option<V> {
    ir.view(ir.definer(value).filter(|&other| ir.is::<V>(other) && Slice::is_shared(ir, op, other))?)
}

/// A window that is all of `t` is `t`, and one that has just been replaced is what replaced it.
pub(super) fn fold_extract(ir: &Body, op: Op, constants: &[Option<Attr>]) -> Option<Folded> {
    let (source, ty) = (ir.operands(op)[0], ir.ty(ir.result(op)));
    if ir.ty(source) == ty && Slice::is_whole(ir, op, source) {
        return folded(source);
    }
    match with_same_window::<InsertSlice>(ir, op, source).filter(|insert| ir.ty(insert.source) == ty) {
        Some(insert) => folded(insert.source),
        None => elements::fold_of_splat(ir, op, constants),
    }
}

/// Replacing all of a tensor gives the source. Replacing nothing, or a window by itself, gives the destination.
pub(super) fn fold_insert(ir: &Body, op: Op, _: &[Option<Attr>]) -> Option<Folded> {
    let (source, dest) = (ir.operands(op)[0], ir.operands(op)[1]);
    if ir.ty(source) == ir.ty(dest) && Slice::is_whole(ir, op, dest) {
        return folded(source);
    }
    let is_own = with_same_window::<ExtractSlice>(ir, op, source).is_some_and(|extract| extract.source == dest);
    (is_own || shape::of(ir, source).contains(&Some(0))).then(|| folded(dest))?
}

/// A window that is replaced twice need not be replaced the first time.
pub(super) fn skip_overwritten_insert(rw: &mut Rewriter, op: Op) -> Option<()> {
    let dest = with_same_window::<InsertSlice>(rw, op, rw.operands(op)[1])?.dest;
    rw.set_operand(op, 1, dest);
    Some(())
}

/// The window of `op`, whose contents have the shape `old`, with the sizes that the shape `new` knows.
fn resized(ir: &Body, op: Op, old: &[Extent], new: &[Extent]) -> Option<Slice> {
    let mut slice = Slice::of(ir, op);
    for (dim, size) in slice.kept_dims(old)?.into_iter().zip(new) {
        slice.sizes[dim] = size.map_or(slice.sizes[dim], Index::Static);
    }
    Some(slice)
}

/// `extract_slice t[%c1]` is `cast(extract_slice t[1])`.
pub(super) fn make_extract_static(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (slice, result) = (Slice::with_constants(rw, op)?, rw.result(op));
    slice.check_bounds(shape::of(rw, rw.operands(op)[0])).ok()?;
    let sizes = slice.shape(&Slice::of(rw, op).kept_dims(shape::of(rw, result))?);
    slice.store(rw, op);
    Tensors::retype(rw, result, shape::with(rw, rw.ty(result), &sizes))
}

/// `extract_slice(cast(t))` is `extract_slice(t)`.
pub(super) fn extract_slice_of_cast(rw: &mut Rewriter, op: Op) -> Option<()> {
    let source = Tensors::finer_source(rw, rw.operands(op)[0])?;
    Slice::of(rw, op).check_bounds(shape::of(rw, source)).ok().map(|()| rw.set_operand(op, 0, source))
}

/// `cast(extract_slice t[0][%n]) : 4xf32` is `extract_slice t[0][4]`.
pub(super) fn cast_of_extract(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (part, result) = casts::refinement(rw, op)?;
    let ExtractSlice { op: extract, source, .. } = rw.def(part)?;
    let slice = resized(rw, extract, shape::of(rw, part), shape::of(rw, result))?;
    slice.check_bounds(shape::of(rw, source)).ok()?;
    rw.replace_with(op, slice.view(rw, ExtractSlice::DECL, source, rw.ty(result)))
}

/// `insert_slice s into t[0][%c4]` is `insert_slice cast(s) into t[0][4]`.
pub(super) fn make_insert_static(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (slice, source) = (Slice::with_constants(rw, op)?, rw.operands(op)[0]);
    slice.check_bounds(shape::of(rw, rw.operands(op)[1])).ok()?;
    let ty = shape::with(rw, rw.ty(source), &slice.shape(&Slice::of(rw, op).kept_dims(shape::of(rw, source))?));
    // The terminator that holds a parallel insertion holds nothing else.
    let user = if rw.results(op).is_empty() { rw.parent(op)? } else { op };
    let source = Tensors::cast(rw.at(Place::Before(user)), source, ty);
    rw.set_operand(op, 0, source);
    slice.store(rw, op);
    Some(())
}

/// `insert_slice cast(s) into t` is `insert_slice s into t`, with the sizes of `s`.
pub(super) fn insert_slice_of_cast(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (cast, dest) = (rw.operands(op)[0], rw.operands(op)[1]);
    let source = Tensors::finer_source(rw, cast)?;
    let slice = resized(rw, op, shape::of(rw, cast), shape::of(rw, source))?;
    slice.check_bounds(shape::of(rw, dest)).ok()?;
    rw.set_operand(op, 0, source);
    slice.store(rw, op);
    Some(())
}

/// `insert_slice s into cast(t)` is `cast(insert_slice s into t)`.
pub(super) fn insert_slice_into_cast(rw: &mut Rewriter, op: Op) -> Option<()> {
    let dest = Tensors::finer_source(rw, rw.operands(op)[1])?;
    Slice::of(rw, op).check_bounds(shape::of(rw, dest)).ok()?;
    rw.set_operand(op, 1, dest);
    Tensors::retype(rw, rw.result(op), rw.ty(dest))
}
