//! The enumerations of `arith`, and what the fields of its ops must be.

use secateur_ir::rule::{AttrRule, TypeRule};
use secateur_ir::{Context, EnumDecl, Type};

/// The promises that an integer op does not wrap.
pub static OVERFLOW: EnumDecl =
    EnumDecl { name: "arith.overflow", cases: &[("none", 0), ("nsw", 1), ("nuw", 2)], separator: Some(", ") };

/// The liberties that a float op allows.
pub static FASTMATH: EnumDecl = EnumDecl {
    name: "arith.fastmath",
    cases: &[
        ("none", 0),
        ("fast", 127),
        ("reassoc", 1),
        ("nnan", 2),
        ("ninf", 4),
        ("nsz", 8),
        ("arcp", 16),
        ("contract", 32),
        ("afn", 64),
    ],
    separator: Some(","),
};

/// What `arith.cmpi` asks.
pub static INT_PREDICATE: EnumDecl = EnumDecl {
    name: "arith.cmpi predicate",
    cases: &[
        ("eq", 0),
        ("ne", 1),
        ("slt", 2),
        ("sle", 3),
        ("sgt", 4),
        ("sge", 5),
        ("ult", 6),
        ("ule", 7),
        ("ugt", 8),
        ("uge", 9),
    ],
    separator: None,
};

/// What `arith.cmpf` asks.
pub static FLOAT_PREDICATE: EnumDecl = EnumDecl {
    name: "arith.cmpf predicate",
    cases: &[
        ("false", 0),
        ("oeq", 1),
        ("ogt", 2),
        ("oge", 3),
        ("olt", 4),
        ("ole", 5),
        ("one", 6),
        ("ord", 7),
        ("ueq", 8),
        ("ugt", 9),
        ("uge", 10),
        ("ult", 11),
        ("ule", 12),
        ("une", 13),
        ("uno", 14),
        ("true", 15),
    ],
    separator: None,
};

/// How `arith.truncf` rounds.
pub static ROUNDING: EnumDecl = EnumDecl {
    name: "arith rounding mode",
    cases: &[("to_nearest_even", 0), ("downward", 1), ("upward", 2), ("toward_zero", 3), ("to_nearest_away", 4)],
    separator: None,
};

pub(super) const OVERFLOW_FLAGS: AttrRule =
    AttrRule::enumeration(&OVERFLOW).named("overflowFlags").always_or(|cx| cx.enum_attr(&OVERFLOW, 0));
/// Fast-math flags, of which the generic form shows even an empty set.
pub const FASTMATH_FLAGS: AttrRule = AttrRule::enumeration(&FASTMATH).always_or(|cx| cx.enum_attr(&FASTMATH, 0));
pub(super) const CAST_FASTMATH: AttrRule = AttrRule::enumeration(&FASTMATH);
pub(super) const ROUNDING_MODE: AttrRule = AttrRule::keyword(&ROUNDING, Type::I32).named("roundingmode");

/// A signless integer or index, or a vector or tensor of them.
pub const INT_LIKE: TypeRule = TypeRule::new("a signless integer or index, or a vector or tensor of them", |cx, ty| {
    ty == Type::INDEX || holds(cx, ty, |element| element == Type::INDEX || cx.is_signless(element))
});
/// A float, or a vector or tensor of them.
pub const FLOAT_LIKE: TypeRule = TypeRule::new("a float, or a vector or tensor of them", |cx, ty| {
    holds(cx, ty, |element| cx.float_format(element).is_some())
});
pub(super) const FIXED_INT_LIKE: TypeRule =
    TypeRule::new("a signless integer, or a vector or tensor of them", |cx, ty| {
        holds(cx, ty, |element| cx.is_signless(element))
    });
pub(super) const BOOL_LIKE: TypeRule =
    TypeRule::new("i1, or a vector or tensor of i1", |cx, ty| holds(cx, ty, |element| element == Type::I1));
pub(super) const INT_ELEMENTS: TypeRule =
    TypeRule::new("a signless integer or index, or a container of them", |cx, ty| {
        cx.element(ty) == Type::INDEX || cx.is_signless(cx.element(ty))
    });
pub(super) const BIT_ELEMENTS: TypeRule =
    TypeRule::new("a signless integer or float, or a container of them", |cx, ty| {
        cx.is_signless(cx.element(ty)) || cx.float_format(cx.element(ty)).is_some()
    });

/// Whether `ty` passes `test`, or is a vector or tensor whose elements do.
#[inline]
fn holds(cx: &Context, ty: Type, test: impl Fn(Type) -> bool) -> bool {
    test(ty) || (!cx.is_memref(ty) && test(cx.element(ty)))
}
