//! Taking a part of a vector from where its elements were first put.

use secateur_ir::{Body, List, Op, Rewriter, Value, Values, View};

use super::window::{self, Window};
use super::{LOOKBACK, replace_by_broadcast, replace_by_reshape};
use crate::shaped::{Index, Indices, index_list, source_of};
use crate::vector::dims::{self, Dim};
use crate::vector::fields::numbers;
use crate::vector::{Broadcast, Extract, FromElements, Insert, ShapeCast, Shuffle, Transpose};

/// A constant index that is in range, or that stands for poison, becomes static. It serves inserts too.
pub fn make_position_static(rw: &mut Rewriter, op: Op) -> Option<()> {
    let old = window::position(rw, op);
    old.values().iter().find(|&&index| rw.constant(index).is_some())?;
    let whole = dims::of(rw, rw.operands(op)[usize::from(rw.is::<Insert>(op))]);
    let resolve = |(index, dim): (Index, Dim)| index.resolved_if(rw, |at| (-1..dim.size).contains(&at));
    let new: Indices = old.iter().zip(whole).map(resolve).collect();
    (new != old.to_list()).then(|| index_list::store(rw, op, "indices", 0, &new))
}

/// An operand of the op that defines `value`, and a window on it with the elements of `part` in the same order.
fn step_back(ir: &Body, value: Value, part: &Window) -> Option<(Value, Window)> {
    let op = ir.definer(value)?;
    let &first = ir.operands(op).first()?;
    if let Some(own) = Window::of(ir, op) {
        return match ir.operands(op).get(1) {
            None => Some((first, part.placed_in(&own))),
            Some(&dest) if own.misses(part) => Some((dest, part.clone())),
            Some(_) => own.contains(part).then(|| (first, part.relative_to(&own, dims::of(ir, first).len()))),
        };
    }
    if let Some(Transpose { permutation, .. }) = ir.view(op) {
        let order = numbers(ir, permutation);
        let mut spans: List<_> = order.iter().zip(part.spans()).collect();
        spans.iter().filter(|(_, (_, dim))| *dim != Dim::UNIT).is_sorted_by_key(|(from, _)| **from).then_some(())?;
        spans.sort_by_key(|(from, _)| **from);
        return Some((first, Window::from_spans(spans.iter().map(|&(_, span)| span))));
    }
    if ir.is::<ShapeCast>(op) {
        return Some((first, part.reshaped(&dims::of(ir, value), &dims::of(ir, first))?));
    }
    if ir.is::<FromElements>(op) && dims::count(&part.dims) == Some(1) {
        let element = ir.operands(op)[part.element(&dims::of(ir, value), 0) as usize];
        return Some((element, Window::from_spans(std::iter::empty())));
    }
    let Shuffle { lhs, rhs, picks, .. } = ir.view(op).filter(|_| part.dims[0] == Dim::UNIT)?;
    let (pick, rows) = (ir.as_i64s(picks)?[part.offsets[0] as usize], dims::rows(ir, lhs));
    let (source, row) = if pick < rows { (lhs, pick) } else { (rhs, pick - rows) };
    let spans = std::iter::once((row, Dim::UNIT)).chain(part.spans().skip(1));
    (row >= 0).then(|| (source, Window::from_spans(spans.skip(usize::from(dims::of(ir, source).is_empty())))))
}

/// An extract or slice looks past inserts, extracts, transposes, shape casts and shuffles, to the earliest value that
/// an op of its kind can take the same elements from.
pub fn take_from_origin(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (source, ty, is_extract) = (rw.operands(op)[0], rw.ty(rw.result(op)), rw.is::<Extract>(op));
    let (first, part) = (step_back(rw, source, &Window::of(rw, op)?)?, dims::of_type(rw, ty));
    let mut trail = std::iter::successors(Some(first), |(value, window)| step_back(rw, *value, window));
    let can_take = |(value, window): &(Value, Window)| {
        let whole = dims::of(rw, *value);
        let can_slice = || window.dims == part && whole.iter().zip(&part).all(|(a, b)| a.scalable == b.scalable);
        rw.ty(*value) == ty || if is_extract { window.as_position(&whole, &part).is_some() } else { can_slice() }
    };
    let (origin, window) = trail.by_ref().take(LOOKBACK).filter(can_take).last()?;
    // Going part of the way down a longer chain would only bring the op back for the next part.
    trail.next().is_none().then_some(())?;
    if rw.ty(origin) == ty {
        return rw.replace(op, &[origin]);
    }
    let new = match is_extract {
        true => window::extract(rw, origin, &window.as_position(&dims::of(rw, origin), &part)?),
        false => window.slice(rw, origin, numbers(rw, rw.slot(op, 0)?).len()),
    };
    let dict = rw.dict(op);
    rw.replace_with(op, new.dict(dict))
}

