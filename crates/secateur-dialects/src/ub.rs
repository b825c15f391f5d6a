//! The `ub` dialect: poison, and code that cannot be reached.

use secateur_ir::rule::*;
use secateur_ir::{Attr, AttrKind, Dialect, Effects, Traits, ops};

/// The `ub` dialect.
pub static DIALECT: Dialect = Dialect {
    name: "ub",
    ops: &[OPS],
    constant: Some(|_, value, ty| (value == Attr::POISON).then(|| Poison::new().result(ty))),
    ..Dialect::EMPTY
};

const POISON: AttrRule =
    AttrRule::new("a poison attribute", |cx, attr| matches!(cx[attr], AttrKind::Poison | AttrKind::Opaque(..)))
        .always_or(|_| Attr::POISON);

ops! {
    /// A value that spoils whatever is computed from it.
    Poison "ub.poison" () -> (result: one ANY) attrs(value: maybe POISON) {
        traits: &[Traits::PURE, Traits::CONSTANT],
        syntax: "attr-dict (`<` $value^ `>`)? `:` type($result)",
    }

    /// Ends a block that control never reaches.
    Unreachable "ub.unreachable" () {
        traits: &[Traits::TERMINATOR],
        effects: &[Effects::OTHER],
        syntax: "attr-dict",
    }
}
