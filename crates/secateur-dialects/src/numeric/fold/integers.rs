//! The identities of integer arithmetic.

use secateur_ir::Sign::{self, Signed, Unsigned};
use secateur_ir::{Body, Folded, Int, Known, Op, Value, folded};

use super::{Constants, idempotent, with_constant};
use crate::numeric::{Flags, Integers, defined_by, int_like, operands, other_than};

/// Folds constants, drops one that is `neutral`, and gives way to one that is `absorbing`.
#[inline]
fn identities<D: Integers>(
    ir: &Body,
    op: Op,
    constants: Constants,
    neutral: impl FnOnce(&Int) -> bool,
    absorbing: impl FnOnce(&Int) -> bool,
) -> Option<Folded> {
    with_constant::<D>(ir, op, constants, |value, number, constant| {
        let int = number.int()?;
        if neutral(int) { Some(value.into()) } else { absorbing(int).then_some(Known::Const(constant)) }
    })
}

/// What `identity` says of the two operands, in either order.
#[inline]
fn either_way(ir: &Body, op: Op, identity: impl Fn(Value, Value) -> Option<Value>) -> Option<Folded> {
    let [lhs, rhs] = operands(ir, op);
    folded(identity(lhs, rhs).or_else(|| identity(rhs, lhs))?)
}

/// `op(x, x) = 0`
#[inline]
fn cancels(ir: &Body, op: Op) -> Option<Folded> {
    let [lhs, rhs] = operands(ir, op);
    if lhs == rhs { folded(int_like(ir, lhs, 0)?) } else { None }
}

/// `op(op(x, y), x) = op(x, y)`
#[inline]
fn repeats(ir: &Body, op: Op) -> Option<Folded> {
    either_way(ir, op, |inner, x| other_than(defined_by(ir, inner, ir.decl(op))?.1, x).map(|_| inner))
}

/// `x + 0 = x`, `(x - y) + y = x`
pub fn add<D: Integers>(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    identities::<D>(ir, op, constants, Int::is_zero, |_| false).or_else(|| {
        either_way(ir, op, |difference, term| {
            let (_, [x, y]) = defined_by(ir, difference, D::SUB)?;
            (y == term).then_some(x)
        })
    })
}

/// `x - 0 = x`, `x - x = 0`, `(x + y) - y = x`, `x - (x - y) = y`
pub fn sub<D: Integers>(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    let [lhs, rhs] = operands(ir, op);
    identities::<D>(ir, op, constants, Int::is_zero, |_| false)
        .or_else(|| cancels(ir, op))
        .or_else(|| folded(other_than(defined_by(ir, lhs, D::ADD)?.1, rhs)?))
        .or_else(|| defined_by(ir, rhs, D::SUB).and_then(|(_, [x, y])| if x == lhs { folded(y) } else { None }))
}

/// `x * 1 = x`, `x * 0 = 0`
pub fn mul<D: Integers>(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    identities::<D>(ir, op, constants, Int::is_one, Int::is_zero)
}

/// `x / 1 = x`, and `(x * y) / y = x` if the product does not wrap.
fn div<D: Integers>(ir: &Body, op: Op, constants: Constants, sign: Sign) -> Option<Folded> {
    identities::<D>(ir, op, constants, Int::is_one, |_| false).or_else(|| {
        let [dividend, divisor] = operands(ir, op);
        let (product, factors) = defined_by(ir, dividend, D::MUL)?;
        folded(other_than(factors, divisor).filter(|_| D::flags(ir, product).contains(Flags::no_wrap(sign)))?)
    })
}

/// The fold of a signed division, however it rounds.
pub fn div_signed<D: Integers>(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    div::<D>(ir, op, constants, Signed)
}

/// The fold of an unsigned division, however it rounds.
pub fn div_unsigned<D: Integers>(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    div::<D>(ir, op, constants, Unsigned)
}

/// `x % 1 = 0`
pub fn rem<D: Integers>(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    with_constant::<D>(ir, op, constants, |value, number, _| {
        number.int().filter(|int| int.is_one())?;
        int_like(ir, value, 0).map(Known::Const)
    })
}

/// A shift by zero changes nothing.
pub fn shift<D: Integers>(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    identities::<D>(ir, op, constants, Int::is_zero, |_| false)
}

/// The fold of an op that picks, bit by bit or as a whole, the operand nearer to one end of a range.
#[inline]
fn lattice<D: Integers>(ir: &Body, op: Op, constants: Constants, sign: Sign, upward: bool) -> Option<Folded> {
    let is_limit = |int: &Int, greatest: bool| {
        let limits = Int::limits(int.width(), sign);
        *int == if greatest { limits.1 } else { limits.0 }
    };
    identities::<D>(ir, op, constants, |int| is_limit(int, !upward), |int| is_limit(int, upward))
        .or_else(|| idempotent(ir, op))
        .or_else(|| repeats(ir, op))
}

macro_rules! lattices {
    ($($(#[$doc:meta])* $name:ident: $sign:ident $upward:literal;)*) => {$(
        $(#[$doc])*
        pub fn $name<D: Integers>(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
            lattice::<D>(ir, op, constants, $sign, $upward)
        }
    )*};
}

lattices! {
    /// `x & -1 = x`, `x & 0 = 0`, `x & x = x`, `(x & y) & x = x & y`
    and: Unsigned false;
    /// `x | 0 = x`, `x | -1 = -1`, `x | x = x`, `(x | y) | x = x | y`
    or: Unsigned true;
    /// As [`or`], between the signed limits.
    max_signed: Signed true;
    /// As [`or`].
    max_unsigned: Unsigned true;
    /// As [`and`], between the signed limits.
    min_signed: Signed false;
    /// As [`and`].
    min_unsigned: Unsigned false;
}

/// `x ^ 0 = x`, `x ^ x = 0`, `(x ^ y) ^ y = x`
pub fn xor<D: Integers>(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    identities::<D>(ir, op, constants, Int::is_zero, |_| false)
        .or_else(|| cancels(ir, op))
        .or_else(|| either_way(ir, op, |inner, y| other_than(defined_by(ir, inner, D::XOR)?.1, y)))
}
