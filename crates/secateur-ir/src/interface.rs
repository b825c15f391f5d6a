//! What passes ask of ops in place of their names.
//!
//! An interface is any type. An op lists values of such types under `implements`, and
//! [`Body::interface`] finds one by its type, so another crate can add its own.

use std::any::Any;
use std::ops::Range;

use smallvec::SmallVec;

use crate::{Attr, Body, Effects, List, Op, OpDecl, Region, Scalar, Value};

/// The interfaces that an op, type or attribute implements.
pub type Interfaces = &'static [&'static (dyn Any + Sync)];

/// The implementations of `T` among `interfaces`.
#[inline]
pub fn find<T: 'static>(interfaces: Interfaces) -> impl Iterator<Item = &'static T> {
    interfaces.iter().filter_map(|&interface| (interface as &dyn Any).downcast_ref())
}

/// Tells which values are constant, in fact or by an analysis's supposition.
pub type Constants<'a> = &'a dyn Fn(Value) -> Option<Attr>;

/// The effects of an op with [`Traits::DYNAMIC_EFFECTS`](crate::Traits::DYNAMIC_EFFECTS).
pub struct DynamicEffects(pub fn(&Body, Op) -> Effects);

/// Whether an op that is not [`Traits::PURE`](crate::Traits::PURE) is defined, and ends, for the operands that it has.
/// For an op with regions this covers the op itself, and the ops inside must be asked too.
pub struct Speculatable(pub fn(&Body, Op) -> bool);

/// Why running an op has no meaning: undefined behaviour.
pub type Undefined = &'static str;

/// The results of an op for one element.
pub type Scalars = SmallVec<[Scalar; 2]>;

/// An op's arithmetic on one element, written once for folding, SCCP and the interpreter. Operands may be poison.
pub struct Elementwise(pub fn(&Body, Op, &[Scalar]) -> Result<Scalars, Undefined>);

/// A terminator that picks one of its edges by the values of its operands, and does nothing else.
pub struct Branch {
    /// The position of the edge that it takes, if the constants decide that.
    pub taken: fn(&Body, Op, Constants) -> Option<usize>,
    /// The [`Traits::JUMP`](crate::Traits::JUMP) op of its dialect.
    pub jump: &'static OpDecl,
}

/// How control and values move into, between and out of an op's regions.
///
/// The function gives the transfers that can follow `from`, which is the op itself, on entry, or a terminator
/// without edges in one of its regions. With no constants, it gives every transfer that the op's structure has.
/// Operands that no transfer forwards steer the op. Arguments and results that none fills are computed by it.
pub struct RegionFlow(pub fn(ir: &Body, op: Op, from: Op, constants: Constants) -> List<Transfer>);

/// One step of a [`RegionFlow`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transfer {
    /// The region that control enters. `None` if it leaves the op.
    pub to: Option<Region>,
    /// The operands of the op or terminator that are forwarded.
    pub operands: Range<usize>,
    /// The position of the first entry argument, or result, that receives them.
    pub first_input: usize,
}

impl Transfer {
    /// The entry arguments, or results of `op`, that receive the forwarded operands.
    pub fn inputs<'a>(&self, ir: &'a Body, op: Op) -> &'a [Value] {
        let all = self.to.map_or(ir.results(op), |region| ir.entry(region).map_or(&[], |entry| ir.args(entry)));
        all.get(self.first_input..).unwrap_or_default()
    }
}
