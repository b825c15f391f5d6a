//! Lists of attributes and other keywords, carried by their general syntax.
//!
//! A list is an array of [`Item`]s, and an absent list is empty.

use secateur_ir::{Attr, Context, Type};

use super::{custom, items, kinds, params, text};

kinds! {
    /// The keyword and the type.
    TYPED "ll.typed_attribute"
    /// The number and the list.
    GROUP "ll.attribute_group"
}

/// One item of a list, as it is written.
#[derive(Clone, Copy)]
pub enum Item<'a> {
    /// `noundef`, `align 8`, `memory(none)`, `"key"="value"`.
    Text(&'a [u8]),
    /// `byval(i32)`.
    Typed(&'a [u8], Type),
    /// `#3`, and the list that it stands for, which holds no group.
    Group(u32, Attr),
}

impl<'a> Item<'a> {
    /// What `attr` is.
    #[inline]
    pub fn of(cx: &'a Context, attr: Attr) -> Self {
        let typed = || params(cx, attr, &TYPED).and_then(|it| Some(Self::Typed(text(cx, it[0]), cx.as_type(it[1])?)));
        let group = || params(cx, attr, &GROUP).and_then(|it| Some(Self::Group(cx.as_i64(it[0])? as u32, it[1])));
        cx.as_str(attr).map(|text| Self::Text(&cx[text])).or_else(group).or_else(typed).unwrap_or(Self::Text(&[]))
    }

    /// Its attribute.
    pub fn intern(self, cx: &Context) -> Attr {
        match self {
            Self::Text(text) => cx.str_attr(text),
            Self::Typed(name, ty) => custom(cx, &TYPED, [cx.str_attr(name), cx.type_attr(ty)]),
            Self::Group(number, list) => custom(cx, &GROUP, [cx.int_attr(Type::I64, number.into()), list]),
        }
    }
}

/// An item that is not a group, taken apart.
#[derive(Clone, Copy)]
pub struct Word<'a> {
    /// The item.
    pub attr: Attr,
    /// Its keyword, or its key with the quotes.
    pub name: &'a [u8],
    /// What follows that, without brackets or quotes around it.
    pub argument: &'a [u8],
    /// Its type, if that is its argument.
    pub ty: Option<Type>,
}

impl<'a> Word<'a> {
    fn of(cx: &'a Context, attr: Attr) -> Self {
        let text = match Item::of(cx, attr) {
            Item::Typed(name, ty) => return Self { attr, name, argument: &[], ty: Some(ty) },
            Item::Text(text) => text,
            Item::Group(..) => &[],
        };
        let end = match text {
            [b'"', rest @ ..] => rest.iter().position(|&byte| byte == b'"').map(|quote| quote + 2),
            _ => text.iter().position(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_'),
        };
        let (name, rest) = text.split_at(end.unwrap_or(text.len()));
        let argument = match rest.trim_ascii().strip_prefix(b"=").unwrap_or(rest).trim_ascii() {
            [b'(', inner @ .., b')'] | [b'"', inner @ .., b'"'] => inner,
            other => other,
        };
        Self { attr, name, argument, ty: None }
    }

    /// Its argument as a number: the 8 of `align 8`.
    pub fn number(self) -> Option<u64> {
        str::from_utf8(self.argument).ok()?.trim().parse().ok()
    }
}

/// The words of `list`, with those of its groups.
pub fn all<'a>(cx: &'a Context, list: impl Into<Option<Attr>>) -> impl Iterator<Item = Word<'a>> {
    let expand =
        |item: &'a Attr| params(cx, *item, &GROUP).map_or(std::slice::from_ref(item), |group| items(cx, group[1]));
    items(cx, list).iter().flat_map(expand).map(|&attr| Word::of(cx, attr))
}

/// The word of `list` called `name`. A key has its quotes: `"\"target-features\""`.
pub fn find<'a>(cx: &'a Context, list: impl Into<Option<Attr>>, name: &str) -> Option<Word<'a>> {
    all(cx, list).find(|word| word.name == name.as_bytes())
}

/// Whether `list` has a word called `name`.
pub fn has(cx: &Context, list: impl Into<Option<Attr>>, name: &str) -> bool {
    find(cx, list, name).is_some()
}

/// `list` without the words called one of `names`.
pub fn without(cx: &Context, list: Attr, names: &[&str]) -> Attr {
    let stays = |word: &Word| names.iter().all(|name| word.name != name.as_bytes());
    if all(cx, list).all(|word| stays(&word)) {
        return list;
    }
    cx.array_attr(all(cx, list).filter(stays).map(|word| word.attr))
}

/// The list of the parameter number `index`, in the `arg_attrs` of a function or call.
pub fn of_arg(cx: &Context, arg_attrs: Option<Attr>, index: usize) -> Option<Attr> {
    items(cx, arg_attrs).get(index).copied()
}
