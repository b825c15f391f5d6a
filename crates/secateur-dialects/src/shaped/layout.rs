//! Where the elements of a memref lie.

use secateur_ir::{Affine, AffineKind, AffineMap, AffineOp, Attr, AttrKind, Container, Context, Extent, Type};

use super::shape::{self, Shape, add, mul};

/// A layout that puts the element at `i, j` at `offset + i * strides[0] + j * strides[1]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strided {
    /// The position of the first element.
    pub offset: Extent,
    /// The distance between neighbours in each dimension.
    pub strides: Shape,
}

/// The layout and the memory space that the memref type `ty` spells.
pub fn layout_and_space(cx: &Context, ty: Type) -> (Option<Attr>, Option<Attr>) {
    match cx.shaped(ty).map(|shaped| &shaped.container) {
        Some(&Container::MemRef { layout, space }) => (layout, space),
        _ => (None, None),
    }
}

/// The memref type `ty` with other sizes and another layout.
pub fn with_layout(cx: &Context, ty: Type, shape: &[Extent], layout: Option<&Strided>) -> Type {
    let layout = layout.map(|layout| cx.intern_attr(AttrKind::Strided(layout.strides[..].into(), layout.offset)));
    cx.shaped_type(Container::MemRef { layout, space: layout_and_space(cx, ty).1 }, Some(shape), cx.element(ty))
}

/// Whether `ty` is row-major whatever its sizes. A tensor is.
pub fn is_identity(cx: &Context, ty: Type) -> bool {
    let is_unit = |layout| matches!(&cx[layout], AttrKind::Strided(strides, Some(0)) if **strides == [Some(1)]);
    layout_and_space(cx, ty).0.is_none_or(is_unit)
}

/// Whether the layout of `ty` belongs to an unknown dialect, and so may be any.
pub fn is_unknown(cx: &Context, ty: Type) -> bool {
    layout_and_space(cx, ty).0.is_some_and(|layout| matches!(cx[layout], AttrKind::Opaque(..)))
}

/// The number of values that the layout of `ty` leaves to whoever allocates it, unless the layout is unknown.
pub fn symbol_count(cx: &Context, ty: Type) -> Option<usize> {
    match layout_and_space(cx, ty).0.map(|layout| &cx[layout]) {
        None => Some(0),
        Some(AttrKind::Map(map)) => Some(map.symbols as usize),
        Some(AttrKind::Strided(strides, offset)) => Some(shape::dynamic_count(strides) + usize::from(offset.is_none())),
        Some(_) => None,
    }
}

impl Strided {
    /// The layout of `ty`, if it is a ranked memref with strides.
    pub fn of(cx: &Context, ty: Type) -> Option<Self> {
        let shape = cx.shape(ty).filter(|_| cx.is_memref(ty))?;
        match layout_and_space(cx, ty).0.map(|layout| &cx[layout]) {
            None => Some(Self::row_major(shape)),
            Some(AttrKind::Strided(strides, offset)) => Some(Self { offset: *offset, strides: strides[..].into() }),
            Some(AttrKind::Map(map)) => Self::of_map(cx, map),
            Some(_) => None,
        }
    }

    /// As in MLIR, an empty dimension leaves the strides outside it unknown.
    fn row_major(shape: &[Extent]) -> Self {
        let (mut strides, mut step) = (Shape::from_slice(shape), Some(1));
        for slot in strides.iter_mut().rev() {
            (*slot, step) = (step, mul(step, slot.filter(|&size| size > 0)));
        }
        Self { offset: Some(0), strides }
    }

    fn of_map(cx: &Context, map: &AffineMap) -> Option<Self> {
        let [sum] = *map.results else { return None };
        let mut layout = Self { offset: Some(0), strides: Shape::from_elem(Some(0), map.dims as usize) };
        let mut terms: Vec<(Affine, Extent)> = vec![(sum, Some(1))];
        while let Some((term, factor)) = terms.pop() {
            match cx[term] {
                _ if cx.is_symbolic(term) => layout.offset = add(layout.offset, mul(factor, cx.affine_const(term))),
                AffineKind::Dim(dim) => layout.strides[dim as usize] = add(layout.strides[dim as usize], factor),
                AffineKind::Binary(AffineOp::Add, a, b, _) => terms.extend([(a, factor), (b, factor)]),
                AffineKind::Binary(AffineOp::Mul, a, b, _) => {
                    let (variable, scale) = if cx.is_symbolic(b) { (a, b) } else { (b, a) };
                    terms.push((variable, mul(factor, cx.affine_const(scale))));
                }
                _ => return None,
            }
        }
        Some(layout)
    }

    /// Whether the two can be the same at run time.
    pub fn agrees(&self, other: &Self) -> bool {
        shape::agree(&[self.offset], &[other.offset]) && shape::agree(&self.strides, &other.strides)
    }

    /// Whether it says all that `other` does.
    pub fn covers(&self, other: &Self) -> bool {
        shape::covers(&[self.offset], &[other.offset]) && shape::covers(&self.strides, &other.strides)
    }
}
