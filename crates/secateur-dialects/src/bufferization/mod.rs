//! The `bufferization` dialect: the ops that stand between tensors and buffers.

pub(crate) mod boundary;
mod ops;
mod ownership;
mod verify;

pub use ops::*;
use secateur_ir::{Body, Dialect, Effects, Op};

/// The `bufferization` dialect.
pub static DIALECT: Dialect =
    Dialect { name: "bufferization", ops: &[OPS], verify_attr: Some(verify::attribute), ..Dialect::EMPTY };

/// The ops after `op` in its block that may change memory, and `until`, among those that a rule may look at.
fn writers_after(ir: &Body, op: Op, until: Option<Op>) -> impl Iterator<Item = Op> {
    let may_write = move |&op: &Op| ir.effects(op).intersects(Effects::CLOBBER) || !ir.regions(op).is_empty();
    let following = std::iter::successors(ir.next_op(op), |&op| ir.next_op(op)).take(crate::shaped::REACH);
    following.filter(move |op| Some(*op) == until || may_write(op))
}
