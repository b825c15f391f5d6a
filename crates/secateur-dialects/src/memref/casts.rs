//! Casts, which sink toward the ops that need them: whatever can take a cast's source does.

use secateur_ir::{Attr, Body, Context, Folded, Op, Result, Rewriter, Type, Value, ensure, folded};

use super::MemRefs;
use crate::shaped::layout::{self, Strided, layout_and_space};
pub(super) use crate::shaped::merge_casts as merge_space_casts;
use crate::shaped::{self, Kind, shape};

/// Whether `memref.cast` turns the memref type `from` into `to`.
pub fn can_cast(cx: &Context, from: Type, to: Type) -> bool {
    let ((from_layout, from_space), (to_layout, to_space)) = (layout_and_space(cx, from), layout_and_space(cx, to));
    let layouts_agree = || match Strided::of(cx, from).zip(Strided::of(cx, to)) {
        Some((from, to)) => from.agrees(&to),
        None => layout::is_unknown(cx, from) || layout::is_unknown(cx, to),
    };
    let shapes_agree = match (cx.shape(from), cx.shape(to)) {
        (Some(from), Some(to)) => shape::agree(from, to) && (from_layout == to_layout || layouts_agree()),
        (from, to) => from.or(to).is_some(),
    };
    shapes_agree && cx.element(from) == cx.element(to) && from_space == to_space
}

pub(super) fn verify(ir: &Body, op: Op) -> Result {
    let (from, to) = shaped::source_and_result(ir, op);
    ensure!(can_cast(ir, from, to), "cannot cast '{}' to '{}'", ir.show(from), ir.show(to));
    Ok(())
}

pub(super) fn verify_space(ir: &Body, op: Op) -> Result {
    let (from, to) = shaped::source_and_result(ir, op);
    let same_layout = layout_and_space(ir, from).0 == layout_and_space(ir, to).0;
    ensure!(same_layout && ir.shape(from) == ir.shape(to), "can change nothing but the memory space");
    shape::check_elements(ir, from, to)
}

/// A cast to the same type, or back to the type that it had, gives the memref itself.
pub(super) fn fold(ir: &Body, op: Op, _: &[Option<Attr>]) -> Option<Folded> {
    let (source, ty) = (ir.operands(op)[0], ir.ty(ir.result(op)));
    folded([Some(source), MemRefs::cast_source(ir, source)].into_iter().flatten().find(|&value| ir.ty(value) == ty)?)
}

/// The ranked memref that `value` is a cast of.
#[inline]
pub(super) fn ranked_source(ir: &Body, value: Value) -> Option<Value> {
    MemRefs::cast_source(ir, value).filter(|&source| ir.rank(ir.ty(source)).is_some())
}

/// Makes the operand number `at` of `op` what it is a cast of, if the type of that is ranked and `fits`.
#[inline]
pub(super) fn skip_if(rw: &mut Rewriter, op: Op, at: usize, fits: impl Fn(&Body, Type) -> bool) -> Option<()> {
    let source = ranked_source(rw, rw.operands(op)[at]).filter(|&source| fits(rw, rw.ty(source)))?;
    rw.set_operand(op, at, source);
    Some(())
}

/// `load(cast(m))` is `load(m)`, for an op whose operand number `AT` may be any ranked memref.
pub fn skip_cast<const AT: usize>(rw: &mut Rewriter, op: Op) -> Option<()> {
    skip_if(rw, op, AT, |_, _| true)
}

/// The same, for an op that takes any ranked memref wherever it takes one.
pub fn skip_casts(rw: &mut Rewriter, op: Op) -> Option<()> {
    (0..rw.operands(op).len()).filter_map(|at| skip_if(rw, op, at, |_, _| true)).last()
}

/// `cast(cast(m))` is `cast(m)`.
pub(super) fn merge_casts(rw: &mut Rewriter, op: Op) -> Option<()> {
    skip_if(rw, op, 0, |ir, source| can_cast(ir, source, ir.ty(ir.result(op))))
}

/// `dim(cast(m), i)` is `dim(m, i)`.
pub(super) fn dim_of_cast(rw: &mut Rewriter, op: Op) -> Option<()> {
    skip_if(rw, op, 0, |ir, source| ir.rank(source) != Some(0))
}

/// `view(cast(m))` is `view(m)`.
pub(super) fn view_of_cast(rw: &mut Rewriter, op: Op) -> Option<()> {
    skip_if(rw, op, 0, |ir, source| ir.rank(source) == Some(1) && layout::is_identity(ir, source))
}

/// `copy(cast(a), b)` is `copy(a, b)`, and so for the target, unless only the cast knows a size.
pub(super) fn copy_of_cast(rw: &mut Rewriter, op: Op) -> Option<()> {
    (0..2).find_map(|at| {
        skip_if(rw, op, at, |ir, source| {
            let (cast, other) = (ir.ty(ir.operands(op)[at]), ir.ty(ir.operands(op)[1 - at]));
            ir.shape(cast).is_none_or(|cast| shape::covers(shape::of_type(ir, source), cast))
                && shape::types_agree(ir, source, other)
        })
    })
}
