//! Integer and float arithmetic, with its folds and rules, for every dialect that has some.
//!
//! | Part | What it holds |
//! |---|---|
//! | [`int`], [`float`], [`math`] | The meaning of each op on one element, as a plain function |
//! | [`elementwise!`] | Makes such a function an op's [`Elementwise`](secateur_ir::interface::Elementwise) |
//! | [`fold`], [`rule`] | Simplifications, generic over a dialect |
//! | [`Integers`], [`Numbers`] | How a dialect names its ops, and stores their flags |
//!
//! A dialect implements the traits on a unit type, and then declares an op like this:
//!
//! ```text
//! Add "toy.add" {
//!     implements: &[&elementwise!(Toy, int::add)],
//!     fold: fold::add::<Toy>,
//!     rules: rules![rule::merge_constant_terms::<Toy>],
//! }
//! ```
//!
//! Operands come in the usual order: left then right, and a select's condition first.

mod call;
mod flags;
pub mod fold;
pub mod rule;
mod scalar;
mod speculation;

pub use call::{Width, call};
pub use flags::{Flags, Predicate};
pub use scalar::{float, int, math};
use secateur_ir::{Attr, Body, Context, Folded, NewOp, Op, OpDecl, Rounding, Value};
pub use speculation::{SIGNED_DIVISION, UNSIGNED_DIVISION, divisor_passes};

pub use crate::elementwise;

/// A kind of op.
pub type Kind = &'static OpDecl;

/// A dialect with integer arithmetic.
#[allow(missing_docs)]
pub trait Integers {
    const ADD: Kind;
    const SUB: Kind;
    const MUL: Kind;
    const XOR: Kind;
    const COMPARE: Kind;

    /// The flags of any of its arithmetic ops.
    fn flags(ir: &Body, op: Op) -> Flags;

    /// Gives a new op these flags, which came from ops of its sort.
    fn with_flags(cx: &Context, new: NewOp, flags: Flags) -> NewOp;

    /// What a comparison of integers or floats asks.
    fn predicate(ir: &Body, op: Op) -> Predicate;

    /// Describes a comparison of integers.
    fn compare(ir: &Body, predicate: Predicate, lhs: Value, rhs: Value) -> NewOp;

    /// The rounding mode that a conversion names, if it names one.
    fn rounding(_: &Body, _: Op) -> Option<Rounding> {
        None
    }

    /// The fold of an op by its arithmetic alone.
    #[inline]
    fn evaluate(ir: &Body, op: Op, constants: &[Option<Attr>]) -> Option<Folded> {
        fold::constants(ir, op, constants)
    }
}

/// A dialect that also has floats and conversions.
#[allow(missing_docs)]
pub trait Numbers: Integers {
    const SHIFT_RIGHT_SIGNED: Kind;
    const SHIFT_RIGHT_UNSIGNED: Kind;
    const EXTEND_SIGNED: Kind;
    const EXTEND_UNSIGNED: Kind;
    const SIGNED_TO_FLOAT: Kind;
    const UNSIGNED_TO_FLOAT: Kind;
    const EXTEND_FLOAT: Kind;
    const TRUNCATE_FLOAT: Kind;
    const NEGATE_FLOAT: Kind;
}

/// The operands of an op that has `N`.
#[inline]
fn operands<const N: usize>(ir: &Body, op: Op) -> [Value; N] {
    ir.operand_array(op).expect("the op is declared with that many operands")
}

/// The op that defines `value`, and its operands, if it is of this kind.
#[inline]
pub(crate) fn defined_by<const N: usize>(ir: &Body, value: Value, kind: Kind) -> Option<(Op, [Value; N])> {
    let op = ir.definer(value).filter(|&op| ir.decl(op) == kind)?;
    Some((op, ir.operand_array(op)?))
}

/// The input of the extension of integers that defines `value`, and which kind that is.
#[inline]
fn extended<D: Numbers>(ir: &Body, value: Value) -> Option<(Kind, Value)> {
    let op = ir.definer(value).filter(|&op| ir.decl(op) == D::EXTEND_SIGNED || ir.decl(op) == D::EXTEND_UNSIGNED)?;
    Some((ir.decl(op), ir.operands(op)[0]))
}

/// The operand of a pair that is not `value`, if one is.
#[inline]
fn other_than([a, b]: [Value; 2], value: Value) -> Option<Value> {
    if b == value { Some(a) } else { (a == value).then_some(b) }
}

/// The width of `value`, or of its elements.
pub(crate) fn width(ir: &Body, value: Value) -> Option<u32> {
    ir.bit_width(ir.element(ir.ty(value)))
}

/// The float format of `value`, or of its elements.
fn format(ir: &Body, value: Value) -> Option<secateur_ir::FloatFormat> {
    ir.float_format(ir.element(ir.ty(value)))
}

/// `value` as a constant of the type of `like`, if that can be written.
pub(crate) fn int_like(ir: &Body, like: Value, value: i64) -> Option<Attr> {
    ir.splat_attr(ir.ty(like), secateur_ir::Int::new(width(ir, like)?, value))
}
