//! The box of elements that an extract takes or an insert replaces.

use std::iter::repeat_n;

use secateur_ir::{Body, List, NewOp, Op, Type, Value};

use crate::shaped::{Index, IndexList, Indices, index_list};
use crate::vector::dims::{self, Dim, Dims};
use crate::vector::fields::numbers;
use crate::vector::{Extract, ExtractSlice, Insert, InsertSlice};

/// A box in a vector, with an offset and a size for each of its dimensions. A scalable size spans its dimension.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Window {
    pub offsets: List<i64>,
    pub dims: Dims,
}

/// The position of a `vector.extract` or `vector.insert`.
pub(super) fn position(ir: &Body, op: Op) -> IndexList<'_> {
    IndexList::of(ir, op, ir.decl(op).operands.len() - 1, 0)
}

/// Whether the `vector.extract` `op` gives what is at its position as it is, and does not wrap or unwrap one element.
pub(super) fn is_plain_extract(ir: &Body, op: Op) -> bool {
    let rank = |value| ir.rank(ir.ty(value)).unwrap_or(0);
    position(ir, op).len() + rank(ir.result(op)) == rank(ir.operands(op)[0])
}

/// Describes the extraction of what is at `position` in `source`.
pub(super) fn extract(ir: &Body, source: Value, position: &[Index]) -> NewOp {
    let ty = dims::vector_or_scalar(ir, &dims::of(ir, source)[position.len()..], ir.element(ir.ty(source)));
    let (indices, position) = index_list::split(ir, position);
    Extract::new(source, &indices).with("position", position).result(ty)
}

/// Whether `op` is one of the two inserts.
fn is_insert(ir: &Body, op: Op) -> bool {
    ir.is::<Insert>(op) || ir.is::<InsertSlice>(op)
}

impl Window {
    /// The window of `op`, if that is an extract or an insert at a static position that is not poison.
    pub fn of(ir: &Body, op: Op) -> Option<Self> {
        let (whole, part) = match *ir.operands(op) {
            [source] if ir.is::<ExtractSlice>(op) => (source, ir.result(op)),
            [source] if ir.is::<Extract>(op) && is_plain_extract(ir, op) => (source, ir.result(op)),
            [value, dest] if is_insert(ir, op) => (dest, value),
            _ => return None,
        };
        let (rank, part, mut offsets) = (ir.rank(ir.ty(whole))?, dims::of(ir, part), numbers(ir, ir.slot(op, 0)?));
        offsets.resize(rank, 0);
        let dims = repeat_n(Dim::UNIT, rank - part.len()).chain(part).collect();
        (!offsets.contains(&-1)).then_some(Self { offsets, dims })
    }

    /// The offset and the size in each dimension.
    pub fn spans(&self) -> impl DoubleEndedIterator<Item = (i64, Dim)> + ExactSizeIterator {
        self.offsets.iter().copied().zip(self.dims.iter().copied())
    }

    pub fn from_spans(spans: impl Iterator<Item = (i64, Dim)>) -> Self {
        let (offsets, dims) = spans.unzip();
        Self { offsets, dims }
    }

    pub fn contains(&self, inner: &Self) -> bool {
        self.spans().zip(inner.spans()).all(|((start, dim), (at, part))| {
            dim.scalable || (!part.scalable && start <= at && at + part.size <= start + dim.size)
        })
    }

    pub fn misses(&self, other: &Self) -> bool {
        self.spans().zip(other.spans()).any(|(a, b)| dims::are_apart(a, b))
    }

    /// The same elements in the vector of rank `rank` that fills `outer`, which contains it.
    pub fn relative_to(&self, outer: &Self, rank: usize) -> Self {
        let spans = self.spans().zip(&outer.offsets).map(|((at, dim), start)| (at - start, dim));
        Self::from_spans(spans.skip(outer.dims.len() - rank))
    }

    /// The same elements in the vector that `outer` is a window on, if it is itself a window on what fills `outer`.
    pub fn placed_in(&self, outer: &Self) -> Self {
        let spans = repeat_n((0, Dim::UNIT), outer.dims.len() - self.dims.len()).chain(self.spans());
        Self::from_spans(spans.zip(&outer.offsets).map(|((at, dim), start)| (at + start, dim)))
    }

    /// The row-major number in `whole` of its element number `at`. The elements of `whole` must be countable.
    pub fn element(&self, whole: &[Dim], mut at: i64) -> i64 {
        let (mut number, mut stride) = (0, 1);
        for ((offset, dim), whole) in self.spans().zip(whole).rev() {
            number += (offset + at % dim.size) * stride;
            (at, stride) = (at / dim.size, stride * whole.size);
        }
        number
    }

    /// The row-major numbers in `whole` of all its elements.
    pub fn elements(&self, whole: &[Dim]) -> Option<impl Iterator<Item = usize>> {
        dims::count(whole).filter(|_| dims::is_fixed(whole))?;
        Some((0..dims::count(&self.dims)?).map(|at| self.element(whole, at) as usize))
    }

    /// The same elements after a shape cast from `old` to `new`, if they are one run and make a box again.
    pub fn reshaped(&self, old: &[Dim], new: &[Dim]) -> Option<Self> {
        dims::is_fixed(old).then_some(())?;
        let (mut start, mut left) = (self.element(old, 0), dims::count(&self.dims)?);
        (self.element(old, left - 1) == start + left - 1).then_some(())?;
        let mut spans = List::new();
        for dim in new.iter().rev() {
            let (offset, size) = (start % dim.size, left.min(dim.size));
            (offset + size <= dim.size && left % size == 0).then(|| spans.push((offset, Dim::fixed(size))))?;
            (start, left) = (start / dim.size, left / size);
        }
        Some(Self::from_spans(spans.into_iter().rev()))
    }

    /// The position at which a `vector.extract` takes it from `whole` as a vector or scalar of the dimensions `part`.
    pub fn as_position(&self, whole: &[Dim], part: &[Dim]) -> Option<Indices> {
        let (leading, trailing) = self.dims.split_at(whole.len().checked_sub(part.len())?);
        let fits = leading.iter().all(|&dim| dim == Dim::UNIT) && trailing == part && whole.ends_with(part);
        fits.then(|| self.offsets[..leading.len()].iter().map(|&offset| Index::Static(offset)).collect())
    }

    /// Describes the slice that takes it from `source`. That lists `listed` dimensions, or as many as it must.
    pub fn slice(&self, ir: &Body, source: Value, listed: usize) -> NewOp {
        let cut = self.dims.iter().zip(dims::of(ir, source)).rposition(|(part, whole)| *part != whole);
        let spans = || self.spans().take(listed.max(cut.map_or(0, |last| last + 1)));
        let list = |part: fn((i64, Dim)) -> i64| ir.array_attr(spans().map(|span| ir.int_attr(Type::I64, part(span))));
        ExtractSlice::new(source)
            .with("offsets", list(|(offset, _)| offset))
            .with("sizes", list(|(_, dim)| dim.size))
            .with("strides", list(|_| 1))
            .result(dims::vector(ir, &self.dims, ir.element(ir.ty(source))))
    }
}
