//! Simplifying views. Constants and what a cast's source knows go into the type, and a cast follows.

use secateur_ir::{AffineKind, AffineMap, Attr, Body, Folded, List, Op, Place, Rewriter, Type, Value, View, folded};

use super::{AssumeAlignment, Load, MemRefs, Reshape, Transpose, can_cast, view_types};
use crate::shaped::reassociation::Groups;
use crate::shaped::sizes::{self, SizeOf};
use crate::shaped::slice::Slice;
use crate::shaped::{self, Indices, Kind, index_list, reshape, shape};

pub(super) const SIZE_OF_SUBVIEW: SizeOf = SizeOf(|ir, op, dim| {
    let (source, result) = shaped::source_and_result(ir, op);
    let slice = Slice::of(ir, op);
    Some(slice.sizes[view_types::kept_dims(ir, source, &slice, result)?[dim]])
});

/// Makes `op` a view of `source` that has the type `ty`, if its users can get what they have through a cast.
fn rebase(rw: &mut Rewriter, op: Op, source: Value, ty: Type) -> Option<()> {
    let result = Some(rw.result(op)).filter(|&result| can_cast(rw, ty, rw.ty(result)))?;
    rw.set_operand(op, 0, source);
    MemRefs::retype(rw, result, ty)
}

/// Makes the subview `op` the window `slice` on `source`, unless that is plainly out of bounds.
fn reslice(rw: &mut Rewriter, op: Op, source: Value, slice: &Slice) -> Option<()> {
    let (old_source, result) = shaped::source_and_result(rw, op);
    let kept = view_types::kept_dims(rw, old_source, &Slice::of(rw, op), result)?;
    slice.check_bounds(shape::of(rw, source)).ok()?;
    rebase(rw, op, source, view_types::subview(rw, rw.ty(source), slice, &kept)?)?;
    slice.store(rw, op);
    Some(())
}

/// `subview m[%c1]` is `cast(subview m[1])`.
pub(super) fn make_subview_static(rw: &mut Rewriter, op: Op) -> Option<()> {
    reslice(rw, op, rw.operands(op)[0], &Slice::with_constants(rw, op)?)
}

/// `subview(cast(m))` is `cast(subview(m))`.
pub(super) fn subview_of_cast(rw: &mut Rewriter, op: Op) -> Option<()> {
    reslice(rw, op, MemRefs::finer_source(rw, rw.operands(op)[0])?, &Slice::of(rw, op))
}

/// A subview of all of `m` is `m`.
pub(super) fn whole_subview(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (source, (from, to)) = (rw.operands(op)[0], shaped::source_and_result(rw, op));
    (Slice::is_whole(rw, op, source) && can_cast(rw, from, to)).then(|| MemRefs::replace(rw, op, source))?
}

/// `collapse(cast(m))` is `cast(collapse(m))`.
pub(super) fn collapse_of_cast(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (source, groups) = (MemRefs::finer_source(rw, rw.operands(op)[0])?, Groups::of(rw, op));
    let ty = view_types::collapsed(rw, rw.ty(source), &groups)?;
    groups.check(shape::of(rw, source), shape::of_type(rw, ty)).ok()?;
    rebase(rw, op, source, ty)
}

/// `expand(cast(m))` is `cast(expand(m))`, if the sizes that `m` knows are split into constants.
pub(super) fn expand_of_cast(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (source, groups) = (MemRefs::finer_source(rw, rw.operands(op)[0])?, Groups::of(rw, op));
    let sizes: Indices = reshape::output_sizes(rw, op).iter().map(|at| at.resolved_if(rw, |size| size >= 0)).collect();
    let high = index_list::extents(&sizes);
    groups.check(&high, shape::of(rw, source)).ok()?;
    rebase(rw, op, source, view_types::expanded(rw, rw.ty(source), &groups, &high)?)?;
    reshape::set_output_sizes(rw, op, &sizes);
    Some(())
}

/// The identity permutation gives its source.
pub(super) fn identity_transpose(rw: &mut Rewriter, op: Op) -> Option<()> {
    let Transpose { source, permutation, result, .. } = rw.view(op)?;
    (rw.is_identity_map(rw.as_map(permutation)?) && can_cast(rw, rw.ty(source), rw.ty(result))).then_some(())?;
    MemRefs::replace(rw, op, source)
}

/// `transpose(transpose(m))` is one `transpose(m)`.
pub(super) fn merge_transposes(rw: &mut Rewriter, op: Op) -> Option<()> {
    let outer: Transpose = rw.view(op)?;
    let inner: Transpose = rw.def(outer.source)?;
    let (first, second) = (rw.as_map(inner.permutation)?, rw.as_map(outer.permutation)?);
    let through =
        |&result| if let AffineKind::Dim(dim) = rw[result] { Some(first.results[dim as usize]) } else { None };
    let results: List<_> = second.results.iter().map(through).collect::<Option<_>>()?;
    let map = rw.map_attr(AffineMap { dims: first.dims, symbols: 0, results: results[..].into() });
    rw.set_operand(op, 0, inner.source);
    rw.set_attr(op, "permutation", map);
    Some(())
}

/// A view of all the bytes as bytes is its source.
pub(super) fn fold_byte_view(ir: &Body, op: Op, constants: &[Option<Attr>]) -> Option<Folded> {
    (constants.len() == 2 && ir.as_i64(constants[1]?) == Some(0)).then(|| shaped::fold_same_type(ir, op, constants))?
}

/// A promise that has just been made adds nothing.
pub(super) fn fold_alignment(ir: &Body, op: Op, _: &[Option<Attr>]) -> Option<Folded> {
    let AssumeAlignment { memref, alignment, .. } = View::read(ir, op);
    ir.def::<AssumeAlignment>(memref).filter(|inner| inner.alignment == alignment).and(folded(memref))
}

/// `dim(reshape(m, shape), i)` is `shape[i]`, read where the reshape read it.
pub(super) fn dim_of_reshape(rw: &mut Rewriter, op: Op) -> Option<()> {
    let [source, mut index] = rw.operand_array(op)?;
    let Reshape { op: reshape, shape, .. } = rw.def(source)?;
    let block = rw.block_of(reshape);
    if sizes::is_dim_in_range(rw, op) {
        let (constant, ty) = (rw.constant(index)?, rw.ty(index));
        index = rw.at(Place::After(reshape)).make_constant(constant, ty);
    } else {
        // From another block the load could leave a guard that keeps its index in range.
        let is_later = rw.definer(index).is_some_and(|def| rw.block_of(def) == block && rw.is_before(reshape, def));
        (rw.block_of(op) == block && !is_later).then(|| rw.at(Place::After(reshape)))?;
    }
    let size = rw.value(Load::new(shape, &[index]));
    sizes::replace_dim(rw, op, size)
}
