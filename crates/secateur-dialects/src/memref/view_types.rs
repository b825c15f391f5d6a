//! The type that a view has, given that of its source. Verifiers compare with it, and rules build it.

use rustc_hash::FxHashMap;
use secateur_ir::{AffineKind, Attr, Context, Extent, List, Type};

use crate::shaped::Index;
use crate::shaped::layout::{self, Strided, with_layout};
use crate::shaped::reassociation::Groups;
use crate::shaped::shape::{self, Shape, add, mul};
use crate::shaped::slice::{Slice, subsequence};

/// The layout of the window `slice` on a `source`, with all its dimensions.
fn window(cx: &Context, source: Type, slice: &Slice) -> Option<Strided> {
    let mut layout = Strided::of(cx, source)?;
    for (dim, stride) in layout.strides.iter_mut().enumerate() {
        layout.offset = add(layout.offset, mul(*stride, slice.offsets[dim].extent()));
        *stride = mul(*stride, slice.strides[dim].extent());
    }
    Some(layout)
}

/// The type of the dimensions `kept` of the window `slice` on a `source`.
pub(super) fn subview(cx: &Context, source: Type, slice: &Slice, kept: &[usize]) -> Option<Type> {
    let Strided { offset, strides } = window(cx, source, slice)?;
    let layout = Strided { offset, strides: kept.iter().map(|&dim| strides[dim]).collect() };
    is_plain_reduction(slice, &strides, &layout.strides)
        .then(|| with_layout(cx, source, &slice.shape(kept), Some(&layout)))
}

/// Whether `mlir-opt` sees that the strides `part` remain of `whole`. Among dimensions of size 1 that have one stride,
/// it takes the first to be those that were dropped.
fn is_plain_reduction(slice: &Slice, whole: &[Extent], part: &[Extent]) -> bool {
    let mut surplus = FxHashMap::<Extent, isize>::default();
    whole.iter().for_each(|&stride| *surplus.entry(stride).or_default() += 1);
    part.iter().for_each(|&stride| *surplus.entry(stride).or_default() -= 1);
    let remains = |&(stride, size): &(&Extent, &Index)| match surplus.get_mut(stride) {
        Some(left @ 1..) if *size == Index::Static(1) => {
            *left -= 1;
            false
        }
        _ => true,
    };
    whole.iter().zip(&slice.sizes).filter(remains).map(|(stride, _)| stride).eq(part)
}

/// The dimensions of the window `slice` on a `source` that a `result` has, if it is that window.
pub(super) fn kept_dims(cx: &Context, source: Type, slice: &Slice, result: Type) -> Option<List<usize>> {
    let (whole, part) = (window(cx, source, slice)?, Strided::of(cx, result)?);
    let whole_dims: List<_> = slice.sizes.iter().map(|size| size.extent()).zip(whole.strides).collect();
    let part_dims: List<_> = cx.shape(result)?.iter().copied().zip(part.strides).collect();
    subsequence(&whole_dims, &part_dims, |&(size, _)| size == Some(1)).filter(|_| whole.offset == part.offset)
}

/// The type of a `source` that `groups` split into the shape `high`.
pub(super) fn expanded(cx: &Context, source: Type, groups: &Groups, high: &[Extent]) -> Option<Type> {
    if layout::is_identity(cx, source) {
        return Some(with_layout(cx, source, high, None));
    }
    let (Strided { offset, strides: outer }, mut strides) =
        (Strided::of(cx, source)?, Shape::from_elem(Some(1), high.len()));
    for (group, mut step) in groups.iter().zip(outer) {
        for dim in group.rev() {
            (strides[dim], step) = (step, mul(step, high[dim]));
        }
    }
    Some(with_layout(cx, source, high, Some(&Strided { offset, strides })))
}

/// The type of a `source` that `groups` merge, unless its strides show a gap within a group.
pub(super) fn collapsed(cx: &Context, source: Type, groups: &Groups) -> Option<Type> {
    let high = cx.shape(source)?;
    if layout::is_identity(cx, source) {
        return Some(with_layout(cx, source, &groups.collapse(high), None));
    }
    let Strided { offset, strides } = Strided::of(cx, source)?;
    let merged_stride = |group: std::ops::Range<usize>| {
        // The stride of a dimension of size 1 means nothing, and a dynamic size may be 1.
        let inner = group.clone().rfind(|&dim| high[dim] != Some(1)).unwrap_or(group.start);
        let stride = strides[inner].filter(|_| high[inner].is_some() || inner == group.start);
        let mut step = stride;
        let is_dense = (group.start..inner).rev().all(|dim| {
            step = mul(step, high[dim + 1]);
            high[dim] == Some(1) || shape::agree(&[step], &[strides[dim]])
        });
        is_dense.then_some(stride)
    };
    let layout = Strided { offset, strides: groups.iter().map(merged_stride).collect::<Option<_>>()? };
    Some(with_layout(cx, source, &groups.collapse(high), Some(&layout)))
}

/// The dimension that each result of `map` is, if it permutes `rank` of them.
pub(super) fn permutation(cx: &Context, map: Attr, rank: usize) -> Option<List<usize>> {
    let map = cx.as_map(map).filter(|map| map.dims as usize == rank && map.symbols == 0)?;
    let dim = |&result| if let AffineKind::Dim(dim) = cx[result] { Some(dim as usize) } else { None };
    let order: List<usize> = map.results.iter().map(dim).collect::<Option<_>>()?;
    let mut sorted = order.clone();
    sorted.sort_unstable();
    sorted.into_iter().eq(0..rank).then_some(order)
}

/// The type of a `source` whose dimensions are put in `order`.
pub(super) fn transposed(cx: &Context, source: Type, order: &[usize]) -> Option<Type> {
    let permuted = |items: &[Extent]| order.iter().map(|&dim| items[dim]).collect::<Shape>();
    let Strided { offset, strides } = Strided::of(cx, source)?;
    Some(with_layout(cx, source, &permuted(cx.shape(source)?), Some(&Strided { offset, strides: permuted(&strides) })))
}
