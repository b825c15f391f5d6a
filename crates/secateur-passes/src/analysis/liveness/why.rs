//! Explaining what keeps an op.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use secateur_ir::{Handle, Op, Value};

use super::Liveness;
use crate::analysis::symbols::BodyId;

/// What one op of a chain has to do with the one before it, or why the chain ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It uses the value.
    Used,
    /// It passes the value to a block, into a region or out of one.
    Passed,
    /// It passes the value to a function.
    Argument,
    /// It returns the value.
    Returned,
    /// It is a call that receives the value.
    Received,
    /// It is inside the op before.
    Inside,
    /// The op before ends one of its blocks.
    Steered,
    /// It refers to the symbol that is, or that holds, the op before.
    Named,
    /// The last op may have an effect.
    Effect,
    /// The last op is unknown, so it may do anything.
    Unknown,
    /// The last op defines a symbol.
    Symbol,
    /// The last op ends a block of its function.
    Control,
    /// The function can be called from outside.
    Public,
    /// The function is named by something that is not a call of it.
    AddressTaken,
    /// The function's signature cannot change.
    Rigid,
    /// The last op must have an operand there, and poison will not do.
    Filler,
}

/// What keeps an op.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chain {
    /// The ops that need it, nearest first.
    pub steps: Vec<Step>,
    /// Why the last of them, or else the op itself, is needed.
    pub end: Reason,
}

/// One op of a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// The body that holds it.
    pub body: BodyId,
    /// The op.
    pub op: Op,
    /// What it has to do with the op before.
    pub reason: Reason,
}

/// Something in a body that can be needed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Item {
    Op(Op),
    Value(Value),
    /// The result of its function at a position.
    Result(usize),
    /// What the callee gives a call at a position.
    Received(Op, usize),
}

#[derive(Clone, Copy)]
pub(super) enum Because {
    /// Something else is needed.
    Of(BodyId, Item),
    /// No further cause is looked for.
    Given(Reason),
}

/// One cause of needing `item`, with the op that connects the two.
pub(super) struct Link {
    pub item: Item,
    pub through: Option<(Op, Reason)>,
    pub because: Because,
}

type Point = (BodyId, Item);

impl Liveness {
    /// The shortest chain from `op` to something that is needed for its own sake. `None` if nothing needs `op`, or if
    /// [`Settings::explain`](super::Settings::explain) was off.
    pub fn why(&self, body: BodyId, op: Op) -> Option<Chain> {
        self.shortest_chain(body, Item::Op(op))
    }

    /// The same as [`Liveness::why`], for a value such as a block's argument.
    pub fn why_value(&self, body: BodyId, value: Value) -> Option<Chain> {
        self.of(body).is_live(value).then(|| self.shortest_chain(body, Item::Value(value)))?
    }

    fn shortest_chain(&self, body: BodyId, start: Item) -> Option<Chain> {
        let mut causes = FxHashMap::<Point, Vec<&Link>>::default();
        for (index, needs) in self.bodies.iter().enumerate() {
            needs.links.iter().for_each(|link| causes.entry((BodyId::at(index), link.item)).or_default().push(link));
        }
        // Links that pass through no op are free, so they go to the front of the queue.
        let mut queue = VecDeque::from([(Because::Of(body, start), None)]);
        let mut reached_by = FxHashMap::<Point, Option<(Point, &Link)>>::default();
        let (end, last) = loop {
            let (point, from) = match queue.pop_front()? {
                (Because::Given(reason), from) => break (reason, from),
                (Because::Of(body, item), from) => ((body, item), from),
            };
            let Entry::Vacant(entry) = reached_by.entry(point) else { continue };
            entry.insert(from);
            for &link in causes.get(&point).into_iter().flatten() {
                let next = (link.because, Some((point, link)));
                if link.through.is_some() { queue.push_back(next) } else { queue.push_front(next) }
            }
        };
        let links = std::iter::successors(last, |(point, _)| reached_by[point]);
        let mut steps: Vec<_> =
            links.filter_map(|((body, _), link)| link.through.map(|(op, reason)| Step { body, op, reason })).collect();
        steps.reverse();
        Some(Chain { steps, end })
    }
}
