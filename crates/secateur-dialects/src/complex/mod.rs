//! The `complex` dialect: complex numbers whose parts are floats.

mod number;
mod ops;
mod simplify;

pub use ops::*;
use secateur_ir::{Context, Dialect, Type, TypeKind};
pub(crate) use simplify::merge_bitcasts;

/// The `complex` dialect.
pub static DIALECT: Dialect = Dialect {
    name: "complex",
    ops: &[OPS],
    attrs: &[&number::NUMBER],
    constant: Some(|cx, value, ty| {
        number::is_constant(cx, value, ty).then(|| Constant::new().with("value", value).result(ty))
    }),
    open: true,
    ..Dialect::EMPTY
};

/// The type of each part of a complex type.
pub fn part_type(cx: &Context, ty: Type) -> Option<Type> {
    if let TypeKind::Complex(part) = cx[ty] { Some(part) } else { None }
}
