//! The `linalg` dialect: nests of loops over tensors or memrefs, each as one op.
//!
//! A *structured* op has inputs, outputs, a map from its loops to the elements of each, and a region that computes one
//! element. On tensors it gives updated copies of its outputs, and on memrefs it writes them.

mod copies;
pub(crate) mod fills;
mod loops;
mod named;
mod ops;
pub(crate) mod packing;
mod payload;
pub(crate) mod sizes;
mod syntax;
mod tiling;
mod verify;

use std::ops::Range;

pub use loops::Loops;
pub use named::Fill;
pub use ops::*;
use secateur_ir::interface::{DynamicEffects, Speculatable};
use secateur_ir::{Body, Dialect, Effects, Op, Type, Value};

use crate::shaped::{Destinations, shape};

/// The `linalg` dialect.
pub static DIALECT: Dialect = Dialect {
    name: "linalg",
    ops: &[OPS, named::OPS],
    enums: &[&ITERATOR, &payload::CAST, &payload::FUNCTION],
    open: true,
    ..Dialect::EMPTY
};

/// The positions of the outputs among the operands of `op`. The inputs come before them.
pub fn outputs(ir: &Body, op: Op) -> Range<usize> {
    let count = ir.operands(op).len();
    if ir.is::<Reduce>(op) { count / 2..count } else { ir.operand_range(op, 1) }
}

fn is_structured(ir: &Body, op: Op) -> bool {
    !ir.regions(op).is_empty() && *(ir.decl(op).dialect)() == DIALECT
}

/// Whether an op visits `operand` an element at a time. Anything else, a vector too, counts as one element.
fn is_array(ir: &Body, operand: Value) -> bool {
    ir.is_tensor(ir.ty(operand)) || ir.is_memref(ir.ty(operand))
}

/// The type of the argument that stands for `operand` in a region.
fn element(ir: &Body, operand: Value) -> Type {
    if is_array(ir, operand) { ir.element(ir.ty(operand)) } else { ir.ty(operand) }
}

fn has_memref(ir: &Body, op: Op) -> bool {
    ir.operands(op).iter().any(|&operand| ir.is_memref(ir.ty(operand)))
}

const OUTPUTS: Destinations = Destinations(outputs);

const ON_MEMREFS: DynamicEffects =
    DynamicEffects(|ir, op| if has_memref(ir, op) { Effects::READ | Effects::WRITE } else { Effects::empty() });

/// Dynamic sizes may disagree, which is undefined.
const IF_STATIC: Speculatable = Speculatable(|ir, op| {
    ir.operands(op).iter().all(|&operand| !is_array(ir, operand) || shape::is_static(ir, ir.ty(operand)))
});
