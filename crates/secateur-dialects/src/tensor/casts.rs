//! Spreading static sizes. A cast that forgets sizes sinks below its users, and one that learns some joins its source.

use secateur_ir::{Body, Def, List, Op, Rewriter, Value};

use super::{Cast, Empty, Tensors};
use crate::shaped::shape::{self, Shape};
use crate::shaped::{self, Destinations, Index, Indices, Kind, index_list};

/// `cast(cast(t))` is `cast(t)`, unless only the type between them knows some size.
pub(super) fn merge_casts(rw: &mut Rewriter, op: Op) -> Option<()> {
    let Cast { source: middle, result, .. } = rw.view(op)?;
    let source = Tensors::cast_source(rw, middle)?;
    let ends = match (rw.shape(rw.ty(source)), rw.shape(rw.ty(result))) {
        (Some(from), Some(to)) => Some(shape::join(from, to)?),
        (from, to) => from.or(to).map(Shape::from_slice),
    };
    let adds_nothing =
        rw.shape(rw.ty(middle)).is_none_or(|middle| ends.is_some_and(|ends| shape::covers(&ends, middle)));
    adds_nothing.then(|| rw.set_operand(op, 0, source))
}

/// `bitcast(bitcast(t))` is `bitcast(t)`.
pub(super) fn merge_bitcasts(rw: &mut Rewriter, op: Op) -> Option<()> {
    let source = shaped::source_of(rw, rw.operands(op)[0], rw.decl(op))?;
    shape::types_agree(rw, rw.ty(source), rw.ty(rw.result(op))).then(|| rw.set_operand(op, 0, source))
}

/// The source and the result of the cast `op`, if it only learns sizes.
pub(super) fn refinement(ir: &Body, op: Op) -> Option<(Value, Value)> {
    let Cast { source, result, .. } = ir.view(op)?;
    shape::refines(ir, ir.ty(result), ir.ty(source)).then_some((source, result))
}

/// `cast(empty(n)) : 4xf32` is `empty() : 4xf32`.
pub(super) fn cast_of_empty(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (source, result) = refinement(rw, op)?;
    let Empty { sizes, .. } = rw.def(source)?;
    let old = index_list::mix(shape::of(rw, source).iter().copied(), &sizes);
    let sizes: Indices = old.zip(shape::of(rw, result)).map(|(old, new)| new.map_or(old, Index::Static)).collect();
    rw.replace_with(op, Empty::new(&index_list::values(&sizes)).result(rw.ty(result)))
}

/// `dim(cast(t), i)` is `dim(t, i)`.
pub(super) fn dim_of_cast(rw: &mut Rewriter, op: Op) -> Option<()> {
    let source = Tensors::cast_source(rw, rw.operands(op)[0]).filter(|&source| rw.rank(rw.ty(source)) != Some(0))?;
    rw.set_operand(op, 0, source);
    Some(())
}

/// The tensor that `value` is an updated copy of.
fn destination(ir: &Body, value: Value) -> Option<Value> {
    let Def::Result(update, at) = ir.origin(value) else { return None };
    ir.operands(update)[ir.interface::<Destinations>(update)?.0(ir, update)].get(at).copied()
}

/// The result of a chain of updates has the sizes of what the chain starts from.
pub(super) fn dim_of_update(rw: &mut Rewriter, op: Op) -> Option<()> {
    let chain = std::iter::successors(destination(rw, rw.operands(op)[0]), |&value| destination(rw, value));
    let start = chain.take(shaped::REACH).last().filter(|&start| destination(rw, start).is_none())?;
    rw.set_operand(op, 0, start);
    Some(())
}

/// `extract(cast(t), i)` is `extract(t, i)`.
pub(super) fn extract_of_cast(rw: &mut Rewriter, op: Op) -> Option<()> {
    let source = Tensors::cast_source(rw, rw.operands(op)[0]).filter(|&source| rw.rank(rw.ty(source)).is_some())?;
    rw.set_operand(op, 0, source);
    Some(())
}

/// `op(cast(t))` is `cast(op(t))`, for an op with [`Destinations`] that takes tensors of any sizes.
pub fn absorb_casts(rw: &mut Rewriter, op: Op) -> Option<()> {
    let finer = |(at, &operand)| Some((at, Tensors::finer_source(rw, operand)?));
    let sources: List<_> = rw.operands(op).iter().enumerate().filter_map(finer).collect();
    let dests = rw.interface::<Destinations>(op).filter(|_| !sources.is_empty())?.0(rw, op);
    for (at, source) in sources {
        rw.set_operand(op, at, source);
        if dests.contains(&at) {
            Tensors::retype(rw, rw.results(op)[at - dests.start], rw.ty(source));
        }
    }
    Some(())
}

/// The dimension that a `concat` joins.
fn joined_dim(ir: &Body, op: Op) -> Option<usize> {
    ir.as_i64(ir.slot(op, 0)?)?.try_into().ok()
}

/// What the inputs of a `concat` say of the shape of its result, if they fit together.
pub(super) fn concatenated(ir: &Body, op: Op) -> Option<Shape> {
    let (dim, mut shapes) = (joined_dim(ir, op)?, ir.operands(op).iter().map(|&input| shape::of(ir, input)));
    let first = Shape::from_slice(shapes.next().filter(|first| dim < first.len())?);
    shapes.try_fold(first, |mut joined, next| {
        let total = shape::add(joined[dim].take(), *next.get(dim)?);
        joined = shape::join(&joined, next)?;
        joined[dim] = total;
        Some(joined)
    })
}

/// `concat(t)` is `t`.
pub(super) fn concat_of_one(rw: &mut Rewriter, op: Op) -> Option<()> {
    let [input] = rw.operand_array(op)?;
    Tensors::replace(rw, op, input)
}

/// What one input of a `concat` knows of the other dimensions goes into the types of all, and of the result.
pub(super) fn share_concat_sizes(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (dim, joined, before) = (joined_dim(rw, op)?, concatenated(rw, op)?, rw.revision());
    for at in 0..rw.operands(op).len() {
        let (input, mut sizes) = (rw.operands(op)[at], joined.clone());
        sizes[dim] = shape::of(rw, input)[dim];
        if sizes[..] != *shape::of(rw, input) {
            let input = Tensors::cast(rw, input, shape::with(rw, rw.ty(input), &sizes));
            rw.set_operand(op, at, input);
        }
    }
    let result = rw.result(op);
    if let Some(sizes) = shape::join(&joined, shape::of(rw, result)).filter(|sizes| sizes[..] != *shape::of(rw, result))
    {
        Tensors::retype(rw, result, shape::with(rw, rw.ty(result), &sizes));
    }
    (rw.revision() != before).then_some(())
}
