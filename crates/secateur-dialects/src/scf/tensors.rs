//! The rules of `scf.forall` that match or create ops of the `tensor` dialect.

use secateur_ir::{Body, Def, List, Op, Place, Rewriter, Type, Value, View};

use super::Forall;
use crate::control::inline_before;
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

/// An output that is a cast from a tensor of a more exact shape is shared uncast.
pub(super) fn share_uncast_tensors(rw: &mut Rewriter, op: Op) -> Option<()> {
    let forall: Forall = rw.view(op)?;
    let source =
        |output: Value| Some(rw.def::<Cast>(output)?.source).filter(|&it| refines(rw, rw.ty(it), rw.ty(output)));
    let sources: List<_> = forall.outputs.iter().enumerate().filter_map(|(at, &it)| Some((at, source(it)?))).collect();
    sources.first()?;
    let (writers, shared, body) = (forall.writers(rw)?, forall.shared(rw), rw.entry(forall.body)?);
    let first_output = rw.operands(op).len() - shared.len();
    for (output, source) in sources {
        let ty = rw.ty(source);
        rw.set_operand(op, first_output + output, source);
        retype(rw.at(Place::Start(body)), shared[output], ty);
        retype(rw.at(Place::After(op)), forall.results[output], ty);
    }
    writers.into_iter().for_each(|(writer, output)| rw.set_operand(writer, 1, shared[output]));
    Some(())
}

/// Whether the tensor type `exact` says all that `loose` does, and more.
fn refines(ir: &Body, exact: Type, loose: Type) -> bool {
    let Some((exact, loose)) = ir.shape(exact).zip(ir.shape(loose)) else { return false };
    exact != loose && exact.iter().zip(loose).all(|(exact, loose)| loose.is_none() || exact == loose)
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
