//! The `arith` dialect: integer and float arithmetic on scalars, vectors and tensors.

mod extended;
mod family;
mod fields;
mod index_casts;
mod ops;
mod syntax;
pub(crate) mod verify;

pub use family::Arith;
pub(crate) use family::{INT_PREDICATES, int_case};
pub use fields::*;
pub use ops::*;
use secateur_ir::Dialect;
pub(crate) use syntax::FIELD_NAMES;

/// The `arith` dialect.
pub static DIALECT: Dialect = Dialect {
    name: "arith",
    ops: ALL,
    enums: &[&OVERFLOW, &FASTMATH],
    constant: Some(|cx, value, ty| {
        verify::is_constant(cx, value, ty).then(|| Constant::new().with("value", value).result(ty))
    }),
    ..Dialect::EMPTY
};
