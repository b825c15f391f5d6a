//! The `tensor` dialect: making, slicing and reshaping immutable arrays.

mod ops;

pub use ops::*;
use secateur_ir::Dialect;

/// The `tensor` dialect.
pub static DIALECT: Dialect = Dialect { name: "tensor", ops: &[OPS], open: true, ..Dialect::EMPTY };
