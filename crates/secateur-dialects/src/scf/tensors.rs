//! The rules of loops that match or create ops of the `tensor` dialect.

use secateur_ir::{Block, Body, Def, List, Op, Place, Rewriter, Type, Value, View};

use super::{Forall, block_and_exit};
use crate::control::inline_before;
use crate::shaped::shape;
use crate::shaped::slice::Slice;
use crate::tensor::{Cast, Dim, InsertSlice};

/// A loop without dimensions is its body, with the slices inserted one after the other.
pub(super) fn inline_single_thread(rw: &mut Rewriter, op: Op) -> Option<()> {
    let forall = rw.view::<Forall>(op).filter(|forall| forall.bounds(rw)[0].is_empty() && !forall.is_mapped(rw))?;
    let (writers, body) = (forall.writers(rw)?, rw.entry(forall.body)?);
    let exit = inline_before(rw, op, body, &forall.outputs);
    let mut results = forall.outputs.clone();
    for (writer, output) in writers {
        let mut insert = rw.describe(writer).result(rw.ty(results[output]));
        (insert.decl, insert.operands[1]) = (InsertSlice::DECL, results[output]);
        results[output] = rw.value(insert);
    }
    rw.erase(exit);
    rw.replace(op, &results)
}

/// The tensor that `value` is a cast of, if its shape is more exact.
fn uncast(ir: &Body, value: Value) -> Option<Value> {
    let source = ir.def::<Cast>(value)?.source;
    (ir.ty(source) != ir.ty(value) && shape::refines(ir, ir.ty(source), ir.ty(value))).then_some(source)
}

/// An output that is a cast from a tensor of a more exact shape is shared uncast.
pub(super) fn share_uncast_tensors(rw: &mut Rewriter, op: Op) -> Option<()> {
    let forall: Forall = rw.view(op)?;
    let mut sources: List<_> = forall.outputs.iter().map(|&output| uncast(rw, output)).collect();
    let (writers, shared, body) = (forall.writers(rw)?, forall.shared(rw), rw.entry(forall.body)?);
    for &(writer, output) in &writers {
        sources[output].take_if(|source| Slice::of(rw, writer).check_bounds(shape::of(rw, *source)).is_err());
    }
    sources.iter().flatten().next()?;
    for (output, source) in sources.into_iter().enumerate() {
        source.into_iter().for_each(|source| carry_instead(rw, op, body, output, source));
    }
    writers.into_iter().for_each(|(writer, output)| rw.set_operand(writer, 1, shared[output]));
    Some(())
}

/// A tensor that `scf.for` both starts and goes on with as a cast from one more exact type is carried uncast.
pub(super) fn carry_uncast_tensors(rw: &mut Rewriter, op: Op) -> Option<()> {
    let count = Some(rw.results(op).len()).filter(|&count| count > 0)?;
    let (body, exit) = block_and_exit(rw, rw.regions(op)[0])?;
    let mut changed = None;
    for at in 0..count {
        let sources = uncast(rw, rw.operands(op)[3 + at]).zip(uncast(rw, rw.operands(exit)[at]));
        if let Some((first, next)) = sources.filter(|&(first, next)| rw.ty(first) == rw.ty(next)) {
            rw.set_operand(exit, at, next);
            carry_instead(rw, op, body, at, first);
            changed = Some(());
        }
    }
    changed
}

/// Makes the loop `op` start its result number `at` from `init`, which has another type than before.
fn carry_instead(rw: &mut Rewriter, op: Op, body: Block, at: usize, init: Value) {
    let (from_end, ty) = (rw.results(op).len() - at, rw.ty(init));
    let (operand, arg) = (rw.operands(op).len() - from_end, rw.args(body)[rw.args(body).len() - from_end]);
    let result = rw.results(op)[at];
    rw.set_operand(op, operand, init);
    retype(rw.at(Place::Start(body)), arg, ty);
    retype(rw.at(Place::After(op)), result, ty);
}

/// Gives `value` the type `ty`, and its users a cast back.
fn retype(rw: &mut Rewriter, value: Value, ty: Type) {
    let cast = Cast::new(value).result(rw.ty(value));
    let cast = rw.create(cast);
    let result = rw.result(cast);
    rw.replace_uses(value, result);
    rw.set_operand(cast, 0, value);
    rw.set_type(value, ty);
}

/// A result of `scf.forall` has the dimensions of its output.
pub(crate) fn dim_of_forall(rw: &mut Rewriter, op: Op) -> Option<()> {
    let Def::Result(forall, at) = rw.origin(rw.view::<Dim>(op)?.source) else { return None };
    let outputs = rw.is::<Forall>(forall).then(|| rw.operand_range(forall, 3))?;
    let output = rw.operands(forall)[outputs.start + at];
    rw.set_operand(op, 0, output);
    Some(())
}
