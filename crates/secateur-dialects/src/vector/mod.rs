//! The `vector` dialect: values of fixed or scalable shape, and the ways in which they come from and go to memory.

mod contraction;
mod dims;
mod fields;
mod masking;
mod ops;
mod rules;
mod syntax;
mod transfer;
mod verify;

pub use ops::*;
use secateur_ir::Dialect;

/// The `vector` dialect.
pub static DIALECT: Dialect = Dialect {
    name: "vector",
    ops: ops::ALL,
    enums: &[&fields::COMBINING, &fields::ITERATOR, &fields::PUNCTUATION],
    open: true,
    ..Dialect::EMPTY
};
