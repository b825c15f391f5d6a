//! Checking the ops that move elements about, and working out their types.

use secateur_ir::{Attr, Body, Context, NewOp, Op, Result, Type, Types, Value, View, bail, ensure};

use super::check_type;
use crate::shaped::{self, IndexList, shape};
use crate::vector::dims::{self, Dim};
use crate::vector::fields::numbers;
use crate::vector::{Extract, ExtractSlice, Insert, InsertSlice, Shuffle, ToElements, Transpose};

pub fn broadcast(ir: &Body, op: Op) -> Result {
    let (from, to) = shaped::source_and_result(ir, op);
    let stretches = ir.is_vector(from) && dims::broadcasts(&dims::of_type(ir, from), &dims::of_type(ir, to));
    ensure!(stretches || from == ir.element(to), "cannot broadcast '{}' to '{}'", ir.show(from), ir.show(to));
    shape::check_elements(ir, from, to)
}

pub fn shape_cast(ir: &Body, op: Op) -> Result {
    let (from, to) = shaped::source_and_result(ir, op);
    let [old, new] = [from, to].map(|ty| {
        let dims = dims::of_type(ir, ty);
        dims::count(&dims).map(|count| (count, dims.iter().filter(|dim| dim.scalable).count()))
    });
    ensure!(old.is_some() && old == new, "cannot change the number of elements, or of scalable dimensions");
    shape::check_elements(ir, from, to)
}

pub fn bitcast(ir: &Body, op: Op) -> Result {
    let (from, to) = shaped::source_and_result(ir, op);
    let [old, new] = [from, to].map(|ty| {
        let mut dims = dims::of_type(ir, ty);
        let (rank, row) = (dims.len(), dims.pop().unwrap_or(Dim::UNIT));
        Some((rank, dims, row.size.checked_mul(ir.bit_width(ir.element(ty))?.into())?, row.scalable))
    });
    ensure!(old.is_some() && old == new, "needs the same rows of bits in '{}' and '{}'", ir.show(from), ir.show(to));
    Ok(())
}

pub fn transpose(ir: &Body, op: Op) -> Result {
    let Transpose { source, result, permutation, .. } = View::read(ir, op);
    let (from, order) = (dims::of(ir, source), numbers(ir, permutation));
    let is_permutation = order.len() == from.len() && dims::are_distinct(order.iter().copied(), from.len());
    ensure!(is_permutation, "needs a permutation of its {} dimensions", from.len());
    check_type(ir, "a result", result, dims::vector(ir, &dims::permuted(&from, &order), ir.element(ir.ty(source))))
}

/// Checks a position in `whole`, and gives the type of what is there.
fn type_at(ir: &Body, whole: Value, position: IndexList) -> Result<Type> {
    let dims = dims::of(ir, whole);
    ensure!(position.len() <= dims.len(), "has {} indices for '{}'", position.len(), ir.show(ir.ty(whole)));
    position.verify("indices", position.len())?;
    for (index, dim) in position.extents().zip(&dims).filter_map(|(index, dim)| Some((index?, dim))) {
        ensure!((-1..dim.size).contains(&index), "has the index {index} for a dimension of size {}", dim.size);
    }
    Ok(dims::vector_or_scalar(ir, &dims[position.len()..], ir.element(ir.ty(whole))))
}

pub fn extract(ir: &Body, op: Op) -> Result {
    let Extract { source, indices, position, result, .. } = View::read(ir, op);
    let part = type_at(ir, source, IndexList::new(ir, &indices, position))?;
    // MLIR lets a single element come out as a vector of one, and the other way round.
    let wraps = |vector, scalar| dims::of_type(ir, vector)[..] == [Dim::UNIT] && ir.element(vector) == scalar;
    let found = ir.ty(result);
    if wraps(found, part) || wraps(part, found) { Ok(()) } else { check_type(ir, "a result", result, part) }
}

pub fn insert(ir: &Body, op: Op) -> Result {
    let Insert { value, dest, indices, position, .. } = View::read(ir, op);
    check_type(ir, "a value", value, type_at(ir, dest, IndexList::new(ir, &indices, position))?)
}

/// Checks that a window of the sizes `part` lies in `whole` at `offsets`.
fn check_window(whole: &[Dim], offsets: &[i64], part: impl Iterator<Item = Dim>, strides: &[i64]) -> Result {
    ensure!(strides.iter().all(|&stride| stride == 1), "needs strides of 1");
    for (at, ((whole, &offset), part)) in whole.iter().zip(offsets).zip(part).enumerate() {
        let fits = part.size > 0 && offset >= 0 && offset <= whole.size - part.size;
        ensure!(fits, "has a window that runs out of dimension {at}");
        ensure!(!part.scalable || part == *whole, "needs the whole of the scalable dimension {at}");
    }
    Ok(())
}

