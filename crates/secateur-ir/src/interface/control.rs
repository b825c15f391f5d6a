//! How control moves between blocks and regions.

use std::ops::Range;

use super::Constants;
use crate::{Body, List, Op, OpDecl, Region, Value};

/// A terminator that picks one of its edges by the values of its operands, and does nothing else.
pub struct Branch {
    /// The position of the edge that it takes, if the constants decide that.
    pub taken: fn(&Body, Op, Constants) -> Option<usize>,
    /// The [`Traits::JUMP`](crate::Traits::JUMP) op of its dialect.
    pub jump: &'static OpDecl,
}

/// An op that the edges to its block require there, such as a landing pad. It stays even if the block never runs.
pub struct Landing;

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
        let all = self.to.map_or(ir.results(op), |region| ir.entry_args(region));
        all.get(self.first_input..).unwrap_or_default()
    }
}

/// An op that may run its regions many times. They see the values around it, and an op that needs no others can
/// stand before it instead.
pub struct Loop;

/// An op that runs its regions one at a time, on the thread and in the stack frame of the function around it.
pub struct Sequential;
