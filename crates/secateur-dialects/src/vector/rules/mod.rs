//! The folds and canonicalization rules of `vector`.
//!
//! The canonical form takes elements from where they were first put, broadcasts last and at most once, and has no mask
//! that is true or false everywhere.

pub(super) mod constants;
pub(super) mod elements;
pub(super) mod extracts;
pub(super) mod inserts;
pub(super) mod masks;
pub(super) mod memory;
pub(super) mod reductions;
pub(super) mod reshapes;
pub(super) mod transfers;
mod window;

use secateur_ir::{Body, Op, Rewriter, Type, Value, View};

use super::{Broadcast, Mask, ShapeCast};
use crate::shaped::{convert, source_of};

/// How many updates of a vector or tensor a rule looks past. It keeps long chains linear.
const LOOKBACK: usize = 64;

/// Whether `op` stands in a `vector.mask`, where nothing can replace it or join it.
fn is_masked(ir: &Body, op: Op) -> bool {
    ir.parent(op).is_some_and(|holder| ir.is::<Mask>(holder))
}

/// The scalar that `value` is a broadcast of.
fn repeated_scalar(ir: &Body, value: Value) -> Option<Value> {
    source_of(ir, value, Broadcast::DECL).filter(|&source| !ir.is_vector(ir.ty(source)))
}

/// `value` as a `ty`: itself, or a new broadcast.
fn broadcast(rw: &mut Rewriter, value: Value, ty: Type) -> Value {
    convert(rw, value, ty, Broadcast::DECL)
}

/// Replaces `op` by a broadcast of `value`.
fn replace_by_broadcast(rw: &mut Rewriter, op: Op, value: Value) -> Option<()> {
    let value = broadcast(rw, value, rw.ty(rw.result(op)));
    rw.replace(op, &[value])
}

/// `value` as a `ty`: itself, or a new shape cast.
fn reshape(rw: &mut Rewriter, value: Value, ty: Type) -> Value {
    convert(rw, value, ty, ShapeCast::DECL)
}

/// Replaces `op` by a shape cast of `value`.
fn replace_by_reshape(rw: &mut Rewriter, op: Op, value: Value) -> Option<()> {
    let value = reshape(rw, value, rw.ty(rw.result(op)));
    rw.replace(op, &[value])
}
