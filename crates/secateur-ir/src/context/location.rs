//! Where an op came from.

use super::{Attr, AttrKind, Context, Name};
use crate::Handle;

/// Where an op came from. Most are an offset into the source, which costs nothing until it is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Loc(u32);

/// Set in a [`Loc`] that holds an attribute instead of an offset.
const INTERNED: u32 = 1 << 31;

/// What a location attribute says. The attributes inside it are locations too.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum LocKind {
    /// Nothing.
    Unknown,
    /// A byte offset into the source.
    Offset(usize),
    /// A file, and the line and column at which a range starts and ends. A point ends where it starts.
    File(Name, [u32; 2], [u32; 2]),
    /// A name for another location.
    Named(Name, Attr),
    /// A location in a callee, and the location of the call.
    CallSite(Attr, Attr),
    /// Any attribute as a comment, and several locations.
    Fused(Option<Attr>, Box<[Attr]>),
}

impl LocKind {
    pub(super) fn parts(&self) -> Vec<Attr> {
        match self {
            Self::Named(_, inner) if *inner != Attr::UNKNOWN_LOC => vec![*inner],
            Self::CallSite(callee, caller) => vec![*callee, *caller],
            Self::Fused(comment, parts) => comment.iter().chain(parts).copied().collect(),
            _ => Vec::new(),
        }
    }
}

impl Loc {
    /// No location.
    pub const UNKNOWN: Self = Self(INTERNED | 5);

    /// The location that `attr` describes. A format may use any attribute, such as LLVM's `!dbg` node.
    pub fn of(attr: Attr) -> Self {
        Self(INTERNED | attr.index() as u32)
    }

    /// The attribute that it was made of, unless it is a plain offset.
    #[inline]
    pub fn attr(self) -> Option<Attr> {
        (self.0 & INTERNED != 0).then(|| Attr::at((self.0 & !INTERNED) as usize))
    }
}

impl Context {
    /// The location at `offset` in the source.
    #[inline]
    pub fn source_loc(&self, offset: usize) -> Loc {
        if offset < INTERNED as usize { Loc(offset as u32) } else { self.intern_loc(LocKind::Offset(offset)) }
    }

    /// The location that `kind` describes.
    pub fn intern_loc(&self, kind: LocKind) -> Loc {
        Loc::of(self.intern_attr(AttrKind::Loc(kind)))
    }

    /// `loc` as an attribute, to nest it in another location.
    pub fn loc_attr(&self, loc: Loc) -> Attr {
        loc.attr().unwrap_or_else(|| self.intern_attr(AttrKind::Loc(LocKind::Offset(loc.0 as usize))))
    }

    /// The place in the source that `loc` points at, if it does. For inlined code that is the place in the callee.
    pub fn loc_offset(&self, loc: Loc) -> Option<usize> {
        let Some(mut attr) = loc.attr() else { return Some(loc.0 as usize) };
        loop {
            match self[attr] {
                AttrKind::Loc(LocKind::Offset(offset)) => return Some(offset),
                AttrKind::Loc(LocKind::CallSite(callee, _)) => attr = callee,
                _ => return None,
            }
        }
    }
}

#[test]
fn the_unknown_location_is_the_unknown_attribute() {
    assert_eq!(Loc::UNKNOWN.attr(), Some(Attr::UNKNOWN_LOC));
}
