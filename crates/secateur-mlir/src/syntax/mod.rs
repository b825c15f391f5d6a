//! How ops, types and attributes say how they are spelled.
//!
//! An op's `syntax` is a format string in the notation of MLIR's declarative assembly format, and prints with the
//! same spacing:
//!
//! | Element | Meaning |
//! |---|---|
//! | `` `to` ``, `` `:` `` | A keyword or punctuation |
//! | ` `` `, `` ` ` ``, `` `\n` `` | No space, a space, a new line |
//! | `$name` | A field. An edge comes with its arguments: `^bb1(%x : i32)` |
//! | `operands` | All operands, for an op with one variable group at most |
//! | `type(x)` | The types of a field, of `operands` or of `results`. Operands come before their types |
//! | `functional-type(x, y)` | `(types of x) -> types of y` |
//! | `qualified($name)` | An attribute in full, whatever its rule's spelling |
//! | `attr-dict`, `attr-dict-with-keyword` | The attributes that nothing else spells |
//! | `( ... )?`, `( ... ):( ... )?` | A group that is there if its first element is. It prints if its `^` field is there |
//! | `custom<Name>(x, y)` | The [`Directive`] of that name among the op's interfaces |
//!
//! A result whose type is not spelled gets the one that its declaration derives.

mod compile;

pub(crate) use compile::{Element, Format, Step};
use secateur_ir::{Attr, Body, NewOp, Op, OpDecl, Region, Result, Value};

use crate::{Draft, Parser, Printer, Writer};

/// An op's hand-written syntax: everything after its name.
pub struct Syntax {
    /// Reads an op of the given kind.
    pub parse: fn(&mut Parser, &'static OpDecl) -> Result<NewOp>,
    /// Writes it, starting with a space if one is due.
    pub print: fn(&mut Printer, Op),
}

/// Whether an op's custom syntax can say all that there is to say of it. If not, it is printed in generic form.
pub struct Spellable(pub fn(&Body, Op) -> bool);

/// A hand-written piece of a format string, called as `custom<Name>($a, $b)`.
pub struct Directive {
    /// What format strings call it.
    pub name: &'static str,
    /// Reads the fields.
    pub parse: fn(&mut Parser, &mut Draft, &[Item]) -> Result,
    /// Writes the fields.
    pub print: fn(&mut Printer, Op, &[Item]),
}

/// A part of an op that a format string names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    /// The group of operands with this number.
    Operands(usize),
    /// All operands.
    AllOperands,
    /// The group of results with this number.
    Results(usize),
    /// All results.
    AllResults,
    /// The attribute in this slot.
    Attr(usize),
    /// The group of regions with this number.
    Regions(usize),
    /// The group of edges with this number.
    Edges(usize),
}

/// The syntax of a dialect's type or attribute: everything after `!dialect.name` or `#dialect.name`.
pub struct CustomSyntax {
    /// Reads its parameters.
    pub parse: fn(&mut Parser) -> Result<Vec<Attr>>,
    /// Writes them.
    pub print: fn(&mut Writer, &[Attr]),
}

/// The name that an op's first result prints with: `%alloc`.
pub struct Named(pub &'static str);

/// Takes a value, and the name that it should print with.
pub type Namer<'a> = &'a mut dyn FnMut(Value, std::fmt::Arguments);

/// Names that depend on the op. A result without one joins the group of the result before it.
pub struct Names {
    /// Names results.
    pub results: fn(&Body, Op, Namer),
    /// Names the arguments of one of the op's regions.
    pub args: fn(&Body, Region, Namer),
}

impl Names {
    /// No names, to fill with struct update syntax.
    pub const NONE: Self = Self { results: |_, _, _| {}, args: |_, _, _| {} };
}

/// The property that holds, in generic form, how many arguments each edge of an op's variable group has.
pub struct EdgeSizes(pub &'static str);

/// An op whose generic form has its declared attributes among the others, and no properties.
pub struct NoProperties;

/// The property that holds the size of each group of operands in generic form.
pub(crate) const SEGMENT_SIZES: &str = "operandSegmentSizes";

/// The name of the dialect whose prefix the ops directly inside `holder` may leave out.
pub(crate) fn default_dialect(holder: &OpDecl) -> &'static str {
    if holder.traits.contains(secateur_ir::Traits::OWNS_BODY) { (holder.dialect)().name } else { "" }
}
