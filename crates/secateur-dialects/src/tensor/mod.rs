//! The `tensor` dialect: making, slicing and reshaping immutable arrays.

mod casts;
mod elements;
mod ops;
pub(crate) mod pad;
mod reshapes;
mod slices;
mod verify;

pub use casts::absorb_casts;
pub use ops::*;
use secateur_ir::{Dialect, OpDecl, View};

use crate::shaped::Kind;

/// The `tensor` dialect.
pub static DIALECT: Dialect = Dialect { name: "tensor", ops: &[OPS], open: true, ..Dialect::EMPTY };

/// Tensors, for the rules that also serve memrefs.
pub struct Tensors;

impl Kind for Tensors {
    const CAST: &'static OpDecl = Cast::DECL;
    const EXPAND: &'static OpDecl = ExpandShape::DECL;
    const COLLAPSE: &'static OpDecl = CollapseShape::DECL;
}
