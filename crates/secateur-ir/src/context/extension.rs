//! Types and attributes beyond the builtin ones: those that a dialect declares, and those of unknown dialects.

use super::Attr;
use crate::decl::by_address;
use crate::interface::Interfaces;

/// A type or attribute of an unknown dialect, kept as its text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Opaque {
    /// Everything after the `#` or `!`, without the aliases that it mentions.
    pub text: Box<[u8]>,
    /// What those aliases stand for, each with its offset in `text`. A type is wrapped in an attribute.
    pub mentions: Box<[(usize, Attr)]>,
}

/// A type or attribute that a known dialect declares.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Custom {
    /// Its kind.
    pub decl: &'static CustomDecl,
    /// Its parameters.
    pub params: Box<[Attr]>,
}

/// A kind of [`Custom`] type or attribute. Declare it as a `static`: its address is its identity.
pub struct CustomDecl {
    /// Its name, with the dialect's: `ll.struct`.
    pub name: &'static str,
    /// Its syntax, and whatever else a format or a pass wants to know.
    pub interfaces: Interfaces,
}

/// A set of keywords with a number for each. Declare it as a `static`: its address is its identity.
pub struct EnumDecl {
    /// Its name, with the dialect's: `arith.fastmath`. With a space for the dot, MLIR writes the name inside the
    /// brackets: `#index<cmp_predicate eq>`.
    pub name: &'static str,
    /// The keywords. Among flags, one that stands for several bits comes before them.
    pub cases: &'static [(&'static str, u32)],
    /// What is written between two flags. `None` if a value is one case and not a set of flags.
    pub separator: Option<&'static str>,
}

by_address!(CustomDecl, EnumDecl);

impl EnumDecl {
    /// The number of `keyword`.
    pub fn value(&self, keyword: &[u8]) -> Option<u32> {
        self.cases.iter().find(|(case, _)| case.as_bytes() == keyword).map(|&(_, value)| value)
    }

    /// The keywords that spell `value`.
    pub fn keywords(&self, value: u32) -> impl Iterator<Item = &'static str> {
        let (mut left, flags) = (value, self.separator.is_some() && value != 0);
        let spells = move |&&(_, case): &&(&str, u32)| {
            let applies = if flags { case != 0 && left & case == case } else { case == value };
            left &= if applies { !case } else { !0 };
            applies
        };
        self.cases.iter().filter(spells).map(|&(keyword, _)| keyword)
    }
}
