//! The `memref` dialect: allocating, viewing, reading and writing buffers.

mod casts;
mod lifetimes;
pub(crate) mod memory;
mod metadata;
mod ops;
pub(crate) mod syntax;
mod verify;
mod view_types;
mod views;

pub use casts::{can_cast, skip_cast, skip_casts};
pub use ops::*;
use secateur_ir::{Dialect, OpDecl, View};

use crate::shaped::Kind;

/// The `memref` dialect.
pub static DIALECT: Dialect = Dialect { name: "memref", ops: &[OPS], ..Dialect::EMPTY };

/// Memrefs, for the rules that also serve tensors.
pub struct MemRefs;

impl Kind for MemRefs {
    const CAST: &'static OpDecl = Cast::DECL;
    const EXPAND: &'static OpDecl = ExpandShape::DECL;
    const COLLAPSE: &'static OpDecl = CollapseShape::DECL;
}
