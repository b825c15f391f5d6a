//! Strided views of a buffer.

use std::rc::Rc;

use secateur_dialects::shaped::layout::{Strided, layout_and_space};
use secateur_ir::{Context, Extent, List, Type};

use super::{Buffer, Cell, Datum, Shape, element_count};
use crate::interpret::{Fault, Step};

/// A strided view of a buffer. Its arithmetic wraps: the buffer checks each access.
#[derive(Clone)]
pub struct MemRef {
    /// The memory.
    pub buffer: Rc<Buffer>,
    /// How each element lies there.
    pub cell: Cell,
    /// The byte of the buffer that offsets count from.
    pub base: i64,
    /// Where the elements are from there.
    pub layout: Layout,
}

/// An offset, sizes and strides, counted in elements.
#[derive(Clone, Default)]
pub struct Layout {
    /// Where the first element is.
    pub offset: i64,
    /// The size of each dimension.
    pub sizes: Shape,
    /// The distance between neighbours in each dimension.
    pub strides: Shape,
}

impl Layout {
    /// Elements side by side, the last dimension innermost.
    pub fn row_major(sizes: Shape) -> Self {
        let mut strides = sizes.clone();
        strides.iter_mut().rev().fold(1, |inner: i64, size| inner.wrapping_mul(std::mem::replace(size, inner)));
        Self { offset: 0, sizes, strides }
    }

    /// A layout that the memref type `ty` allows. What it leaves open is `open_offset` or else the first of `dynamic`,
    /// and the rest of `dynamic` for the strides, as far as they go.
    pub fn of_type(
        cx: &Context,
        ty: Type,
        sizes: Shape,
        open_offset: Option<i64>,
        mut dynamic: impl Iterator<Item = i64>,
    ) -> Step<Self> {
        let mut layout = Self::row_major(sizes);
        let Some((strides, offset)) = declared_strides(cx, ty)? else { return Ok(layout) };
        layout.offset = offset.or(open_offset).or_else(|| dynamic.next()).unwrap_or(0);
        let given: List<_> = strides.iter().map(|stride| stride.or_else(|| dynamic.next())).collect();
        // An open stride steps over everything else, so that no two elements meet.
        let spans = given.iter().zip(&layout.sizes).map(|(stride, size)| stride.unwrap_or(0).wrapping_mul(*size));
        let mut clear = spans.fold(0, |sum: i64, span| sum.wrapping_add(span.wrapping_abs())).max(1);
        for ((stride, &size), given) in layout.strides.iter_mut().zip(&layout.sizes).zip(given).rev() {
            *stride = given.unwrap_or(clear);
            clear = if given.is_some() { clear } else { clear.wrapping_mul(size.max(1)) };
        }
        Ok(layout)
    }

    /// Whether it is what `ty` says. The stride of a dimension with one element means nothing, and is taken from `ty`.
    pub fn conform(&mut self, cx: &Context, ty: Type) -> Step<bool> {
        let Some(shape) = cx.shape(ty) else { return Ok(true) };
        let fits = |(extent, &size): (&Extent, &i64)| size >= 0 && extent.is_none_or(|extent| extent == size);
        if shape.len() != self.sizes.len() || !shape.iter().zip(&self.sizes).all(fits) {
            return Ok(false);
        }
        let plain = || (Self::row_major(self.sizes.clone()).strides.into_iter().map(Some).collect(), Some(0));
        let (strides, offset) = declared_strides(cx, ty)?.unwrap_or_else(plain);
        let is_empty = self.sizes.contains(&0);
        let agrees = |actual: &mut i64, declared: Extent, matters: bool| {
            declared.is_none_or(|declared| std::mem::replace(actual, declared) == declared || !matters || is_empty)
        };
        let mut dims = self.strides.iter_mut().zip(strides).zip(&self.sizes);
        Ok(agrees(&mut self.offset, offset, true)
            && dims.all(|((stride, wanted), &size)| agrees(stride, wanted, size > 1)))
    }

    /// The number of elements that a buffer needs to hold them all.
    pub fn reach(&self) -> Step<usize> {
        if element_count(&self.sizes)? == 0 {
            return Ok(0);
        }
        let spans =
            self.sizes.iter().zip(&self.strides).map(|(size, &stride)| (size - 1).saturating_mul(stride.max(0)));
        Ok(spans.fold(self.offset.max(0).saturating_add(1), i64::saturating_add) as usize)
    }

    /// The offset of each element, in row-major order.
    pub fn offsets(&self) -> impl Iterator<Item = i64> {
        let mut indices = Shape::from_elem(0, self.sizes.len());
        let first = self.sizes.iter().all(|&size| size > 0).then_some(self.offset);
        std::iter::successors(first, move |&(mut offset)| {
            for ((index, &size), &stride) in indices.iter_mut().zip(&self.sizes).zip(&self.strides).rev() {
                *index += 1;
                if *index < size {
                    return Some(offset.wrapping_add(stride));
                }
                offset = offset.wrapping_sub((std::mem::take(index) - 1).wrapping_mul(stride));
            }
            None
        })
    }
}

/// The strides and the offset that `ty` spells out. `None` if it is row-major.
fn declared_strides(cx: &Context, ty: Type) -> Step<Option<(List<Extent>, Extent)>> {
    if layout_and_space(cx, ty).0.is_none() {
        return Ok(None);
    }
    let refusal = || Fault::unsupported(format!("the layout of '{}' is not strided", cx.show(ty)));
    Strided::of(cx, ty).map(|Strided { strides, offset }| Some((strides, offset))).ok_or_else(refusal)
}

impl MemRef {
    /// Another view of the same memory.
    pub fn with_layout(&self, layout: Layout) -> Self {
        Self { buffer: Rc::clone(&self.buffer), layout, ..*self }
    }

    /// The offset of the element at `indices`, of which `None` is poison.
    #[inline]
    pub fn locate(&self, indices: impl Iterator<Item = Option<i64>>) -> Step<i64> {
        let mut offset = self.layout.offset;
        for ((index, &size), &stride) in indices.zip(&self.layout.sizes).zip(&self.layout.strides) {
            let index = index.ok_or_else(|| Fault::undefined("an index is poison"))?;
            if !(0..size).contains(&index) {
                return Err(Fault::undefined(format!("index {index} is out of bounds for a dimension of size {size}")));
            }
            offset = offset.wrapping_add(index.wrapping_mul(stride));
        }
        Ok(offset)
    }

    /// The element at `offset`.
    #[inline]
    pub fn load(&self, offset: i64) -> Step<Datum> {
        self.buffer.load(self.byte(offset), self.cell)
    }

    /// Sets the element at `offset`.
    #[inline]
    pub fn store(&self, offset: i64, value: &Datum) -> Step {
        self.buffer.store(self.byte(offset), self.cell, value)
    }

    /// Its elements, in row-major order.
    pub fn elements(&self) -> impl Iterator<Item = Step<Datum>> {
        self.layout.offsets().map(|offset| self.load(offset))
    }

    /// Sets its first elements, in row-major order.
    pub fn fill(&self, values: impl IntoIterator<Item = Step<Datum>>) -> Step {
        self.layout.offsets().zip(values).try_for_each(|(offset, value)| self.store(offset, &value?))
    }

    #[inline]
    fn byte(&self, offset: i64) -> i64 {
        self.base.saturating_add(offset.saturating_mul(self.cell.size as i64))
    }
}
