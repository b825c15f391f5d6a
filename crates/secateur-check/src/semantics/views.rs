//! `memref`: making and inspecting views. These ops may run where they would not have, so a view that makes no sense
//! is poison, and only its use is undefined.

use std::rc::Rc;

use secateur_dialects::memref::*;
use secateur_dialects::shaped::IndexList;
use secateur_dialects::shaped::reassociation::Groups;
use secateur_ir::{AffineKind, Body, Op};

use super::{Indices, parts, semantics};
use crate::interpret::{Compiler, Fault, Machine, Step};
use crate::value::{Cell, Datum, Layout, MemRef, Shape, element_count};

semantics! {
    AssumeAlignment => forward,
    ByteView => byte_view,
    Cast => |c, op| relayout(c, op, |_, layout| Some(layout.clone())),
    CollapseShape => collapse,
    Dim => dim,
    DistinctObjects => forward,
    ExpandShape => expand,
    ExtractAlignedPointer => pointer,
    ExtractStridedMetadata => metadata,
    MemorySpaceCast => forward,
    Rank => rank,
    ReinterpretCast => reinterpret,
    Reshape => reshape,
    SubView => subview,
    Transpose => transpose,
}

/// Adds the step of an op that makes a view from its first operand, and checks it against the result's type.
fn view<'a>(c: &mut Compiler<'a, '_>, op: Op, make: impl Fn(&Machine, &MemRef) -> Step<Option<MemRef>> + 'a) -> Step {
    let (ir, source, ty) = (c.ir, c.operands(op)[0], c.ir.ty(c.ir.result(op)));
    c.define(op, move |m| {
        let Some(mut view) = m[source].memref().map_or(Ok(None), |source| make(m, source))? else {
            return Ok(Datum::POISON);
        };
        Ok(view.layout.conform(ir, ty)?.then_some(view).into())
    })
}

fn relayout<'a>(c: &mut Compiler<'a, '_>, op: Op, make: impl Fn(&Machine, &Layout) -> Option<Layout> + 'a) -> Step {
    view(c, op, move |m, source| Ok(make(m, &source.layout).map(|layout| source.with_layout(layout))))
}

fn forward(c: &mut Compiler, op: Op) -> Step {
    let (operands, results) = (c.operands(op), c.results(op));
    c.copy(&operands, &results);
    Ok(())
}

/// The offsets, the sizes and the strides of a subview or a reinterpretation.
fn slice(c: &mut Compiler, op: Op) -> [Indices; 3] {
    [0, 1, 2].map(|list| Indices::new(c, IndexList::of(c.ir, op, list + 1, list).iter()))
}

fn reinterpret(c: &mut Compiler, op: Op) -> Step {
    let [offset, sizes, strides] = slice(c, op);
    relayout(c, op, move |m, _| {
        Some(Layout { offset: offset.get(m)?[0], sizes: sizes.get(m)?, strides: strides.get(m)? })
    })
}

fn subview(c: &mut Compiler, op: Op) -> Step {
    let [offsets, sizes, strides] = slice(c, op);
    // Any dimensions of size one that leave the result's shape will do: they all reach the same elements.
    let mut wanted = c.ir.shape(c.ir.ty(c.ir.result(op))).unwrap_or_default().iter().peekable();
    let kept: Vec<_> = sizes.0.iter().map(|size| wanted.next_if(|&&extent| extent == size.ok()).is_some()).collect();
    relayout(c, op, move |m, source| {
        let (offsets, sizes, strides) = (offsets.get(m)?, sizes.get(m)?, strides.get(m)?);
        let mut layout = Layout { offset: source.offset, ..Layout::default() };
        for (dim, &stride) in source.strides.iter().enumerate() {
            // A view that reaches outside its source is poison.
            let last = sizes[dim].checked_sub(1)?.checked_mul(strides[dim])?.checked_add(offsets[dim])?;
            if sizes[dim] > 0 && ![offsets[dim], last].iter().all(|index| (0..source.sizes[dim]).contains(index)) {
                return None;
            }
            layout.offset = layout.offset.wrapping_add(offsets[dim].wrapping_mul(stride));
            if kept[dim] {
                layout.sizes.push(sizes[dim]);
                layout.strides.push(stride.wrapping_mul(strides[dim]));
            }
        }
        Some(layout)
    })
}

fn byte_view(c: &mut Compiler, op: Op) -> Step {
    let ByteView { shift, sizes, result, .. } = parts(c, op);
    let (ir, ty) = (c.ir, c.ir.ty(result));
    let (shift, sizes, cell) = (c.reg(shift), Indices::sizes(c, ty, &sizes), Cell::of(ir, ir.element(ty)));
    view(c, op, move |m, source| {
        Ok(m[shift].index().zip(sizes.get(m)).map(|(shift, sizes)| MemRef {
            buffer: Rc::clone(&source.buffer),
            cell,
            base: source.base.saturating_add(shift),
            layout: Layout::row_major(sizes),
        }))
    })
}

