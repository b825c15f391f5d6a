//! The `bufferization` dialect: the ops that stand between tensors and buffers.

pub(crate) mod boundary;
mod ops;
mod ownership;
mod verify;

pub use ops::*;
use secateur_ir::{Body, Dialect, Op};

/// The `bufferization` dialect.
pub static DIALECT: Dialect =
    Dialect { name: "bufferization", ops: &[OPS], verify_attr: Some(verify::attribute), ..Dialect::EMPTY };

/// The ops after `op` in its block, as far as a rule may look and still take constant time.
fn following(ir: &Body, op: Op) -> impl Iterator<Item = Op> {
    const LOOKAHEAD: usize = 256;
    std::iter::successors(ir.next_op(op), |&op| ir.next_op(op)).take(LOOKAHEAD)
}
