//! The `ll` dialect: LLVM's instructions, types, constants and globals, with nothing lost.
//!
//! | In LLVM | Here |
//! |---|---|
//! | A PHI | A block argument. Its flags and metadata are a [`Phi`] |
//! | A constant or `@global` as an operand | A pooled [`Constant`] op, whose attribute is a [`Const`] |
//! | `!dbg` | The location of the op or argument |
//! | Other metadata on an instruction | The op's dictionary, from kind to [`metadata`] |
//! | Attributes and other keywords | Lists of [`words`] |
//! | A name | Its spelling without the sigil, in quotes only if it needs them |

mod constants;
mod facts;
mod flags;
mod inline;
mod layout;
mod meaning;
pub mod metadata;
mod ops;
mod simplify;
mod types;
pub mod words;

pub use constants::{Const, Expr, element_constant, zero};
pub use facts::Facts;
pub use flags::{Flags, Phi};
pub use layout::Layout;
pub use meaning::Ll;
pub use ops::*;
use secateur_ir::{Attr, AttrKind, Context, Custom, CustomDecl, Dialect};
pub use types::{Ty, is_pointer, member_type};

/// The `ll` dialect.
pub static DIALECT: Dialect = Dialect {
    name: "ll",
    ops: ops::ALL,
    constant: Some(|_, value, ty| Some(Constant::new().with("value", value).result(ty))),
    ..Dialect::EMPTY
};

/// Declares kinds of types or attributes.
macro_rules! kinds {
    ($($(#[$doc:meta])* $decl:ident $name:literal)*) => {$(
        $(#[$doc])*
        static $decl: secateur_ir::CustomDecl = secateur_ir::CustomDecl { name: $name, interfaces: &[] };
    )*};
}
use kinds;

fn custom(cx: &Context, decl: &'static CustomDecl, params: impl IntoIterator<Item = Attr>) -> Attr {
    cx.intern_attr(AttrKind::Custom(Custom { decl, params: params.into_iter().collect() }))
}

#[inline]
fn params<'a>(cx: &'a Context, attr: Attr, decl: &CustomDecl) -> Option<&'a [Attr]> {
    match &cx[attr] {
        AttrKind::Custom(custom) if custom.decl == decl => Some(&custom.params),
        _ => None,
    }
}

/// The text of a string attribute. Empty for any other.
#[inline]
pub fn text(cx: &Context, attr: Attr) -> &[u8] {
    cx.as_str(attr).map_or(&[], |name| &cx[name])
}

/// The items of an array. Empty for any other attribute, or none.
#[inline]
pub fn items(cx: &Context, list: impl Into<Option<Attr>>) -> &[Attr] {
    list.into().and_then(|list| cx.as_array(list)).unwrap_or_default()
}
