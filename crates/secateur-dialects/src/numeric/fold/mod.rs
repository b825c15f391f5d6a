//! Folds. Each first tries the op's arithmetic, then its identities.

mod casts;
mod compare;
mod evaluate;
mod floats;
mod integers;

pub use casts::*;
pub use compare::*;
pub use evaluate::*;
pub use floats::*;
pub use integers::*;
use secateur_ir::{Attr, Body, Folded, Known, Op, Scalar, Traits, Value, folded};

use super::{Integers, operands};

/// For each operand, the constant that it is.
pub type Constants<'a> = &'a [Option<Attr>];

/// Folds a binary op by its arithmetic, or else by what `identity` says of a value and the number to its right.
#[inline]
fn with_constant<D: Integers>(
    ir: &Body,
    op: Op,
    constants: Constants,
    identity: impl FnOnce(Value, Scalar, Attr) -> Option<Known>,
) -> Option<Folded> {
    if let [None, None] = constants {
        return None;
    }
    D::evaluate(ir, op, constants).or_else(|| {
        let (value, constant) = value_and_constant(ir, op, constants)?;
        folded(identity(value, ir.splat(constant)?, constant)?)
    })
}

/// The operands of a binary op, if the constant is on the right or might as well be.
#[inline]
pub(crate) fn value_and_constant(ir: &Body, op: Op, constants: Constants) -> Option<(Value, Attr)> {
    let [lhs, rhs] = operands(ir, op);
    match *constants {
        [_, Some(constant)] => Some((lhs, constant)),
        [Some(constant), _] if ir.has(op, Traits::COMMUTATIVE) => Some((rhs, constant)),
        _ => None,
    }
}

/// `op(x, x) = x`
#[inline]
fn idempotent(ir: &Body, op: Op) -> Option<Folded> {
    let [lhs, rhs] = operands(ir, op);
    if lhs == rhs { folded(lhs) } else { None }
}