pub fn extract_slice(ir: &Body, op: Op) -> Result {
    let ExtractSlice { source, result, offsets, sizes, strides, .. } = View::read(ir, op);
    let (whole, [offsets, sizes, strides]) = (dims::of(ir, source), [offsets, sizes, strides].map(|a| numbers(ir, a)));
    let agree = offsets.len() <= whole.len() && sizes.len() == offsets.len() && strides.len() == offsets.len();
    ensure!(agree, "needs as many offsets, sizes and strides, and at most {}", whole.len());
    let mut part = whole.clone();
    part.iter_mut().zip(sizes).for_each(|(dim, size)| dim.size = size);
    check_window(&whole, &offsets, part.iter().copied(), &strides)?;
    check_type(ir, "a result", result, dims::vector(ir, &part, ir.element(ir.ty(source))))
}

pub fn insert_slice(ir: &Body, op: Op) -> Result {
    let InsertSlice { value, dest, offsets, strides, .. } = View::read(ir, op);
    let (whole, part) = (dims::of(ir, dest), dims::of(ir, value));
    let (offsets, strides) = (numbers(ir, offsets), numbers(ir, strides));
    let Some(lead) = whole.len().checked_sub(part.len()) else { bail!("cannot insert a vector of a higher rank") };
    let agree = offsets.len() == whole.len() && strides.len() == part.len();
    ensure!(agree, "needs {} offsets and {} strides", whole.len(), part.len());
    ensure!(
        part.iter().zip(&whole[lead..]).all(|(a, b)| a.scalable == b.scalable),
        "needs the same scalable dimensions"
    );
    check_window(&whole, &offsets, std::iter::repeat_n(Dim::UNIT, lead).chain(part), &strides)?;
    shape::check_elements(ir, ir.ty(value), ir.ty(dest))
}

pub fn scalable_part(ir: &Body, op: Op, part: Value, whole: Value) -> Result {
    let (size, position) = (dims::of(ir, part)[0].size, ir.slot(op, 0).and_then(|position| ir.as_i64(position)));
    ensure!(position.and_then(|at| at.checked_rem(size)) == Some(0), "needs a position that is a multiple of {size}");
    shape::check_elements(ir, ir.ty(part), ir.ty(whole))
}

/// Checks that `elements` can be all the elements of `vector`.
pub fn elements(ir: &Body, elements: &[Value], vector: Value) -> Result {
    let ty = ir.ty(vector);
    ensure!(ir.element_count(ty) == Some(elements.len()), "has {} elements for '{}'", elements.len(), ir.show(ty));
    elements.iter().try_for_each(|&element| check_type(ir, "elements", element, ir.element(ty)))
}

pub fn element_types(ir: &Body, new: &NewOp) -> Option<Types> {
    let ty = ir.ty(new.operands[0]);
    Some(Types::from_elem(ir.element(ty), ir.element_count(ty).filter(|&count| count <= ToElements::MAX_RESULTS)?))
}

/// The type of the rows `picks` of vectors like `source`.
pub fn shuffled(ir: &Body, source: Value, picks: Attr) -> Option<Type> {
    let rows = Dim::fixed(ir.as_i64s(picks)?.len().max(1) as i64);
    let dims: dims::Dims = std::iter::once(rows).chain(dims::of(ir, source).into_iter().skip(1)).collect();
    Some(dims::vector(ir, &dims, ir.element(ir.ty(source))))
}

pub fn shuffle(ir: &Body, op: Op) -> Result {
    let Shuffle { lhs, rhs, result, picks, .. } = View::read(ir, op);
    let (left, right, listed) = (dims::of(ir, lhs), dims::of(ir, rhs), numbers(ir, picks));
    ensure!(left.get(1..) == right.get(1..), "needs operands that differ only in their first dimension");
    let rows = dims::rows(ir, lhs).saturating_add(dims::rows(ir, rhs));
    let is_in_range = !listed.is_empty() && listed.iter().all(|pick| (-1..rows).contains(pick));
    let Some(ty) = shuffled(ir, lhs, picks).filter(|_| is_in_range) else { bail!("must pick among {rows} rows") };
    shape::check_elements(ir, ir.ty(lhs), ir.ty(rhs)).and_then(|()| check_type(ir, "a result", result, ty))
}

fn with_row(cx: &Context, ty: Type, resize: fn(i64) -> Option<i64>) -> Option<Type> {
    let mut dims = dims::of_type(cx, ty);
    let row = dims.pop().unwrap_or(Dim::UNIT);
    dims.push(Dim { size: resize(row.size)?, ..row });
    Some(dims::vector(cx, &dims, cx.element(ty)))
}

pub fn doubled(cx: &Context, ty: Type) -> Option<Type> {
    with_row(cx, ty, |size| size.checked_mul(2))
}

pub fn halved(cx: &Context, ty: Type) -> Option<Type> {
    with_row(cx, ty, |size| (size % 2 == 0).then_some(size / 2))
}
