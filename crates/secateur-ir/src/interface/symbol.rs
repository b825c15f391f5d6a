//! Who can see a symbol, and what keeps it.

use crate::{Body, Name, Op};

/// What passes know of an op with [`Traits::SYMBOL`](crate::Traits::SYMBOL). One that does not list this interface
/// has [`Symbol::DEFAULT`].
pub struct Symbol {
    /// Who can refer to it.
    pub visibility: fn(&Body, Op) -> Visibility,
    /// The group that it belongs to, such as a comdat. The symbols of a group stay or go together.
    pub group: fn(&Body, Op) -> Option<Name>,
}

/// Who can refer to a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    /// Anyone. It must stay.
    Public,
    /// Anyone, but each program that does has a copy or a declaration of its own. It can go if this one does not.
    Discardable,
    /// The ops of its own table, and of the tables around that.
    Nested,
    /// The ops of its own table.
    Private,
}

/// Marks a [`CustomDecl`](crate::CustomDecl) whose attributes only describe the program. A symbol named inside one
/// is not kept by that, so the format must be able to write the attribute when the symbol has gone.
pub struct Metadata;

impl Symbol {
    /// For an op with an optional `sym_visibility`.
    pub const DEFAULT: Self = Self {
        visibility: |ir, op| match ir.attr(op, "sym_visibility").and_then(|name| ir.as_str(name)).map(|name| &ir[name])
        {
            Some(b"private") => Visibility::Private,
            Some(b"nested") => Visibility::Nested,
            _ => Visibility::Public,
        },
        group: |_, _| None,
    };
}

impl Body {
    /// Who can refer to the symbol that `op` defines.
    pub fn visibility(&self, op: Op) -> Visibility {
        (self.interface(op).unwrap_or(&Symbol::DEFAULT).visibility)(self, op)
    }

    /// The group of the symbol that `op` defines.
    pub fn symbol_group(&self, op: Op) -> Option<Name> {
        (self.interface::<Symbol>(op)?.group)(self, op)
    }
}
