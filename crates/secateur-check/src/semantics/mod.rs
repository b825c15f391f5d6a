//! How the ops of each dialect run, where their interfaces do not say.
//!
//! A dialect has a file with a table from its ops to functions that add their steps. Arithmetic is not here: it is
//! each op's [`Elementwise`](secateur_ir::interface::Elementwise), which the folder uses too.

#[cfg(feature = "affine")]
mod affine;
mod arith;
#[cfg(feature = "tensor")]
mod arrays;
mod bufferization;
mod cf;
#[cfg(any(feature = "affine", feature = "linalg"))]
mod expressions;
#[cfg(feature = "linalg")]
mod linalg;
pub(crate) mod ll;
mod memref;
mod scf;
#[cfg(feature = "tensor")]
mod tensor;
#[cfg(feature = "vector")]
mod vector;
mod views;

pub(crate) use arith::Latitude;
pub(crate) use memref::{global, is_variable};
use secateur_dialects::shaped::Index;
use secateur_ir::OpDecl;

use crate::interpret::{Compiler, Machine, Reg, Semantics};
use crate::value::Shape;

type Table = &'static [(&'static OpDecl, Semantics)];

const TABLES: &[Table] = &[
    arith::OPS,
    bufferization::OPS,
    cf::OPS,
    ll::OPS,
    memref::OPS,
    scf::OPS,
    views::OPS,
    #[cfg(feature = "affine")]
    affine::OPS,
    #[cfg(feature = "linalg")]
    linalg::OPS,
    #[cfg(feature = "tensor")]
    tensor::OPS,
    #[cfg(feature = "vector")]
    vector::OPS,
];

/// Declares the table `OPS`.
macro_rules! semantics {
    ($($view:ty => $steps:expr,)*) => {
        pub(super) const OPS: super::Table =
            &[$((<$view as secateur_ir::View>::DECL, crate::interpret::Semantics($steps))),*];
    };
}
use semantics;

pub(crate) fn of(decl: &'static OpDecl) -> Option<Semantics> {
    #[cfg(feature = "linalg")]
    if let Some(semantics) = linalg::structured(decl) {
        return Some(semantics);
    }
    TABLES.iter().copied().flatten().find(|entry| entry.0 == decl).map(|entry| entry.1).or_else(|| ll::arithmetic(decl))
}

/// The named parts of an op that a table has matched.
fn parts<V: secateur_ir::View>(c: &Compiler, op: secateur_ir::Op) -> V {
    V::read(c.ir, op)
}

/// Sizes, offsets or strides, of which some are in registers.
struct Indices(Vec<Result<i64, Reg>>);

impl Indices {
    fn new(c: &mut Compiler, indices: impl IntoIterator<Item = Index>) -> Self {
        let compile = |index| match index {
            Index::Static(number) => Ok(number),
            Index::Dynamic(value) => Err(c.reg(value)),
        };
        Self(indices.into_iter().map(compile).collect())
    }

    /// The sizes of `ty`, with `dynamic` for those that it leaves open.
    fn sizes(c: &mut Compiler, ty: secateur_ir::Type, dynamic: &[secateur_ir::Value]) -> Self {
        let extents = c.ir.shape(ty).unwrap_or_default().iter().copied();
        Self::new(c, secateur_dialects::shaped::index_list::mix(extents, dynamic))
    }

    /// Their values, unless one is poison.
    fn get(&self, m: &Machine) -> Option<Shape> {
        self.0.iter().map(|index| index.map_or_else(|reg| m[reg].index(), Some)).collect()
    }
}
