//! Finding the symbols that attributes and types name.

use secateur_ir::interface::{Metadata, find};
use secateur_ir::{Attr, AttrKind, Context, List, Name, Table, Type, TypeKind, recurse};

/// The references that `attr` makes itself, each with its outermost name first.
pub(super) fn paths(cx: &Context, attr: Attr) -> Vec<List<Name>> {
    match &cx[attr] {
        AttrKind::Symbol(path) => vec![path[..].into()],
        AttrKind::Opaque(opaque, _) => paths_in_text(cx, &opaque.text),
        AttrKind::Type(ty) if let TypeKind::Opaque(opaque) = &cx[*ty] => paths_in_text(cx, &opaque.text),
        _ => Vec::new(),
    }
}

/// The attributes inside `attr` whose references count as its own.
pub(super) fn parts(cx: &Context, attr: Attr) -> Vec<Attr> {
    match &cx[attr] {
        AttrKind::Loc(_) => Vec::new(),
        AttrKind::Custom(custom) if find::<Metadata>(custom.decl.interfaces).next().is_some() => Vec::new(),
        _ => cx.parts(attr),
    }
}

/// Everything in `text` that looks like `@a`, `@"a b"` or `@a::@b`. It errs toward finding too much.
fn paths_in_text(cx: &Context, text: &[u8]) -> Vec<List<Name>> {
    let (mut paths, mut rest) = (Vec::<List<Name>>::new(), text);
    while let Some(at) = rest.iter().position(|&byte| byte == b'@') {
        let continues = rest[..at].trim_ascii() == b"::";
        let (name, after) = leading_name(&rest[at + 1..]);
        match paths.last_mut().filter(|_| continues) {
            Some(path) => path.push(cx.name(name)),
            None => paths.push(List::from_elem(cx.name(name), 1)),
        }
        rest = after;
    }
    paths
}

/// The bare or quoted name that `text` starts with, and what follows it.
fn leading_name(text: &[u8]) -> (Vec<u8>, &[u8]) {
    let Some(mut rest) = text.strip_prefix(b"\"") else {
        let length = text.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"_$.".contains(byte)).count();
        return (text[..length].to_vec(), &text[length..]);
    };
    let (mut name, digit) = (Vec::new(), |byte: &u8| char::from(*byte).to_digit(16));
    loop {
        let (byte, after) = match rest {
            [] => return (name, rest),
            [b'"', after @ ..] => return (name, after),
            [b'\\', high, low, after @ ..] if let (Some(high), Some(low)) = (digit(high), digit(low)) => {
                ((high * 16 + low) as u8, after)
            }
            [b'\\', b'n', after @ ..] => (b'\n', after),
            [b'\\', b't', after @ ..] => (b'\t', after),
            [b'\\', byte, after @ ..] | [byte, after @ ..] => (*byte, after),
        };
        name.push(byte);
        rest = after;
    }
}

/// Remembers which attributes and types name a symbol, at any depth.
#[derive(Default)]
pub(super) struct Memo {
    attrs: Table<Attr, Option<bool>>,
    types: Table<Type, Option<bool>>,
}

impl Memo {
    #[inline]
    pub fn attr_names_any(&mut self, cx: &Context, attr: Attr) -> bool {
        self.attrs[attr].unwrap_or_else(|| self.search(cx, attr))
    }

    #[inline]
    pub fn type_names_any(&mut self, cx: &Context, ty: Type) -> bool {
        self.types[ty].unwrap_or_else(|| {
            let found = self.search(cx, cx.type_attr(ty));
            *self.types[ty].insert(found)
        })
    }

    fn search(&mut self, cx: &Context, attr: Attr) -> bool {
        let found = match cx[attr] {
            AttrKind::Symbol(_) => true,
            AttrKind::Int(..) | AttrKind::Float(..) | AttrKind::Str(_, Type::NONE) => false,
            _ => {
                !paths(cx, attr).is_empty()
                    || parts(cx, attr).into_iter().any(|part| recurse(|| self.attr_names_any(cx, part)))
            }
        };
        *self.attrs[attr].insert(found)
    }
}
