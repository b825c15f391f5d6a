//! Simplifying the ops that take a view apart into buffer, offset, sizes and strides, and that put one together.

use secateur_ir::{Body, Context, Extent, List, Op, Rewriter, Type};

use super::{Cast, ExtractStridedMetadata, MemRefs, ReinterpretCast, SubView, can_cast, casts};
use crate::shaped::layout::{Strided, with_layout};
use crate::shaped::sizes::SizeOf;
use crate::shaped::slice::Slice;
use crate::shaped::{self, Index, Kind, index_list};

pub(super) const SIZE_OF_REINTERPRETATION: SizeOf = SizeOf(|ir, op, dim| Some(Slice::of(ir, op).sizes[dim]));

/// What `ty` says of the offset, the sizes and the strides, in that order.
pub(super) fn of_type(cx: &Context, ty: Type) -> Option<List<Extent>> {
    let Strided { offset, strides } = Strided::of(cx, ty)?;
    Some([offset].iter().chain(cx.shape(ty)?).chain(&strides).copied().collect())
}

/// The offset, the sizes and the strides that a `reinterpret_cast` sets, in that order.
pub(super) fn of_reinterpretation(ir: &Body, op: Op) -> impl Iterator<Item = Index> + use<> {
    let Slice { offsets, sizes, strides } = Slice::of(ir, op);
    offsets.into_iter().chain(sizes).chain(strides)
}

/// The results of `extract_strided_metadata` that the type of its source gives are constants.
pub(super) fn static_metadata(rw: &mut Rewriter, op: Op) -> Option<()> {
    let known = of_type(rw, rw.ty(rw.operands(op)[0]))?;
    let replace = |(at, number): (usize, Extent)| {
        let (result, number) = (Some(rw.results(op)[at + 1]).filter(|&result| rw.is_used(result))?, number?);
        let constant = rw.make_int(number, Type::INDEX);
        rw.replace_uses(result, constant);
        Some(())
    };
    known.into_iter().enumerate().filter_map(replace).last()
}

/// `extract_strided_metadata(cast(m))` is `extract_strided_metadata(m)`.
pub(super) fn metadata_of_cast(rw: &mut Rewriter, op: Op) -> Option<()> {
    casts::skip_if(rw, op, 0, |ir, source| Strided::of(ir, source).is_some())
}

/// A `reinterpret_cast` that sets what `m` has already is `m`.
pub(super) fn idle_reinterpretation(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (source, ty) = (rw.operands(op)[0], rw.ty(rw.result(op)));
    let (memref, parts) = match rw.def::<ExtractStridedMetadata>(source) {
        Some(parts) => (parts.source, &rw.results(parts.op)[1..]),
        None => (Some(source).filter(|&source| rw.ty(source) == ty)?, &[][..]),
    };
    let known = of_type(rw, rw.ty(memref)).filter(|_| can_cast(rw, rw.ty(memref), ty))?;
    let is_kept = |(at, index): (usize, Index)| match index.resolved(rw) {
        Index::Static(number) => known[at] == Some(number),
        Index::Dynamic(value) => parts.get(at) == Some(&value),
    };
    of_reinterpretation(rw, op).enumerate().all(is_kept).then(|| MemRefs::replace(rw, op, memref))?
}

/// A `reinterpret_cast` takes only the buffer from its source, so it can start from an earlier view of that.
pub(super) fn reinterpret_earlier_view(rw: &mut Rewriter, op: Op) -> Option<()> {
    let view = rw.definer(rw.operands(op)[0])?;
    let starts_alike = || Slice::of(rw, view).offsets.iter().all(|&offset| offset == Index::Static(0));
    let same_buffer = rw.is::<Cast>(view) || rw.is::<ReinterpretCast>(view) || rw.is::<ExtractStridedMetadata>(view);
    let source = (same_buffer || (rw.is::<SubView>(view) && starts_alike())).then(|| rw.operands(view)[0])?;
    rw.set_operand(op, 0, source);
    Some(())
}

/// `reinterpret_cast m to sizes: [%c4]` is `cast(reinterpret_cast m to sizes: [4])`.
pub(super) fn make_reinterpretation_static(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (slice, (_, old)) = (Slice::with_constants(rw, op)?, shaped::source_and_result(rw, op));
    let layout = Strided { offset: slice.offsets[0].extent(), strides: index_list::extents(&slice.strides) };
    let ty = with_layout(rw, old, &index_list::extents(&slice.sizes), Some(&layout));
    can_cast(rw, ty, old).then(|| slice.store(rw, op))?;
    MemRefs::retype(rw, rw.result(op), ty)
}
