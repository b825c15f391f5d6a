//! The `memref` dialect: allocating, viewing, reading and writing buffers.

mod memory;
mod ops;
mod syntax;

pub use ops::*;
use secateur_ir::Dialect;

/// The `memref` dialect.
pub static DIALECT: Dialect = Dialect { name: "memref", ops: &[OPS], ..Dialect::EMPTY };
