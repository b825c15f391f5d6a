//! Moving the elements of constants about.

use secateur_ir::{Attr, AttrKind, Body, Context, Folded, Int, Known, Op, Scalar, Type, View, folded};

use super::window::{self, Window};
use crate::numeric::float;
use crate::shaped;
use crate::vector::fields::numbers;
use crate::vector::{Extract, FromElements, Insert, Shuffle, dims};

type Constants<'a> = &'a [Option<Attr>];

/// The most elements of a constant that a fold makes from smaller ones, or copies to change a few.
const MAX_ELEMENTS: usize = 1024;

/// The constant of type `ty` that is everywhere what `constant` is everywhere.
fn splat_like(cx: &Context, constant: Option<Attr>, ty: Type) -> Option<Folded> {
    folded(cx.splat_attr(ty, cx.splat(constant?)?)?)
}

/// The element number `at` of a constant scalar or vector. Poison has none.
fn element(cx: &Context, constant: Attr, at: usize) -> Option<Scalar> {
    cx.splat(constant).or_else(|| Some(cx.elements(constant)?.get(at))).filter(|scalar| *scalar != Scalar::Poison)
}

/// The constant of type `ty` with these elements, if all are known.
fn collect(cx: &Context, ty: Type, elements: impl Iterator<Item = Option<Scalar>>) -> Option<Folded> {
    let mut elements: Vec<_> = elements.collect::<Option<_>>()?;
    cx.bit_width(cx.element(ty))?;
    folded(if cx.is_vector(ty) { cx.dense_attr(ty, elements) } else { cx.splat_attr(ty, elements.pop()?)? })
}

/// Whatever is made of the elements of a splat, or of poison, is one again.
pub fn fold_splat(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    splat_like(ir, constants[0], ir.ty(ir.result(op)))
}

/// The same, for an op that does nothing if it keeps the type.
pub fn fold_cast(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    shaped::fold_same_type(ir, op, constants).or_else(|| fold_splat(ir, op, constants))
}

/// A dense constant takes another shape as it is.
pub fn fold_shape_cast(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    fold_cast(ir, op, constants).or_else(|| {
        let AttrKind::Dense(_, bytes) = &ir[constants[0]?] else { return None };
        folded(ir.dense_bytes(ir.ty(ir.result(op)), bytes.to_vec()))
    })
}

/// A splat, cut into elements that are as wide or wider, is a splat of its bits repeated.
pub fn fold_bitcast(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    let (from, to) = shaped::source_and_result(ir, op);
    if from == to || constants[0] == Some(Attr::POISON) {
        return fold_cast(ir, op, constants);
    }
    let bits = float::bitcast(&ir.splat(constants[0]?)?, None)?.int()?.to_u64()?;
    let width = |ty| ir.bit_width(ir.element(ty)).filter(|&width| width <= 64 && ir.element(ty) != Type::INDEX);
    let (narrow, wide) = width(from).zip(width(to)).filter(|&(narrow, wide)| wide.checked_rem(narrow) == Some(0))?;
    let repeated = (0..wide).step_by(narrow as usize).fold(0, |all, shift| all | bits << shift);
    let scalar = float::bitcast(&Int::new(wide, repeated as i64).into(), ir.float_format(ir.element(to)))?;
    folded(ir.splat_attr(to, scalar)?)
}

/// Poison, if `op` extracts or inserts at the position that stands for it.
fn poison_position(ir: &Body, op: Op) -> Option<Folded> {
    let has_position = ir.is::<Extract>(op) || ir.is::<Insert>(op);
    (has_position && window::position(ir, op).extents().any(|index| index == Some(-1))).then(|| folded(Attr::POISON))?
}

/// A part of a constant is constant.
pub fn fold_extract(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    poison_position(ir, op).or_else(|| fold_cast(ir, op, constants)).or_else(|| {
        let (source, window, whole) = (constants[0]?, Window::of(ir, op)?, dims::of(ir, ir.operands(op)[0]));
        collect(ir, ir.ty(ir.result(op)), window.elements(&whole)?.map(|at| element(ir, source, at)))
    })
}

/// An insert that replaces everything gives its value, and a constant with a constant part is constant.
pub fn fold_insert(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    poison_position(ir, op).or_else(|| shaped::fold_same_type(ir, op, constants)).or_else(|| {
        let (value, dest, ty) = (constants[0]?, constants[1]?, ir.ty(ir.result(op)));
        if ir.splat(value).is_some_and(|value| Some(value) == ir.splat(dest)) {
            return folded(dest);
        }
        let (window, whole) = (Window::of(ir, op)?, dims::of_type(ir, ty));
        let count = ir.element_count(ty).filter(|&count| count <= MAX_ELEMENTS)?;
        let mut elements: Vec<_> = (0..count).map(|at| element(ir, dest, at)).collect();
        window.elements(&whole)?.enumerate().for_each(|(from, to)| elements[to] = element(ir, value, from));
        collect(ir, ty, elements.into_iter())
    })
}

/// Constant elements make a constant, which cannot be poison in part.
pub fn fold_from_elements(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    if constants.iter().all(|&constant| constant == Some(Attr::POISON)) {
        return folded(Attr::POISON);
    }
    collect(ir, ir.ty(ir.result(op)), constants.iter().map(|&constant| element(ir, constant?, 0)))
}

/// The elements of a constant are constants, and those of a `from_elements` are its operands.
pub fn fold_to_elements(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    let source = ir.operands(op)[0];
    if let Some(FromElements { elements, .. }) = ir.def(source) {
        return Some(elements.iter().map(|&element| element.into()).collect());
    }
    let (constant, ty) = (constants[0]?, ir.element(ir.ty(source)));
    let scalar = |at| ir.splat_attr(ty, ir.splat(constant).or_else(|| element(ir, constant, at))?).map(Known::Const);
    (0..ir.results(op).len()).map(scalar).collect()
}

/// A shuffle that picks one operand in order is that operand, and one of constants is constant.
pub fn fold_shuffle(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    let Shuffle { lhs, rhs, result, picks, .. } = View::read(ir, op);
    let (picks, ty, rows) = (numbers(ir, picks), ir.ty(result), dims::rows(ir, lhs));
    let counts_from = |first| picks.iter().zip(0..).all(|(&pick, at)| pick.checked_sub(at) == Some(first));
    let is_whole = |&(source, first): &(_, i64)| ir.ty(source) == ty && counts_from(first);
    if let Some((source, _)) = [(lhs, 0), (rhs, rows)].into_iter().find(is_whole) {
        return folded(source);
    }
    let (left, right) = (constants[0]?, constants[1]?);
    let Some(first) = [left, right].into_iter().find(|&constant| constant != Attr::POISON) else {
        return folded(Attr::POISON);
    };
    let width = ir.element_count(ty).filter(|&count| count <= MAX_ELEMENTS)? / picks.len();
    let all = picks.iter().flat_map(|&pick| {
        let (source, row) = match pick {
            -1 => (Attr::POISON, 0),
            _ if pick < rows => (left, pick as usize),
            _ => (right, (pick - rows) as usize),
        };
        (0..width).map(move |column| (source, row.wrapping_mul(width).wrapping_add(column)))
    });
    // Any element can stand in for poison.
    collect(
        ir,
        ty,
        all.map(|(source, at)| if source == Attr::POISON { element(ir, first, 0) } else { element(ir, source, at) }),
    )
}
