//! Rules. They move constants to the right and together, and work at the narrowest width. A new op keeps a flag only
//! where the old ones imply it.

mod casts;
mod compare;
mod logic;
mod terms;

pub use casts::*;
pub use compare::*;
pub use logic::*;
use secateur_ir::{Body, NewOp, Op, Rewriter, Value};
pub use terms::*;

use super::{Flags, Integers, Kind, defined_by};

/// Describes an op with one operand in each group, whose result has the type of `like`.
fn build(ir: &Body, kind: Kind, operands: &[Value], like: Value) -> NewOp {
    operands.chunks(1).fold(NewOp::new(kind), NewOp::group).result(ir.ty(like))
}

/// Replaces `op` by one of this kind, with these operands and flags.
fn rebuild<D: Integers>(ir: &mut Rewriter, op: Op, kind: Kind, operands: &[Value], flags: Flags) -> Option<()> {
    let new = build(ir, kind, operands, ir.result(op));
    let new = if flags.is_empty() { new } else { D::with_flags(ir, new, flags) };
    ir.replace_with(op, new)
}

/// The `x` of a `value` that is `kind(x, -1)`.
#[inline]
fn with_all_ones(ir: &Body, value: Value, kind: Kind) -> Option<Value> {
    let (_, [x, constant]) = defined_by(ir, value, kind)?;
    ir.const_int(constant)?.is_all_ones().then_some(x)
}
