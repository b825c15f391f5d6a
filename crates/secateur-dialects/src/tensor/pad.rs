//! Simplifying `tensor.pad`. A width is never negative at run time, but one that plainly is stops every rule.

use secateur_ir::{Attr, Body, Extent, Folded, Known, Op, Rewriter, Value, View, folded};

use super::{ExtractSlice, Pad, Tensors, casts};
use crate::arith::AddI;
use crate::shaped::shape::{self, Shape};
use crate::shaped::slice::Slice;
use crate::shaped::{self, Index, IndexList, Indices, Kind, index_list};

const ZERO: Index = Index::Static(0);

/// The widths before and after each dimension.
#[derive(PartialEq)]
pub(super) struct Border {
    low: Indices,
    high: Indices,
}

/// The low and the high widths of `op`.
pub(crate) fn lists(ir: &Body, op: Op) -> [IndexList<'_>; 2] {
    [0, 1].map(|list| IndexList::of(ir, op, list + 1, list))
}

impl Border {
    pub fn of(ir: &Body, op: Op) -> Self {
        let [low, high] = lists(ir, op).map(IndexList::to_list);
        Self { low, high }
    }

    /// The border of `op` with its constants made static, unless one is negative.
    fn resolved(ir: &Body, op: Op) -> Option<Self> {
        let [low, high] = lists(ir, op).map(|list| list.iter().map(|width| width.resolved(ir)).collect());
        Some(Self { low, high }).filter(|border| border.widths().all(|width| width.extent().is_none_or(|at| at >= 0)))
    }

    fn widths(&self) -> impl Iterator<Item = Index> {
        self.low.iter().chain(&self.high).copied()
    }

    /// The shape of `inner` with the border around it.
    pub fn around(&self, inner: &[Extent]) -> Shape {
        let size = |dim: usize| shape::add(inner[dim], shape::add(self.low[dim].extent(), self.high[dim].extent()));
        (0..inner.len()).map(size).collect()
    }

    /// What is known of the shape of the result of `op`, if it puts this border around `inner`.
    fn result_shape(&self, ir: &Body, op: Op, inner: &[Extent]) -> Option<Shape> {
        shape::join(&self.around(inner), shape::of(ir, ir.result(op)))
    }

    /// Makes `op` put this border around `source`, and give a result of the shape `sizes`.
    fn apply(&self, rw: &mut Rewriter, op: Op, source: Value, sizes: &[Extent]) -> Option<()> {
        rw.set_operand(op, 0, source);
        index_list::store(rw, op, "low", 0, &self.low);
        index_list::store(rw, op, "high", 1, &self.high);
        let result = rw.result(op);
        Tensors::retype(rw, result, shape::with(rw, rw.ty(result), sizes))
    }
}

/// The element that the border of `pad` has everywhere.
pub(crate) fn filler(ir: &Body, pad: &Pad) -> Option<Known> {
    let block = ir.entry(pad.body)?;
    let value = ir.operands(ir.last_op(block).filter(|_| ir.is_removable(pad.op))?)[0];
    ir.constant(value).map(Known::Const).or((ir.value_block(value) != block).then_some(value.into()))
}

/// The `pad` that defines `value`, if it may be merged into `op`: it allows that, and has the same filler.
fn mergeable(ir: &Body, op: Op, value: Value) -> Option<Pad> {
    let inner = ir.def::<Pad>(value).filter(|inner| inner.nofold.is_none())?;
    (filler(ir, &inner)? == filler(ir, &ir.view(op)?)?).then_some(inner)
}

/// A border that leaves the static shape as it was is empty.
pub(super) fn fold(ir: &Body, op: Op, _: &[Option<Attr>]) -> Option<Folded> {
    let (from, to) = shaped::source_and_result(ir, op);
    (from == to && shape::is_static(ir, to) && ir.view::<Pad>(op)?.nofold.is_none()).then_some(())?;
    Border::resolved(ir, op).and(folded(ir.operands(op)[0]))
}

/// `pad(t)` with no width is `t`.
pub(super) fn empty_border(rw: &mut Rewriter, op: Op) -> Option<()> {
    let Pad { source, result, nofold: None, .. } = rw.view(op)? else { return None };
    let is_empty = Border::resolved(rw, op)?.widths().all(|width| width == ZERO);
    (is_empty && shape::types_agree(rw, rw.ty(source), rw.ty(result))).then(|| Tensors::replace(rw, op, source))?
}