/// `extract(insert(x, v, p), p)` is `x`, also at a dynamic position.
pub fn extract_of_insert(rw: &mut Rewriter, op: Op) -> Option<()> {
    let Insert { op: insert, value, .. } = rw.def(rw.operands(op)[0])?;
    let is_same = window::position(rw, op) == window::position(rw, insert) && rw.ty(value) == rw.ty(rw.result(op));
    is_same.then(|| rw.replace(op, &[value]))?
}

/// What `value` is a broadcast of. A shape cast that only adds leading dimensions counts as one.
fn broadcast_source(ir: &Body, value: Value) -> Option<Value> {
    let only_adds = |&source: &Value| dims::of(ir, value).ends_with(&dims::of(ir, source));
    source_of(ir, value, Broadcast::DECL).or_else(|| source_of(ir, value, ShapeCast::DECL).filter(only_adds))
}

/// `extract(broadcast(x))` is `broadcast(x)` or `extract(x)`, where one of them is enough.
pub fn extract_of_broadcast(rw: &mut Rewriter, op: Op) -> Option<()> {
    let source = broadcast_source(rw, rw.operands(op)[0]).filter(|_| window::is_plain_extract(rw, op))?;
    let (from, ty) = (dims::of(rw, source), rw.ty(rw.result(op)));
    let part = dims::of_type(rw, ty);
    if rw.ty(source) == ty || (rw.is_vector(ty) && from.len() <= part.len()) {
        return replace_by_broadcast(rw, op, source);
    }
    let (leading, old) = (from.strip_suffix(&part[..])?, window::position(rw, op));
    let kept = old.iter().skip(old.len() - leading.len()).zip(leading);
    let position: Indices = kept.map(|(index, &dim)| if dim == Dim::UNIT { Index::Static(0) } else { index }).collect();
    let new = window::extract(rw, source, &position);
    rw.replace_with(op, new)
}

/// `slice(broadcast(x))` is `broadcast(slice(x))`.
pub fn slice_of_broadcast(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (mut source, window) = (source_of(rw, rw.operands(op)[0], Broadcast::DECL)?, Window::of(rw, op)?);
    let from = dims::of(rw, source);
    let added = window.dims.len() - from.len();
    let spans =
        window.spans().skip(added).zip(&from).map(|(span, &dim)| if dim == Dim::UNIT { (0, dim) } else { span });
    let inner = Window::from_spans(spans);
    if inner.dims != from {
        let slice = inner.slice(rw, source, numbers(rw, rw.slot(op, 0)?).len().saturating_sub(added));
        source = rw.value(slice);
    }
    replace_by_broadcast(rw, op, source)
}

/// `extract(from_elements(xs))` is `from_elements` of some of them.
pub fn extract_of_elements(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (source, ty) = (rw.operands(op)[0], rw.ty(rw.result(op)));
    let all = rw.operands(rw.definer(source).filter(|&all| rw.is::<FromElements>(all) && rw.is_vector(ty))?);
    let some: Values = Window::of(rw, op)?.elements(&dims::of(rw, source))?.map(|at| all[at]).collect();
    rw.replace_with(op, FromElements::new(&some).result(ty))
}

/// A slice that takes whole rows at one position is a shape cast of an extract.
pub fn slice_as_extract(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (source, window) = (rw.operands(op)[0], Window::of(rw, op)?);
    let (whole, listed) = (dims::of(rw, source), numbers(rw, rw.slot(op, 0)?).len());
    let units = window.dims.iter().take_while(|&&dim| dim == Dim::UNIT).count();
    let cut = window.dims.iter().zip(&whole).rposition(|(part, whole)| part != whole)? + 1;
    let rows = whole.get(cut.max(units.min(listed - 1))..).filter(|rows| !rows.is_empty())?;
    let new = window::extract(rw, source, &window.as_position(&whole, rows)?);
    let rows = rw.value(new);
    replace_by_reshape(rw, op, rows)
}
