//! What a program needs, across blocks, regions and calls.
//!
//! Nothing is live until an effect or a public result needs it, so dead cycles of any kind are found. A *slot* is a
//! value that others feed: a block argument, a loop-carried value, a region's result, a function's parameter or
//! result. A slot goes together with all its feeds, or stays with them all. An operand that must stay although its
//! value is never read is a *filler*: any value will do, poison too.

mod calls;
mod regions;
mod solver;
mod why;

use secateur_ir::interface::{Kept, Transfer};
use secateur_ir::{Block, Body, Def, Handle, Op, Set, Table, Traits, Use, Value};

use self::calls::Message;
use self::solver::Solver;
use self::why::{Because, Link};
pub use self::why::{Chain, Reason, Step};
use super::exchange::exchange;
use super::flow::Unit;
use super::symbols::{BodyId, SymbolGraph};

/// What a program needs.
pub struct Liveness {
    bodies: Vec<Needs>,
}

/// How the analysis is run.
#[derive(Clone, Copy, Default)]
pub struct Settings {
    /// Whether ops with regions keep all their slots, and stay as empty shells in code that never runs.
    pub keep_region_slots: bool,
    /// Whether to record what [`Liveness::why`] needs.
    pub explain: bool,
}

/// How much a value is needed.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    #[default]
    Dead,
    /// It is a slot that cannot go, but nothing reads it.
    Stays,
    Live,
}

/// What one body needs.
#[derive(Default)]
pub(crate) struct Needs {
    /// The blocks that may run. One is settled before any op in it is visited.
    running: Set<Block>,
    kept: Set<Op>,
    values: Table<Value, Need>,
    /// For each result of its function, whether it stays.
    results: Vec<bool>,
    /// The operands for which any value will do.
    pub fillers: Vec<Use>,
    /// The transfers that forward values, in the ops that stay. Those of one op are adjacent.
    pub forwards: Vec<Forward>,
    links: Vec<Link>,
}

/// A transfer of the op `holder`, which follows the op or terminator `from`.
#[derive(Clone)]
pub(crate) struct Forward {
    pub holder: Op,
    pub from: Op,
    pub transfer: Transfer,
}

impl Liveness {
    /// Analyses `root`, of which `graph` was made.
    pub fn new(graph: &SymbolGraph, root: &Body, settings: Settings) -> Self {
        let mut solvers: Vec<_> = Unit::all(graph, root).map(|unit| Solver::new(unit, settings)).collect();
        exchange(&mut solvers, vec![(BodyId::ROOT, Message::Open(Because::Given(Reason::Public)))]);
        exchange(&mut solvers, graph.body_ids().map(|id| (id, Message::Abandon)).collect());
        Self { bodies: solvers.into_iter().map(|solver| solver.needs).collect() }
    }

    /// Whether `op`, of the body `ir` that the graph calls `id`, would be erased with the dead values.
    pub fn is_dead(&self, id: BodyId, ir: &Body, op: Op) -> bool {
        self.of(id).is_dead(ir, op)
    }

    /// Whether `block`, of the body `id`, may run.
    pub fn may_run(&self, id: BodyId, block: Block) -> bool {
        self.of(id).running.contains(block)
    }

    pub(crate) fn of(&self, id: BodyId) -> &Needs {
        &self.bodies[id.index()]
    }
}

impl Needs {
    /// Weak ops need nothing and nothing needs them, so they stay with the op around them. So do their constants.
    #[inline]
    pub fn is_dead(&self, ir: &Body, op: Op) -> bool {
        let is_weakly_used = || ir.has(op, Traits::CONSTANT) && ir.weak_uses(ir.result(op)).next().is_some();
        !self.keeps(op)
            && (!(ir.has(op, Traits::WEAK) || is_weakly_used())
                || ir.parent(op).is_some_and(|outer| !self.keeps(outer)))
    }

    #[inline]
    pub fn keeps(&self, op: Op) -> bool {
        self.kept.contains(op)
    }

    #[inline]
    pub fn is_live(&self, value: Value) -> bool {
        self.values[value] == Need::Live
    }

    /// Whether the slot `value` stays.
    #[inline]
    pub fn stays(&self, value: Value) -> bool {
        self.values[value] != Need::Dead
    }

    /// What is left of the signature of the function whose body is `ir`, unless all of it is.
    pub fn signature(&self, ir: &Body) -> Option<Kept> {
        let params: Vec<_> = ir.args(ir.entry(ir.root())?).iter().map(|&param| self.stays(param)).collect();
        (params.contains(&false) || self.results.contains(&false))
            .then(|| Kept { params, results: self.results.clone() })
    }
}

/// The position of `value` among the results of its op or the arguments of its block.
fn position(ir: &Body, value: Value) -> usize {
    let (Def::Result(_, position) | Def::Arg(_, position)) = ir.origin(value);
    position
}
