//! Folds and rules. The canonical form has a constant for each splat, a `reshape` for whatever keeps the elements in
//! their order, and no two ops of the same kind in a row where one will do.
//!
//! Only splats are computed, so a fold never makes a program's data grow.

pub mod arithmetic;
pub mod layout;

use secateur_ir::{Body, Folded, Op, Value, folded};

/// Folds `op` to `value`, unless their types differ in which sizes they know or in how they are quantized.
#[inline]
fn forward(ir: &Body, op: Op, value: Value) -> Option<Folded> {
    (ir.ty(value) == ir.ty(ir.result(op))).then(|| folded(value))?
}
