//! Dropping inserts that change nothing, or that others overwrite.

use secateur_ir::{Op, Rewriter, Value, Values};

use super::window::{self, Window};
use super::{repeated_scalar, replace_by_broadcast};
use crate::vector::{FromElements, Insert, ToElements, dims};

/// The most elements of a vector that is rebuilt from its scalars.
const MAX_ELEMENTS: usize = 256;

/// Inserting what is there already changes nothing: a part of the same splat, or what was extracted from there.
pub fn insert_of_same(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (value, dest) = (rw.operands(op)[0], rw.operands(op)[1]);
    let is_repeated = repeated_scalar(rw, dest).is_some_and(|x| x == repeated_scalar(rw, value).unwrap_or(value));
    let extract = rw.definer(value).filter(|&extract| rw.operands(extract) == [dest]);
    let is_put_back =
        extract.and_then(|extract| Window::of(rw, extract)).is_some_and(|at| Some(at) == Window::of(rw, op));
    (is_repeated || is_put_back).then(|| rw.replace(op, &[dest]))?
}

/// An insert that replaces all elements by a vector is a broadcast of that.
pub fn insert_as_broadcast(rw: &mut Rewriter, op: Op) -> Option<()> {
    let Insert { value, dest, .. } = rw.view(op).filter(|insert: &Insert| rw.is_vector(rw.ty(insert.value)))?;
    (Window::of(rw, op)?.dims == dims::of(rw, dest)).then(|| replace_by_broadcast(rw, op, value))?
}

/// `insert(y, insert(x, v, p), p)` is `insert(y, v, p)`.
pub fn skip_overwritten_insert(rw: &mut Rewriter, op: Op) -> Option<()> {
    let Insert { op: earlier, dest, .. } = rw.def(rw.operands(op)[1])?;
    (window::position(rw, op) == window::position(rw, earlier)).then(|| rw.set_operand(op, 1, dest))
}

/// A chain of inserts that replaces every element is a `from_elements`.
pub fn inserts_as_elements(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (result, ty) = (rw.result(op), rw.ty(rw.result(op)));
    let goes_on = rw.only_use(result).is_some_and(|next| rw.is::<Insert>(rw.user_op(next)) && rw.use_index(next) == 1);
    let count = rw.element_count(ty).filter(|&count| count <= MAX_ELEMENTS && !goes_on)?;
    let earlier = |&op: &Op| {
        let dest = rw.operands(op)[1];
        rw.definer(dest).filter(|&earlier| rw.is::<Insert>(earlier) && rw.only_use(dest).is_some())
    };
    let (whole, mut is_set, mut missing, mut pieces) = (dims::of(rw, result), [false; MAX_ELEMENTS], count, Vec::new());
    for insert in std::iter::successors(Some(op), earlier).take(2 * MAX_ELEMENTS) {
        let window = Window::of(rw, insert)?;
        let fresh = window.elements(&whole)?.filter(|&at| !std::mem::replace(&mut is_set[at], true)).count();
        pieces.extend((fresh > 0).then(|| (rw.operands(insert)[0], window.element(&whole, 0) as usize)));
        missing -= fresh;
        if missing == 0 {
            break;
        }
    }
    (missing == 0).then_some(())?;
    let mut elements = Values::from_elem(result, count);
    for (piece, start) in pieces.into_iter().rev() {
        let scalars = scalars_of(rw, piece);
        elements[start..][..scalars.len()].copy_from_slice(&scalars);
    }
    rw.replace_with(op, FromElements::new(&elements).result(ty))
}

/// The elements of a vector, or a scalar itself.
pub(super) fn scalars_of(rw: &mut Rewriter, value: Value) -> Values {
    if !rw.is_vector(rw.ty(value)) {
        return Values::from_elem(value, 1);
    }
    let split = rw.create(ToElements::new(value));
    rw.results(split).into()
}
