//! Following single elements into and out of tensors.

use secateur_ir::{
    Attr, AttrKind, Body, Context, Effects, Folded, List, Op, Place, Rewriter, Scalar, Type, TypeKind, Values, View,
    folded,
};

use super::{Extract, FromElements, Generate, Insert, Splat};
use crate::arith::IndexCast;
use crate::shaped::{self, shape};

/// The element at the row-major position `at` of a dense constant. A complex number is an array of its two parts.
fn element(cx: &Context, dense: Attr, at: usize) -> Option<Attr> {
    let (scalars, ty) = (cx.elements(dense)?, cx.element(cx.attr_type(dense)?));
    let TypeKind::Complex(part) = cx[ty] else {
        return cx.shaped(ty).is_none().then(|| cx.splat_attr(ty, scalars.get(at)))?;
    };
    Some(cx.array_attr([cx.splat_attr(part, scalars.get(2 * at))?, cx.splat_attr(part, scalars.get(2 * at + 1))?]))
}

/// The one element of a constant that has it everywhere.
fn splat_element(cx: &Context, constant: Attr) -> Option<Attr> {
    cx.elements(constant)?.is_splat().then(|| element(cx, constant, 0))?
}

/// The constant of type `ty` that has `elements`: all, or one for all.
fn dense(cx: &Context, ty: Type, elements: &[Option<Attr>]) -> Option<Attr> {
    let mut scalars = Vec::new();
    for element in elements {
        for &part in cx.as_array((*element)?).unwrap_or(element.as_slice()) {
            scalars.push(cx.splat(part).filter(|scalar| !matches!(scalar, Scalar::Poison))?);
        }
    }
    cx.dense_element_size(ty)?;
    scalars.truncate(if cx.element_count(ty)? == 0 { 0 } else { usize::MAX });
    Some(cx.dense_attr(ty, scalars))
}

/// Constant elements make a constant.
pub(super) fn fold_elements(ir: &Body, op: Op, constants: &[Option<Attr>]) -> Option<Folded> {
    folded(dense(ir, ir.ty(ir.result(op)), constants)?)
}

/// Whatever is picked from a constant with one element everywhere is such a constant.
pub(super) fn fold_of_splat(ir: &Body, op: Op, constants: &[Option<Attr>]) -> Option<Folded> {
    fold_elements(ir, op, &[splat_element(ir, constants[0]?)])
}

/// The element of a sparse constant at `position`.
fn sparse_element(cx: &Context, sparse: Attr, position: &[i64]) -> Option<Attr> {
    let AttrKind::Sparse(ty, indices, values) = cx[sparse] else { return None };
    let (count, listed, rank) =
        (cx.shape(cx.attr_type(indices)?)?.first()?.as_ref()?, cx.elements(indices)?, position.len());
    let index = |at| listed.get(at).int()?.to_i64();
    let is_wanted = |&entry: &usize| (0..rank).all(|dim| index(entry * rank + dim) == Some(position[dim]));
    match (0..if listed.is_splat() { 1 } else { *count as usize }).find(is_wanted) {
        Some(entry) => element(cx, values, entry),
        None => element(cx, cx.dense_bytes(ty, vec![0; cx.dense_element_size(ty)?]), 0),
    }
}

/// `extract(t, i)` is the element that a constant, a `splat`, an `insert` or a `from_elements` put there.
pub(super) fn fold_extract(ir: &Body, op: Op, constants: &[Option<Attr>]) -> Option<Folded> {
    let (&tensor, indices) = ir.operands(op).split_first()?;
    let is_same = |(dim, other): (usize, _)| {
        other == indices[dim] || ir.constant(other).is_some_and(|it| constants[1 + dim] == Some(it))
    };
    let inserted =
        ir.def::<Insert>(tensor).filter(|it| it.indices.iter().copied().enumerate().all(is_same)).map(|it| it.value);
    if let Some(value) = inserted.or_else(|| shaped::source_of(ir, tensor, Splat::DECL)) {
        return folded(value);
    }
    if let Some(element) = constants[0].and_then(|constant| splat_element(ir, constant)) {
        return folded(element);
    }
    let position: List<_> = constants[1..].iter().map(|&index| ir.as_i64(index?)).collect::<Option<_>>()?;
    let at = position.iter().zip(shape::of(ir, tensor)).try_fold(0i64, |at, (index, &size)| {
        (0..size?).contains(index).then(|| at.checked_mul(size?)?.checked_add(*index))?
    })? as usize;
    match constants[0] {
        Some(constant) => folded(element(ir, constant, at).or_else(|| sparse_element(ir, constant, &position))?),
        None => folded(ir.operands(ir.definer(tensor).filter(|&op| ir.is::<FromElements>(op))?)[at]),
    }
}

/// Inserting the element that a constant has everywhere changes nothing.
pub(super) fn fold_insert(ir: &Body, op: Op, constants: &[Option<Attr>]) -> Option<Folded> {
    (constants[0]? == splat_element(ir, constants[1]?)?).then(|| folded(ir.operands(op)[1]))?
}

/// `extract(generate { f(i) }, j)` is `f(j)`, if `f` does not touch memory.
pub(super) fn extract_of_generate(rw: &mut Rewriter, op: Op) -> Option<()> {
    let Generate { op: generate, body, result, .. } = rw.def(rw.operands(op)[0])?;
    (rw.only_use(result).is_some() && !rw.may(generate, Effects::ANY)).then_some(())?;
    let (block, indices) = (rw.entry(body)?, Values::from_slice(&rw.operands(op)[1..]));
    let exit = rw.last_op(block)?;
    rw.inline_block(block, Place::Before(op), &indices);
    let element = rw.operands(exit)[0];
    rw.erase(exit);
    rw.replace(op, &[element]);
    rw.erase(generate);
    Some(())
}

/// `extract(index_cast(t), i)` is `index_cast(extract(t, i))`.
pub(super) fn extract_of_index_cast(rw: &mut Rewriter, op: Op) -> Option<()> {
    let source = shaped::source_of(rw, rw.operands(op)[0], IndexCast::DECL)?;
    rw.rank(rw.ty(source))?;
    let element = rw.value(Extract::new(source, &rw.operands(op)[1..]));
    rw.replace_with(op, IndexCast::new(element).result(rw.ty(rw.result(op))))
}
