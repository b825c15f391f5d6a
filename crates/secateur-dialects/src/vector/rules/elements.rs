//! Vectors that are put together from scalars or rows, and taken apart again.

use secateur_ir::{Body, Def, Op, Rewriter, Value, Values, View};

use super::inserts::scalars_of;
use super::window::Window;
use super::{repeated_scalar, replace_by_broadcast, replace_by_reshape};
use crate::shaped::source_of;
use crate::vector::dims::{self, Dim};
use crate::vector::{Broadcast, Deinterleave, Extract, Interleave, Shuffle, ToElements};

/// `from_elements(x, x, x)` is `broadcast(x)`.
pub fn elements_as_broadcast(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (&first, others) = rw.operands(op).split_first()?;
    others.iter().all(|&other| other == first).then(|| replace_by_broadcast(rw, op, first))?
}

/// The vector that the scalar `element` was taken from, and its row-major number there.
fn origin(ir: &Body, element: Value) -> Option<(Value, usize)> {
    let Def::Result(op, at) = ir.origin(element) else { return None };
    let &source = ir.operands(op).first().filter(|_| ir.is::<ToElements>(op) || ir.is::<Extract>(op))?;
    Some((source, if ir.is::<Extract>(op) { Window::of(ir, op)?.elements(&dims::of(ir, source))?.next()? } else { at }))
}

/// All the elements of a vector, in order, are a shape cast of it.
pub fn elements_as_cast(rw: &mut Rewriter, op: Op) -> Option<()> {
    let elements = rw.operands(op);
    let (source, _) = origin(rw, elements[0])?;
    let is_all = rw.element_count(rw.ty(source)) == Some(elements.len())
        && elements.iter().enumerate().all(|(at, &element)| origin(rw, element) == Some((source, at)));
    is_all.then(|| replace_by_reshape(rw, op, source))?
}

/// The elements of `broadcast(x)` are those of `x`, repeated.
pub fn elements_of_broadcast(rw: &mut Rewriter, op: Op) -> Option<()> {
    let source = source_of(rw, rw.operands(op)[0], Broadcast::DECL)?;
    let (from, to, count) = (dims::of(rw, source), dims::of(rw, rw.operands(op)[0]), rw.results(op).len() as i64);
    (count <= ToElements::MAX_RESULTS as i64).then_some(())?;
    let scalars = scalars_of(rw, source);
    let pick = |mut at: i64| {
        let (mut number, mut stride) = (0, 1);
        for (from, to) in from.iter().rev().zip(to.iter().rev()) {
            number += if *from == Dim::UNIT { 0 } else { at % to.size * stride };
            (at, stride) = (at / to.size, stride * from.size);
        }
        scalars[number as usize]
    };
    rw.replace(op, &(0..count).map(pick).collect::<Values>())
}

/// A shuffle of one splat, or of one vector of rank 0, is a broadcast.
pub fn shuffle_as_broadcast(rw: &mut Rewriter, op: Op) -> Option<()> {
    let Shuffle { lhs, rhs, picks, .. } = rw.view(op)?;
    let source = match rw.as_i64s(picks)? {
        &[pick] if dims::of(rw, lhs).is_empty() => [lhs, rhs][usize::from(pick == 1)],
        _ => repeated_scalar(rw, lhs).filter(|&scalar| repeated_scalar(rw, rhs) == Some(scalar))?,
    };
    replace_by_broadcast(rw, op, source)
}

/// A shuffle that takes from two rows in turn is an interleave.
pub fn shuffle_as_interleave(rw: &mut Rewriter, op: Op) -> Option<()> {
    let Shuffle { lhs, rhs, picks, .. } = rw.view(op)?;
    let (picks, size) = (rw.as_i64s(picks)?, dims::rows(rw, lhs));
    let are_rows = rw.ty(lhs) == rw.ty(rhs) && dims::of(rw, lhs).len() <= 1;
    let in_turn = (0..size).flat_map(|at| [at, size + at]).eq(picks.iter().copied());
    (are_rows && in_turn).then(|| rw.replace_with(op, Interleave::new(lhs, rhs)))?
}

/// `interleave(deinterleave(v))` is `v`.
pub fn interleave_of_halves(rw: &mut Rewriter, op: Op) -> Option<()> {
    let Deinterleave { source, res1, res2, .. } = rw.def(rw.operands(op)[0])?;
    (rw.operands(op) == [res1, res2]).then(|| rw.replace(op, &[source]))?
}

/// `deinterleave(interleave(a, b))` is `a, b`.
pub fn halves_of_interleave(rw: &mut Rewriter, op: Op) -> Option<()> {
    let Interleave { lhs, rhs, .. } = rw.def(rw.operands(op)[0])?;
    (rw.ty(lhs) == rw.ty(rw.results(op)[0])).then(|| rw.replace(op, &[lhs, rhs]))?
}