/// `pad(cast(t))` is `cast(pad(t))`.
pub(super) fn pad_of_cast(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (source, border) = (Tensors::finer_source(rw, rw.operands(op)[0])?, Border::of(rw, op));
    let sizes =
        border.result_shape(rw, op, shape::of(rw, source)).filter(|sizes| !sizes.iter().flatten().any(|&at| at < 0))?;
    border.apply(rw, op, source, &sizes)
}

/// `cast(pad(t))` is a `pad(t)` whose type knows as much.
pub(super) fn cast_of_pad(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (padded, result) = casts::refinement(rw, op)?;
    rw.def::<Pad>(padded).and(rw.only_use(padded))?;
    let ty = rw.ty(result);
    rw.set_type(padded, ty);
    rw.replace(op, &[padded])
}

/// Constant widths become static, if the type of the result learns a size from them.
pub(super) fn make_border_static(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (source, border) = (rw.operands(op)[0], Border::resolved(rw, op)?);
    let sizes = border.result_shape(rw, op, shape::of(rw, source))?;
    (sizes[..] != *shape::of(rw, rw.result(op))).then(|| border.apply(rw, op, source, &sizes))?
}

/// `pad(pad(t))` with one filler is one `pad(t)`.
pub(super) fn merge_pads(rw: &mut Rewriter, op: Op) -> Option<()> {
    let inner = mergeable(rw, op, rw.operands(op)[0]).filter(|_| rw.attr(op, "nofold").is_none())?;
    let (first, mut border) = (Border::resolved(rw, inner.op)?, Border::resolved(rw, op)?);
    let sizes = border.result_shape(rw, op, &first.around(shape::of(rw, inner.source)))?;
    for (width, more) in border.low.iter_mut().chain(&mut border.high).zip(first.widths()) {
        *width = sum(rw, *width, more);
    }
    border.apply(rw, op, inner.source, &sizes)
}

/// `a + b`, which may take a new op.
pub(crate) fn sum(rw: &mut Rewriter, a: Index, b: Index) -> Index {
    match (a, b, shape::add(a.extent(), b.extent())) {
        (_, _, Some(sum)) => Index::Static(sum),
        (ZERO, other, _) | (other, ZERO, _) => other,
        _ => {
            let (a, b) = (a.materialize(rw), b.materialize(rw));
            Index::Dynamic(rw.value(AddI::new(a, b)))
        }
    }
}

/// The window and the high widths of a `pad` that only appends to a dense window which keeps every dimension.
fn padded_tile(ir: &Body, pad: Op) -> Option<(ExtractSlice, Slice, Indices)> {
    let (extract, border) = (ir.def::<ExtractSlice>(ir.operands(pad)[0])?, Border::resolved(ir, pad)?);
    let slice = Slice::of(ir, extract.op);
    let is_plain =
        slice.strides.iter().all(|&stride| stride == Index::Static(1)) && slice.sizes.len() == border.low.len();
    (is_plain && border.low.iter().all(|&width| width == ZERO)).then_some((extract, slice, border.high))
}

/// `pad(slice(pad(slice(t))))` is one `pad(slice(t))`, if each dimension is cut and padded by only one of the steps.
pub(super) fn merge_padded_tiles(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (second, mut slice, mut high) = padded_tile(rw, op)?;
    let (first, outer, outer_high) = padded_tile(rw, mergeable(rw, op, second.source)?.op)?;
    for (dim, &between) in shape::of(rw, second.source).iter().enumerate() {
        if outer_high[dim] != ZERO {
            let is_all = slice.offsets[dim] == ZERO && between.is_some() && slice.sizes[dim].extent() == between;
            (is_all && high[dim] == ZERO).then_some(())?;
            (slice.sizes[dim], high[dim]) = (outer.sizes[dim], outer_high[dim]);
        }
        if outer.offsets[dim] != ZERO {
            (std::mem::replace(&mut slice.offsets[dim], outer.offsets[dim]) == ZERO).then_some(())?;
        }
    }
    slice.check_bounds(shape::of(rw, first.source)).ok()?;
    let (border, tile) =
        (Border { low: Indices::from_elem(ZERO, high.len()), high }, index_list::extents(&slice.sizes));
    let sizes = border.result_shape(rw, op, &tile)?;
    let source =
        rw.value(slice.view(rw, ExtractSlice::DECL, first.source, shape::with(rw, rw.ty(second.result), &tile)));
    border.apply(rw, op, source, &sizes)
}
