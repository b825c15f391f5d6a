//! Merging broadcasts, casts and transposes.

use secateur_ir::{Body, List, Op, Rewriter, Type, View};

use super::{replace_by_broadcast, replace_by_reshape};
use crate::shaped::source_of;
use crate::vector::dims::{self, Dim};
use crate::vector::fields::numbers;
use crate::vector::{Broadcast, ShapeCast, Transpose};

/// `transpose(transpose(v))` is one `transpose(v)`.
pub fn merge_transposes(rw: &mut Rewriter, op: Op) -> Option<()> {
    let Transpose { source, permutation, .. } = rw.def(rw.operands(op)[0])?;
    let order = dims::permuted(rw.as_i64s(permutation)?, rw.as_i64s(rw.slot(op, 0)?)?);
    let order = rw.dense_array_attr(Type::I64, order);
    rw.set_operand(op, 0, source);
    rw.set_slot(op, 0, Some(order));
    Some(())
}

/// Whether `transpose` only moves dimensions of size 1, and so keeps the elements in order.
fn keeps_order(ir: &Body, transpose: &Transpose) -> bool {
    let moved = numbers(ir, transpose.permutation).into_iter().zip(dims::of(ir, transpose.result));
    moved.filter(|&(_, dim)| dim != Dim::UNIT).is_sorted_by_key(|(from, _)| from)
}

/// A transpose that keeps the order goes if it keeps the type too, or joins a shape cast before it.
pub fn transpose_as_cast(rw: &mut Rewriter, op: Op) -> Option<()> {
    let transpose @ Transpose { source, result, .. } = rw.view(op)?;
    let source = if rw.ty(source) == rw.ty(result) { source } else { source_of(rw, source, ShapeCast::DECL)? };
    keeps_order(rw, &transpose).then(|| replace_by_reshape(rw, op, source))?
}

/// `shape_cast(transpose(v))` is `shape_cast(v)`, if the transpose keeps the order.
pub fn cast_of_transpose(rw: &mut Rewriter, op: Op) -> Option<()> {
    let transpose: Transpose = rw.def(rw.operands(op)[0])?;
    keeps_order(rw, &transpose).then(|| rw.set_operand(op, 0, transpose.source))
}

/// `transpose(broadcast(x))` is `broadcast(x)`, if only dimensions that repeat move.
pub fn transpose_of_broadcast(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (source, order) = (source_of(rw, rw.operands(op)[0], Broadcast::DECL)?, rw.as_i64s(rw.slot(op, 0)?)?);
    let mut places = dims::of(rw, source).into_iter().rev().zip(order.iter().enumerate().rev());
    places
        .all(|(dim, (to, &from))| dim == Dim::UNIT || from == to as i64)
        .then(|| replace_by_broadcast(rw, op, source))?
}

/// What a broadcast does to the row-major order of elements: the sizes that repeat and those that do not, in turn.
fn rhythm(from: &[Dim], to: &[Dim]) -> Option<List<(bool, Dim)>> {
    dims::broadcasts(from, to).then_some(())?;
    let (mut runs, mut from) = (List::<(bool, Dim)>::new(), from.iter().rev());
    for &dim in to.iter().rev() {
        let repeats = from.next() != Some(&dim);
        match runs.last_mut() {
            _ if dim == Dim::UNIT => {}
            Some((repeated, run)) if *repeated == repeats && !(run.scalable && dim.scalable) => {
                *run = Dim { size: run.size.checked_mul(dim.size)?, scalable: run.scalable || dim.scalable }
            }
            _ => runs.push((repeats, dim)),
        }
    }
    Some(runs)
}

/// `shape_cast(broadcast(x))` is `shape_cast(x)` if nothing repeats, or `broadcast(x)` if that has the same order.
pub fn cast_of_broadcast(rw: &mut Rewriter, op: Op) -> Option<()> {
    let Broadcast { source, result, .. } = rw.def(rw.operands(op)[0])?;
    let (from, is_vector) = (dims::of(rw, source), rw.is_vector(rw.ty(source)));
    let old = rhythm(&from, &dims::of(rw, result))?;
    if is_vector && !old.iter().any(|&(repeats, _)| repeats) {
        return replace_by_reshape(rw, op, source);
    }
    (!is_vector || rhythm(&from, &dims::of(rw, rw.result(op)))? == old).then(|| replace_by_broadcast(rw, op, source))?
}

/// `broadcast(shape_cast(x))` is `broadcast(x)`, if that has the same order.
pub fn broadcast_of_cast(rw: &mut Rewriter, op: Op) -> Option<()> {
    let ShapeCast { source, result, .. } = rw.def(rw.operands(op)[0])?;
    let to = dims::of(rw, rw.result(op));
    (rhythm(&dims::of(rw, source), &to)? == rhythm(&dims::of(rw, result), &to)?).then(|| rw.set_operand(op, 0, source))
}
