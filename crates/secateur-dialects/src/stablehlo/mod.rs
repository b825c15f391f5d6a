//! The `stablehlo` dialect, in which JAX and its kin export programs on whole tensors, and its companions.

mod attrs;
pub mod chlo;
mod flow;
mod ops;
pub mod sdy;
mod simplify;
mod syntax;
mod verify;

use ops::{algebra, effects, elementwise, regions, shapes};
use secateur_ir::{Dialect, TypeKind};

/// The `stablehlo` dialect.
pub static DIALECT: Dialect = Dialect {
    name: "stablehlo",
    ops: &[elementwise::OPS, shapes::OPS, algebra::OPS, regions::OPS, effects::OPS],
    enums: attrs::ENUMS,
    attrs: attrs::RECORDS,
    constant: Some(shapes::constant),
    claims: Some(|cx, ty| cx.is_tensor(ty) || matches!(cx[ty], TypeKind::Tuple(_) | TypeKind::Opaque(_))),
    open: true,
    ..Dialect::EMPTY
};
