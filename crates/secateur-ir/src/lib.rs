//! The SSA core that every format and every pass of Secateur shares.
//!
//! A [`Context`] interns types, attributes and names. A [`Body`] holds the ops of one function or module, addressed
//! by small `Copy` handles. An [`OpDecl`], written with [`ops!`], says everything about one kind of op.
//!
//! A [`Rewriter`] dereferences to its body, and a body to its context, so one `ir` answers every question.

mod body;
mod context;
mod decl;
mod diagnostic;
mod dominance;
mod facts;
mod handle;
pub mod interface;
mod module;
mod number;
mod rewriter;
mod source;
mod symbols;
mod verify;

pub use body::*;
pub use context::*;
pub use decl::*;
pub use diagnostic::{Diagnostic, Result, closest};
pub use dominance::{Dominators, reverse_postorder};
pub use facts::OpFacts;
pub use handle::{Handle, Set, Table};
pub use module::{Module, Resource, ResourceValue};
pub use number::*;
pub use rewriter::Rewriter;
pub use source::{Source, Storage};
pub use symbols::{SymbolTable, Symbols};
pub use verify::{verify, verify_body};

/// A list that is usually short.
pub type List<T> = smallvec::SmallVec<[T; 4]>;
/// A short list of values.
pub type Values = List<Value>;
/// A short list of types.
pub type Types = List<Type>;

/// How deeply regions, types and attributes may nest in an input.
pub const MAX_NESTING: usize = 16_384;

/// Runs one level of a recursion whose depth the input chooses, on a stack that grows as needed.
#[inline]
pub fn recurse<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(256 << 10, 8 << 20, level)
}
