//! The dimensions of vector types, each with its size and whether that is scalable.

use secateur_ir::{AffineKind, Attr, Body, Container, Context, List, Shaped, Type, Value};

/// One dimension of a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Dim {
    pub size: i64,
    /// Whether the hardware multiplies the size.
    pub scalable: bool,
}

pub(super) type Dims = List<Dim>;

impl Dim {
    /// Exactly one element, on any hardware.
    pub const UNIT: Self = Self::fixed(1);

    pub const fn fixed(size: i64) -> Self {
        Self { size, scalable: false }
    }
}

/// The dimensions of `ty`. A scalar has none.
pub(super) fn of_type(cx: &Context, ty: Type) -> Dims {
    let Some(Shaped { container: Container::Vector { scalable }, shape: Some(shape), .. }) = cx.shaped(ty) else {
        return Dims::new();
    };
    shape.iter().zip(scalable).map(|(size, &scalable)| Dim { size: size.unwrap_or(0), scalable }).collect()
}

/// The dimensions of `value`. A scalar has none.
pub(super) fn of(ir: &Body, value: Value) -> Dims {
    of_type(ir, ir.ty(value))
}

/// The vector type with `dims`.
pub(super) fn vector(cx: &Context, dims: &[Dim], element: Type) -> Type {
    let shape: List<_> = dims.iter().map(|dim| Some(dim.size)).collect();
    cx.shaped_type(Container::Vector { scalable: dims.iter().map(|dim| dim.scalable).collect() }, Some(&shape), element)
}

/// The same, or the scalar `element` if there is no dimension.
pub(super) fn vector_or_scalar(cx: &Context, dims: &[Dim], element: Type) -> Type {
    if dims.is_empty() { element } else { vector(cx, dims, element) }
}

pub(super) fn is_fixed(dims: &[Dim]) -> bool {
    !dims.iter().any(|dim| dim.scalable)
}

/// The number of elements before any scaling, if it fits.
pub(super) fn count(dims: &[Dim]) -> Option<i64> {
    dims.iter().try_fold(1i64, |count, dim| count.checked_mul(dim.size))
}

/// The size of the first dimension of `value`, which is 1 for a vector of rank 0.
pub(super) fn rows(ir: &Body, value: Value) -> i64 {
    of(ir, value).first().map_or(1, |dim| dim.size)
}

/// Whether two stretches of one dimension, each given by its start and its size, share no position.
pub(super) fn are_apart(a: (i64, Dim), b: (i64, Dim)) -> bool {
    let ends_before = |(start, dim): (i64, Dim), (next, _)| !dim.scalable && start.saturating_add(dim.size) <= next;
    ends_before(a, b) || ends_before(b, a)
}

/// Whether `from` becomes `to` by gaining leading dimensions and stretching those of size 1.
pub(super) fn broadcasts(from: &[Dim], to: &[Dim]) -> bool {
    from.len() <= to.len() && from.iter().rev().zip(to.iter().rev()).all(|(from, to)| from == to || *from == Dim::UNIT)
}

/// `items` in the order of `permutation`.
pub(super) fn permuted<T: Copy>(items: &[T], permutation: &[i64]) -> List<T> {
    permutation.iter().map(|&from| items[from as usize]).collect()
}

/// Whether `positions` are all below `rank`, and all different.
pub(super) fn are_distinct(positions: impl IntoIterator<Item = i64>, rank: usize) -> bool {
    let mut seen = List::from_elem(false, rank);
    positions.into_iter().all(|at| seen.get_mut(at as usize).is_some_and(|seen| !std::mem::replace(seen, true)))
}

/// The dimension that each result of `map` names, or `None` for a zero. No dimension may be named twice.
pub(super) fn projection(cx: &Context, map: Attr) -> Option<List<Option<usize>>> {
    let map = cx.as_map(map).filter(|map| map.symbols == 0)?;
    let named = |&result| match cx[result] {
        AffineKind::Dim(dim) => Some(Some(dim as usize)),
        AffineKind::Const(0) => Some(None),
        _ => None,
    };
    let picks: List<_> = map.results.iter().map(named).collect::<Option<_>>()?;
    are_distinct(picks.iter().flatten().map(|&dim| dim as i64), map.dims as usize).then_some(picks)
}
