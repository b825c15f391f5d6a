//! The `affine` dialect: loops, conditions and memory accesses whose indices are affine functions.

mod access;
pub mod basis;
mod compose;
mod control;
mod extremes;
mod form;
mod linearize;
pub mod maps;
mod ops;
mod ranges;
mod roles;
mod simplify;
mod syntax;
mod verify;

pub use ops::*;
use secateur_ir::Dialect;

/// The `affine` dialect.
pub static DIALECT: Dialect = Dialect { name: "affine", ops: &[OPS], open: true, ..Dialect::EMPTY };
