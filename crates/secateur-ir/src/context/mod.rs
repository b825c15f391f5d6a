//! What all bodies of a program share: interned types, attributes and names, and the known dialects.
//!
//! The number inside an interned handle depends on thread timing. Never sort on it or print it.

mod affine;
mod attrs;
mod elements;
mod extension;
mod interner;
mod location;
mod types;

use std::borrow::Cow;
use std::ops::Index;
use std::sync::{Arc, OnceLock};

pub use affine::{Affine, AffineKind, AffineMap, AffineOp, IntegerSet, gcd};
pub use attrs::{Attr, AttrKind};
pub use elements::Elements;
pub use extension::{Custom, CustomDecl, EnumDecl, Opaque};
use interner::Interner;
pub use location::{Loc, LocKind};
pub use types::{Container, Extent, Shaped, Signedness, Type, TypeKind};

use crate::facts::FactTable;
use crate::handle::handles;
use crate::{Dialect, Handle, NewOp};

handles! {
    /// An interned string of bytes: a symbol, a key, or the text of a string attribute.
    Name,
}

/// What all bodies of a program share. Interning takes `&self`, so threads do it freely.
pub struct Context {
    types: Interner<TypeKind>,
    attrs: Interner<AttrKind>,
    affines: Interner<AffineKind>,
    names: Interner<Box<[u8]>>,
    dialects: Vec<&'static Dialect>,
    /// The dialect in use that has [`Dialect::claims`].
    claimant: OnceLock<&'static Dialect>,
    pub(crate) facts: FactTable,
    notation: Notation,
}

/// How a format writes an attribute or a type in messages.
pub type Notation = fn(&Context, Attr) -> String;

impl Context {
    /// A context that knows `dialects`. Their order is the order in which they are asked for a constant.
    pub fn new(dialects: impl IntoIterator<Item = &'static Dialect>, notation: Notation) -> Arc<Self> {
        let cx = Self {
            types: Interner::default(),
            attrs: Interner::default(),
            affines: Interner::default(),
            names: Interner::default(),
            dialects: dialects.into_iter().collect(),
            claimant: OnceLock::new(),
            facts: FactTable::default(),
            notation,
        };
        cx.intern_common_types();
        cx.intern_common_attrs();
        Arc::new(cx)
    }

    /// The known dialects.
    pub fn dialects(&self) -> &[&'static Dialect] {
        &self.dialects
    }

    /// The known dialect called `name`.
    pub fn dialect(&self, name: &[u8]) -> Option<&'static Dialect> {
        self.dialects.iter().copied().find(|dialect| dialect.name.as_bytes() == name)
    }

    /// Tells the context that its program has ops of `dialect`.
    pub fn note_use(&self, dialect: &'static Dialect) {
        if dialect.claims.is_some() {
            self.claimant.get_or_init(|| dialect);
        }
    }

    /// An op that produces `value`, from `preferred` if that dialect has one. `None` where the format has no such
    /// op: PIR has no poison, for one.
    pub fn constant_op(&self, preferred: &Dialect, value: Attr, ty: Type) -> Option<NewOp> {
        match self.claimant.get().filter(|claimant| claimant.claims.is_some_and(|claims| claims(self, ty))) {
            Some(claimant) => [preferred, claimant].into_iter().find_map(|dialect| dialect.constant?(self, value, ty)),
            None => self.any_constant_op(preferred, value, ty),
        }
    }

    /// The same, whatever a dialect [claims](Dialect::claims).
    pub(crate) fn any_constant_op(&self, preferred: &Dialect, value: Attr, ty: Type) -> Option<NewOp> {
        let mut dialects = std::iter::once(preferred).chain(self.dialects.iter().copied());
        dialects.find_map(|dialect| dialect.constant?(self, value, ty))
    }

    /// Interns `text`.
    pub fn name(&self, text: impl AsRef<[u8]>) -> Name {
        Name::at(self.names.intern::<[u8], _>(text.as_ref()))
    }

    /// A name as text for a message. Index the context for its exact bytes.
    pub fn text(&self, name: Name) -> Cow<'_, str> {
        String::from_utf8_lossy(&self[name])
    }

    /// A type as the input's format writes it.
    pub fn show(&self, ty: Type) -> String {
        self.show_attr(self.type_attr(ty))
    }

    /// An attribute as the input's format writes it.
    pub fn show_attr(&self, attr: Attr) -> String {
        (self.notation)(self, attr)
    }
}

macro_rules! lookups {
    ($($handle:ty => $table:ident: $kind:ty,)*) => {$(
        impl Index<$handle> for Context {
            type Output = $kind;

            #[inline]
            fn index(&self, handle: $handle) -> &$kind {
                self.$table.get(handle.index())
            }
        }
    )*};
}

lookups! {
    Type => types: TypeKind,
    Attr => attrs: AttrKind,
    Affine => affines: AffineKind,
    Name => names: [u8],
}
