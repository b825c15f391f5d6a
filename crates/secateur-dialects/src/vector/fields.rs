//! The enumerations of `vector`, and what the fields of its ops must be.

use secateur_ir::rule::{ARRAY, AttrRule, TypeRule};
use secateur_ir::{Attr, AttrKind, Context, EnumDecl, List, Type};

use super::dims;

/// How a reduction combines two elements.
pub(super) static COMBINING: EnumDecl = EnumDecl {
    name: "vector.kind",
    cases: &[
        ("add", 0),
        ("mul", 1),
        ("minui", 2),
        ("minsi", 3),
        ("minnumf", 4),
        ("maxui", 5),
        ("maxsi", 6),
        ("maxnumf", 7),
        ("and", 8),
        ("or", 9),
        ("xor", 10),
        ("minimumf", 11),
        ("maximumf", 12),
    ],
    separator: None,
};

/// Whether a contraction keeps a dimension or sums over it.
pub(super) static ITERATOR: EnumDecl =
    EnumDecl { name: "vector.iterator_type", cases: &[("parallel", 0), ("reduction", 1)], separator: None };

/// What `vector.print` writes after its value.
pub(super) static PUNCTUATION: EnumDecl = EnumDecl {
    name: "vector.punctuation",
    cases: &[("no_punctuation", 0), ("newline", 1), ("comma", 2), ("open", 3), ("close", 4)],
    separator: None,
};

pub(super) const KIND: AttrRule = AttrRule::enumeration(&COMBINING);
pub(super) const KIND_OR_ADD: AttrRule = KIND.always_or(|cx| cx.enum_attr(&COMBINING, 0));
pub(super) const ENDING: AttrRule = AttrRule::enumeration(&PUNCTUATION).always_or(|cx| cx.enum_attr(&PUNCTUATION, 1));
pub(super) const ITERATORS: AttrRule = ARRAY.only("an array of iterator types", |cx, attr| {
    all_items(cx, attr, |item| matches!(cx[item], AttrKind::Enum(decl, _) if *decl == ITERATOR))
});
pub(super) const BOOLS: AttrRule = ARRAY
    .only("an array of booleans", |cx, attr| all_items(cx, attr, |item| item == Attr::TRUE || item == Attr::FALSE));
pub(super) const NUMBERS: AttrRule = ARRAY.only("an array of 64-bit integers", |cx, attr| {
    all_items(cx, attr, |item| matches!(cx[item], AttrKind::Int(_, Type::I64)))
});

fn all_items(cx: &Context, array: Attr, test: impl Fn(Attr) -> bool) -> bool {
    cx.as_array(array).is_some_and(|items| items.iter().all(|&item| test(item)))
}

/// The numbers in an `array<i64>`, or in an attribute that passes [`NUMBERS`].
pub(super) fn numbers(cx: &Context, attr: Attr) -> List<i64> {
    match cx.as_array(attr) {
        Some(items) => items.iter().filter_map(|&item| cx.as_i64(item)).collect(),
        None => cx.as_i64s(attr).unwrap_or_default().into(),
    }
}

pub(super) const WITH_DIMS: TypeRule = TypeRule::new("a vector of a rank above 0", has_dims);
pub(super) const FIXED: TypeRule =
    TypeRule::new("a vector of fixed size", |cx, ty| cx.is_vector(ty) && dims::is_fixed(&dims::of_type(cx, ty)));
pub(super) const ROW: TypeRule = TypeRule::new("a vector of rank 1", |cx, ty| dims::of_type(cx, ty).len() == 1);
pub(super) const SCALABLE_ROW: TypeRule =
    TypeRule::new("a scalable vector of rank 1", |cx, ty| matches!(dims::of_type(cx, ty)[..], [dim] if dim.scalable));
pub(super) const INDEX_ROW: TypeRule = TypeRule::new("a vector of indices of rank 1", |cx, ty| {
    dims::of_type(cx, ty).len() == 1 && cx.element(ty) == Type::INDEX
});
pub(super) const MASK: TypeRule =
    TypeRule::new("a vector of i1", |cx, ty| cx.is_vector(ty) && cx.element(ty) == Type::I1);
pub(super) const FLOATS: TypeRule =
    TypeRule::new("a vector of floats", |cx, ty| cx.is_vector(ty) && cx.float_format(cx.element(ty)).is_some());
pub(super) const OFFSETS: TypeRule = TypeRule::new("a vector of integers or indices", |cx, ty| {
    has_dims(cx, ty) && cx.int_width(cx.element(ty)).is_some()
});
pub(super) const BASE: TypeRule =
    TypeRule::new("a ranked memref or tensor", |cx, ty| !cx.is_vector(ty) && cx.rank(ty).is_some());

fn has_dims(cx: &Context, ty: Type) -> bool {
    cx.is_vector(ty) && cx.rank(ty) != Some(0)
}
