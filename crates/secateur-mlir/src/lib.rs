//! MLIR 22 text, read and written.
//!
//! Ops say how they are spelled: most with a [format string](syntax), a few with a hand-written [`Syntax`] that
//! drives the [`Parser`] and the [`Printer`].

pub mod builtin;
mod parse;
mod print;
pub mod syntax;

pub use parse::{Argument, Draft, MAX_ALIAS_EXPANSION, Parser, parse, parse_range};
pub use print::{PrintOptions, Printer, RegionStyle, Writer, notation, print};
pub use syntax::{CustomSyntax, Directive, EdgeSizes, Item, Named, Names, NoProperties, Spellable, Syntax};
