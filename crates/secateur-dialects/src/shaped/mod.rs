//! What the dialects of tensors, memrefs and vectors have in common.

pub mod index_list;
pub mod layout;
pub mod reassociation;
pub(crate) mod reshape;
pub mod shape;
pub mod sizes;
pub mod slice;

use std::ops::Range;

pub use index_list::{INDEX_LIST, Index, IndexList, Indices};
pub use reassociation::REASSOCIATION;
use secateur_ir::{Attr, Body, Folded, NewOp, Op, OpDecl, Place, Result, Rewriter, Type, Value, ensure, folded};

/// How many ops a rule may look through, so that it takes constant time however long a block or a chain is.
pub(crate) const REACH: usize = 256;

/// The ops that the dialects of tensors and of memrefs both have, so that a rule is written once for the two.
pub trait Kind {
    /// Its `cast`.
    const CAST: &'static OpDecl;
    /// Its `expand_shape`.
    const EXPAND: &'static OpDecl;
    /// Its `collapse_shape`.
    const COLLAPSE: &'static OpDecl;

    /// `value` as a `ty`: itself, or a new cast.
    fn cast(rw: &mut Rewriter, value: Value, ty: Type) -> Value {
        convert(rw, value, ty, Self::CAST)
    }

    /// What `value` is a cast of.
    #[inline]
    fn cast_source(ir: &Body, value: Value) -> Option<Value> {
        source_of(ir, value, Self::CAST)
    }

    /// What `value` is a cast of, if the type of that says all that its own does.
    fn finer_source(ir: &Body, value: Value) -> Option<Value> {
        Self::cast_source(ir, value).filter(|&source| shape::refines(ir, ir.ty(source), ir.ty(value)))
    }

    /// Gives `result` the type `ty`, and its users a cast to the type that it had.
    fn retype(rw: &mut Rewriter, result: Value, ty: Type) -> Option<()> {
        retype(rw, result, ty, Self::CAST)
    }

    /// Replaces the one result of `op` by `value`, through a cast if their types differ.
    fn replace(rw: &mut Rewriter, op: Op, value: Value) -> Option<()> {
        let value = Self::cast(rw, value, rw.ty(rw.result(op)));
        rw.replace(op, &[value])
    }
}

/// `value` as a `ty`: itself, or the result of a new `cast`.
pub(crate) fn convert(rw: &mut Rewriter, value: Value, ty: Type, cast: &'static OpDecl) -> Value {
    if rw.ty(value) == ty { value } else { rw.value(NewOp::new(cast).group(&[value]).result(ty)) }
}

/// `cast(cast(x))` is `cast(x)`, for an op that can always skip the type in between.
pub(crate) fn merge_casts(rw: &mut Rewriter, op: Op) -> Option<()> {
    source_of(rw, rw.operands(op)[0], rw.decl(op)).map(|source| rw.set_operand(op, 0, source))
}

fn retype(rw: &mut Rewriter, result: Value, ty: Type, cast: &'static OpDecl) -> Option<()> {
    let (old, op) = (rw.ty(result), rw.definer(result).expect("it is a result"));
    if old != ty {
        let cast = rw.at(Place::After(op)).create(NewOp::new(cast).group(&[result]).result(old));
        let new = rw.result(cast);
        rw.replace_uses(result, new);
        rw.set_operand(cast, 0, result);
        rw.set_type(result, ty);
    }
    Some(())
}

/// The operands of an op that its results are updated copies of, in the order of the results.
pub struct Destinations(pub fn(&Body, Op) -> Range<usize>);

/// The first operand of the op that defines `value`, if that is a `decl`.
#[inline]
pub(crate) fn source_of(ir: &Body, value: Value, decl: &OpDecl) -> Option<Value> {
    ir.definer(value).filter(|&op| ir.decl(op) == decl).map(|op| ir.operands(op)[0])
}

/// The types of the first operand and of the one result of `op`.
pub(crate) fn source_and_result(ir: &Body, op: Op) -> (Type, Type) {
    (ir.ty(ir.operands(op)[0]), ir.ty(ir.result(op)))
}

/// An op whose result has the type of its source gives its source.
pub(crate) fn fold_same_type(ir: &Body, op: Op, _: &[Option<Attr>]) -> Option<Folded> {
    let (source, result) = source_and_result(ir, op);
    (source == result).then(|| folded(ir.operands(op)[0]))?
}

/// Checks that the operand number `AT` is followed by an index for each of its dimensions, and by nothing else.
pub(crate) fn verify_indices<const AT: usize>(ir: &Body, op: Op) -> Result {
    let operands = ir.operands(op);
    check_index_count(ir, operands[AT], operands.len() - AT - 1)
}

/// Checks that `count` indices name an element of `value`.
#[inline]
pub fn check_index_count(ir: &Body, value: Value, count: usize) -> Result {
    let ty = ir.ty(value);
    ensure!(ir.rank(ty) == Some(count), "needs an index for each dimension of '{}', but has {count}", ir.show(ty));
    Ok(())
}
