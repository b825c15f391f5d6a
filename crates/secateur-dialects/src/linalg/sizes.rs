//! Spreading static sizes among the operands of an op, which must agree at run time.

use secateur_ir::{Attr, Body, Def, Folded, List, Op, Place, Rewriter, Type, Value, folded};

use super::loops::{self, Loops};
use super::{is_structured, outputs};
use crate::memref::MemRefs;
use crate::shaped::Kind;
use crate::shaped::shape::{self, Shape};
use crate::tensor::{Cast, Tensors};

/// `operand`, without a cast that only forgets something.
pub(super) fn uncast(ir: &Body, operand: Value) -> Value {
    Tensors::finer_source(ir, operand).or_else(|| MemRefs::finer_source(ir, operand)).unwrap_or(operand)
}

/// Gives operands of `op` these shapes, and its results the types of its outputs. `None` if nothing changes.
pub(super) fn resize(rw: &mut Rewriter, op: Op, shapes: impl IntoIterator<Item = (usize, Shape)>) -> Option<()> {
    let before = rw.revision();
    for (at, sizes) in shapes {
        let old = rw.operands(op)[at];
        let mut new = uncast(rw, old);
        if sizes[..] != *loops::sizes(rw, new) {
            let ty = shape::with(rw, rw.ty(new), &sizes);
            new = Tensors::cast(rw.at(Place::Before(op)), new, ty);
        }
        if new != old {
            rw.set_operand(op, at, new);
        }
    }
    for (result, output) in outputs(rw, op).take(rw.results(op).len()).enumerate() {
        Tensors::retype(rw, rw.results(op)[result], rw.ty(rw.operands(op)[output]));
    }
    (rw.revision() != before).then_some(())
}

fn uncast_shapes(ir: &Body, op: Op) -> List<Shape> {
    ir.operands(op).iter().map(|&operand| Shape::from_slice(loops::sizes(ir, uncast(ir, operand)))).collect()
}

/// Gives the operands of `op` at least these shapes. Tensors that are indexed by plain loops also share their sizes.
fn spread(rw: &mut Rewriter, op: Op, mut shapes: List<Shape>) -> Option<()> {
    let loops = Loops::of(rw, op).ok()?;
    if !rw.results(op).is_empty() && loops.maps.iter().all(|map| loops.is_projection(map)) {
        let extents = loops.extents(&shapes);
        for (shape, map) in shapes.iter_mut().zip(&loops.maps) {
            for (size, &position) in shape.iter_mut().zip(&map.results) {
                *size = size.or(extents[loops.plain(position)?]);
            }
        }
    }
    loops.check(&shapes).ok()?;
    drop(loops);
    resize(rw, op, shapes.into_iter().enumerate())
}

/// `op(cast(t), u)` is `cast(op(t, cast(u)))`, where each operand has all the static sizes that any had.
pub(super) fn share_sizes(rw: &mut Rewriter, op: Op) -> Option<()> {
    let may_learn = |&operand: &Value| loops::sizes(rw, operand).contains(&None) || uncast(rw, operand) != operand;
    rw.operands(op).iter().any(may_learn).then(|| spread(rw, op, uncast_shapes(rw, op)))?
}

/// `cast(op(t))` is `op(cast(t))`, for a cast that learns sizes and runs whenever the op does.
pub(crate) fn cast_of_structured(rw: &mut Rewriter, cast: Op) -> Option<()> {
    let Cast { source, result, .. } = rw.view(cast)?;
    let Def::Result(op, at) = rw.origin(source) else { return None };
    (is_structured(rw, op) && rw.block_of(op) == rw.block_of(cast)).then_some(())?;
    let learnt = rw.shape(rw.ty(result)).filter(|sizes| !shape::covers(shape::of(rw, source), sizes))?;
    let (mut shapes, output) = (uncast_shapes(rw, op), outputs(rw, op).start + at);
    shapes[output] = shape::join(&shapes[output], learnt)?;
    spread(rw, op, shapes)
}

/// The position in a loop of one step is 0.
pub(super) fn fold_index(ir: &Body, op: Op, _: &[Option<Attr>]) -> Option<Folded> {
    let (holder, dim) = (ir.parent(op)?, ir.as_i64(ir.slot(op, 0)?)?);
    let shapes: List<_> = ir.operands(holder).iter().map(|&operand| loops::sizes(ir, operand)).collect();
    let steps = *Loops::of(ir, holder).ok()?.extents(&shapes).get(dim as usize)?;
    (steps == Some(1)).then(|| folded(ir.int_attr(Type::INDEX, 0)))?
}
