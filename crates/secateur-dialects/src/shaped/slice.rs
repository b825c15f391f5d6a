//! Windows: an offset, a size and a stride for each dimension.
//!
//! An op that has one ends its operands with the groups `offsets`, `sizes` and `strides`, and starts its attributes
//! with their static parts.

use secateur_ir::{Body, Extent, List, NewOp, Op, OpDecl, Result, Type, Value, ensure};

use super::index_list::{self, Index, IndexList, Indices};
use super::shape;
use super::sizes::{self, SizeOf};

const NAMES: [&str; 3] = ["offsets", "sizes", "strides"];

/// For an op whose result is its window.
pub const SIZE_OF_WINDOW: SizeOf = SizeOf(|ir, op, dim| {
    let slice = Slice::of(ir, op);
    Some(slice.sizes[*slice.kept_dims(shape::of(ir, ir.result(op)))?.get(dim)?])
});

/// A window on a tensor or memref.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slice {
    /// Where it starts.
    pub offsets: Indices,
    /// How many elements it has.
    pub sizes: Indices,
    /// How far apart they are.
    pub strides: Indices,
}

fn lists(ir: &Body, op: Op) -> [IndexList<'_>; 3] {
    [0, 1, 2].map(|list| IndexList::of(ir, op, ir.decl(op).operands.len() - 3 + list, list))
}

/// The positions in `whole` of the items of `part`, if all the others can be dropped.
pub fn subsequence<T: PartialEq>(whole: &[T], part: &[T], can_drop: impl Fn(&T) -> bool) -> Option<List<usize>> {
    let mut kept = List::new();
    for (at, item) in whole.iter().enumerate() {
        if part.get(kept.len()) == Some(item) {
            kept.push(at);
        } else if !can_drop(item) {
            return None;
        }
    }
    (kept.len() == part.len()).then_some(kept)
}

impl Slice {
    /// The window of `op`.
    pub fn of(ir: &Body, op: Op) -> Self {
        let [offsets, sizes, strides] = lists(ir, op).map(IndexList::to_list);
        Self { offsets, sizes, strides }
    }

    /// The window of `op`, after checking that it has `offsets` offsets and `rank` sizes and strides.
    pub fn checked(ir: &Body, op: Op, offsets: usize, rank: usize) -> Result<Self> {
        for ((list, name), len) in lists(ir, op).into_iter().zip(NAMES).zip([offsets, rank, rank]) {
            list.verify(name, len)?;
            let negative = list.extents().flatten().find(|&number| number < 0 && name != "strides");
            ensure!(negative.is_none(), "cannot have negative {name}");
        }
        Ok(Self::of(ir, op))
    }

    /// The window of `op` with its constants made static, if it has any that can be.
    pub fn with_constants(ir: &Body, op: Op) -> Option<Self> {
        ir.operands(op)[1..].iter().any(|&operand| ir.constant(operand).is_some()).then_some(())?;
        let old = Self::of(ir, op);
        let resolve = |list: &Indices, fits: fn(i64) -> bool| list.iter().map(|at| at.resolved_if(ir, fits)).collect();
        let new = Self {
            offsets: resolve(&old.offsets, |offset| offset >= 0),
            sizes: resolve(&old.sizes, |size| size >= 0),
            strides: resolve(&old.strides, |stride| stride != 0),
        };
        (new != old).then_some(new)
    }

    /// Makes it the window of `op`.
    pub fn store(&self, ir: &mut Body, op: Op) {
        for (slot, list) in [&self.offsets, &self.sizes, &self.strides].into_iter().enumerate() {
            index_list::store(ir, op, NAMES[slot], slot, list);
        }
    }

    /// Describes a `decl` that is this window on `source`, and has the type `ty`.
    pub fn view(&self, ir: &Body, decl: &'static OpDecl, source: Value, ty: Type) -> NewOp {
        let lists = decl.attrs.iter().zip([&self.offsets, &self.sizes, &self.strides]);
        let new = NewOp::new(decl).group(&[source]).result(ty);
        lists.fold(new, |new, (attr, list)| index_list::append(ir, new, attr.name, list))
    }

    /// Whether two ops have the same window.
    pub fn is_shared(ir: &Body, a: Op, b: Op) -> bool {
        lists(ir, a)
            .into_iter()
            .zip(lists(ir, b))
            .all(|(a, b)| a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| a.resolved(ir) == b.resolved(ir)))
    }

    /// Whether the window of `op` is all of `value`.
    pub fn is_whole(ir: &Body, op: Op, value: Value) -> bool {
        let [offsets, sizes, strides] = lists(ir, op);
        offsets.extents().all(|offset| offset == Some(0))
            && strides.extents().all(|stride| stride == Some(1))
            && sizes.iter().enumerate().all(|(dim, size)| sizes::size(ir, value, dim) == Some(size))
    }

    /// The dimensions that remain in a result of shape `reduced`. The others have size 1.
    pub fn kept_dims(&self, reduced: &[Extent]) -> Option<List<usize>> {
        subsequence(&index_list::extents(&self.sizes), reduced, |&size| size == Some(1))
    }

    /// The shape of a result that has the dimensions `kept`.
    pub fn shape(&self, kept: &[usize]) -> shape::Shape {
        kept.iter().map(|&dim| self.sizes[dim].extent()).collect()
    }

    /// Checks that what is static in it stays within `shape`.
    pub fn check_bounds(&self, shape: &[Extent]) -> Result {
        for (dim, &bound) in shape.iter().enumerate() {
            let (Some(bound), Index::Static(first)) = (bound, self.offsets[dim]) else { continue };
            let steps = self.sizes[dim].extent().zip(self.strides[dim].extent());
            let last = i128::from(first) + steps.map_or(0, |(size, stride)| i128::from(size - 1) * i128::from(stride));
            let end = last.max(first.into());
            ensure!(end < bound.into(), "reaches position {end} of dimension {dim}, whose size is {bound}");
        }
        Ok(())
    }
}
