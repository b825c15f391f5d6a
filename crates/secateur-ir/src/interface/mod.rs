//! What passes ask of ops in place of their names.
//!
//! An interface is any type. An op lists values of such types under `implements`, and
//! [`Body::interface`] finds one by its type, so another crate can add its own.

mod call;
mod control;
mod inline;
mod memory;
mod symbol;

use std::any::Any;

pub use call::*;
pub use control::*;
pub use inline::*;
pub use memory::*;
use smallvec::SmallVec;
pub use symbol::*;

use crate::{Attr, Body, Effects, Op, Rewriter, Scalar, Traits, Value};

/// The interfaces that an op, type or attribute implements.
pub type Interfaces = &'static [&'static (dyn Any + Sync)];

/// The implementations of `T` among `interfaces`.
#[inline]
pub fn find<T: 'static>(interfaces: Interfaces) -> impl Iterator<Item = &'static T> {
    interfaces.iter().filter_map(|&interface| (interface as &dyn Any).downcast_ref())
}

/// Tells which values are constant, in fact or by an analysis's supposition.
pub type Constants<'a> = &'a dyn Fn(Value) -> Option<Attr>;

/// The effects of an op with [`Traits::DYNAMIC_EFFECTS`].
pub struct DynamicEffects(pub fn(&Body, Op) -> Effects);

/// Whether an op that is not [`Traits::PURE`] is defined, and ends, for the operands that it has.
/// For an op with regions this covers the op itself, and the ops inside must be asked too.
pub struct Speculatable(pub fn(&Body, Op) -> bool);

/// How an op with [`Traits::PROMISES`] that takes over the uses of another is left with only
/// the promises that both make.
pub struct Intersect(pub fn(&mut Body, survivor: Op, other: Op));

impl Body {
    /// Prepares `survivor` for taking over the uses of `other`, which computes the same.
    #[inline]
    pub fn intersect_promises(&mut self, survivor: Op, other: Op) {
        if self.has(survivor, Traits::PROMISES) {
            self.interface(survivor).into_iter().for_each(|Intersect(intersect)| intersect(self, survivor, other));
        }
    }
}

/// Whether the block of an op must stay apart from blocks that do the same, with the operands that it has.
pub struct Unmergeable(pub fn(&Body, Op) -> bool);

/// A [`Traits::CONSTRAINED`](crate::Traits::CONSTRAINED) op that can become invalid when an operand is replaced by an
/// equal value. This rule makes it valid again, and runs after each pass.
pub struct Mend(pub fn(&mut Rewriter, Op) -> Option<()>);

/// Why running an op has no meaning: undefined behaviour.
pub type Undefined = &'static str;

/// The results of an op for one element.
pub type Scalars = SmallVec<[Scalar; 2]>;

/// An op's arithmetic on one element, written once for folding, SCCP and the interpreter. Operands may be poison.
pub struct Elementwise(pub fn(&Body, Op, &[Scalar]) -> Result<Scalars, Undefined>);