/// It reads memory, so it runs only where it is meant to, and a shape that does not fit is undefined at once.
fn reshape(c: &mut Compiler, op: Op) -> Step {
    let (shape, result) = (c.operands(op)[1], c.results(op)[0]);
    view(c, op, move |m, source| {
        let sizes: Option<Shape> = m.memref(shape)?.elements().map(|size| Ok(size?.index())).collect::<Step<_>>()?;
        let sizes = sizes.filter(|sizes| element_count(sizes) == element_count(&source.layout.sizes));
        Ok(sizes.map(|sizes| source.with_layout(Layout { offset: source.layout.offset, ..Layout::row_major(sizes) })))
    })?;
    c.emit(move |m| m[result].memref().map(drop).ok_or_else(|| Fault::undefined("the shape does not fit the source")))
}

fn groups(ir: &Body, op: Op) -> Vec<std::ops::Range<usize>> {
    Groups::of(ir, op).iter().collect()
}

fn expand(c: &mut Compiler, op: Op) -> Step {
    let ExpandShape { sizes, static_sizes, .. } = parts(c, op);
    let (groups, sizes) = (groups(c.ir, op), Indices::new(c, IndexList::new(c.ir, &sizes, static_sizes).iter()));
    relayout(c, op, move |m, source| {
        let mut layout = Layout { offset: source.offset, ..Layout::row_major(sizes.get(m)?) };
        for ((group, &size), &stride) in groups.iter().zip(&source.sizes).zip(&source.strides) {
            (element_count(&layout.sizes[group.clone()]) == Ok(size as usize)).then_some(())?;
            group.clone().rev().fold(stride, |stride, dim| {
                layout.strides[dim] = stride;
                stride.wrapping_mul(layout.sizes[dim])
            });
        }
        Some(layout)
    })
}

fn collapse(c: &mut Compiler, op: Op) -> Step {
    let groups = groups(c.ir, op);
    relayout(c, op, move |_, source| {
        let mut layout = Layout { offset: source.offset, ..Layout::default() };
        for group in &groups {
            let (mut size, mut stride) = (1i64, source.strides[group.end - 1]);
            for dim in group.clone().rev().filter(|&dim| source.sizes[dim] != 1) {
                stride = if size == 1 { source.strides[dim] } else { stride };
                (source.strides[dim] == stride.wrapping_mul(size) || source.sizes.contains(&0)).then_some(())?;
                size = size.checked_mul(source.sizes[dim])?;
            }
            layout.sizes.push(size);
            layout.strides.push(stride);
        }
        Some(layout)
    })
}

fn transpose(c: &mut Compiler, op: Op) -> Step {
    let (ir, map) = (c.ir, c.ir.as_map(parts::<Transpose>(c, op).permutation));
    let dim = |&result| if let AffineKind::Dim(dim) = ir[result] { Some(dim as usize) } else { None };
    let dims: Vec<_> = map.and_then(|map| map.results.iter().map(dim).collect()).ok_or_else(|| c.unsupported(op))?;
    relayout(c, op, move |_, source| {
        let [sizes, strides] = [&source.sizes, &source.strides].map(|list| dims.iter().map(|&dim| list[dim]).collect());
        Some(Layout { offset: source.offset, sizes, strides })
    })
}

fn dim(c: &mut Compiler, op: Op) -> Step {
    let Dim { source, index, .. } = parts(c, op);
    let (source, index) = (c.reg(source), c.reg(index));
    c.define(op, move |m| {
        let index = m.defined(index, "the index")?.to_i64().unwrap_or(-1);
        let Some(memref) = m[source].memref() else { return Ok(Datum::POISON) };
        let size = usize::try_from(index).ok().and_then(|index| memref.layout.sizes.get(index));
        size.map(|&size| size.into()).ok_or_else(|| Fault::undefined(format!("there is no dimension {index}")))
    })
}

fn rank(c: &mut Compiler, op: Op) -> Step {
    let source = c.operands(op)[0];
    c.define(op, move |m| Ok(m[source].memref().map(|memref| memref.layout.sizes.len() as i64).into()))
}

fn pointer(c: &mut Compiler, op: Op) -> Step {
    let source = c.operands(op)[0];
    c.define(op, move |m| Ok(m[source].memref().cloned().map(|at| m.address(&at.buffer).wrapping_add(at.base)).into()))
}

fn metadata(c: &mut Compiler, op: Op) -> Step {
    let (source, results) = (c.operands(op)[0], c.results(op));
    c.emit(move |m| {
        let Some(memref) = m[source].memref().cloned() else {
            results.iter().for_each(|&reg| m[reg] = Datum::POISON);
            return Ok(());
        };
        let Layout { offset, sizes, strides } = &memref.layout;
        m[results[0]] = memref.with_layout(Layout::default()).into();
        let numbers = std::iter::once(offset).chain(sizes).chain(strides);
        results[1..].iter().zip(numbers).for_each(|(&reg, &number)| m[reg] = number.into());
        Ok(())
    })
}
