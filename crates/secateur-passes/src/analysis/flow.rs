//! Following values and control through regions and calls.

use secateur_ir::interface::{Call, Function, RegionFlow, Transfer};
use secateur_ir::{Body, Foreign, Handle, Op, Region, Table, Traits, Value};

use super::symbols::{BodyId, CallSite, SymbolGraph};

/// The terminators by which control leaves `regions`.
pub(crate) fn exits(ir: &Body, regions: &[Region]) -> impl Iterator<Item = Op> {
    let blocks = regions.iter().flat_map(|&region| ir.blocks(region));
    blocks.filter_map(|block| ir.last_op(block)).filter(|&last| ir.edges(last).is_empty())
}

/// Whether the terminator `op` may pass anything to anywhere. Op facts do not say where values go.
pub(crate) fn is_opaque_exit(ir: &Body, op: Op) -> bool {
    ir.is::<Foreign>(op)
}

/// The flow of `op`, unless one of its regions has an opaque exit.
pub(crate) fn known_flow(ir: &Body, op: Op) -> Option<&'static RegionFlow> {
    ir.interface(op).filter(|_| !exits(ir, ir.regions(op)).any(|exit| is_opaque_exit(ir, exit)))
}

/// The input to which `transfer`, of `op`, forwards the operand at `position`.
pub(crate) fn destination(ir: &Body, op: Op, transfer: &Transfer, position: usize) -> Option<Value> {
    let offset = transfer.operands.contains(&position).then(|| position - transfer.operands.start)?;
    transfer.inputs(ir, op).get(offset).copied()
}

/// Whether `op` gives the results of the function that it is in.
pub(crate) fn is_return(ir: &Body, op: Op) -> bool {
    ir.has(op, Traits::RETURN) && ir.parent(op).is_none()
}

/// A body, as a part of the program.
pub(crate) struct Unit<'a> {
    pub id: BodyId,
    pub ir: &'a Body,
    pub graph: &'a SymbolGraph,
    /// The op that owns it, with the body of that op, if it is a function and inside the graph.
    pub function: Option<(&'static Function, &'a Body, Op)>,
    callees: Table<Op, Option<BodyId>>,
}

impl<'a> Unit<'a> {
    /// One for each body of `root`.
    pub fn all(graph: &'a SymbolGraph, root: &'a Body) -> impl Iterator<Item = Self> {
        let bodies = graph.bodies(root);
        graph.body_ids().map(move |id| {
            let host = graph[id].host.map(|(holder, op)| (bodies[holder.index()], op));
            let function = host.and_then(|(holder, op)| Some((holder.interface(op)?, holder, op)));
            let mut callees = Table::default();
            for &CallSite { op, callee } in graph[id].calls.iter().rev().filter(|call| graph[call.callee].is_exact) {
                callees[op] = graph[callee].body;
            }
            Self { id, ir: bodies[id.index()], graph, function, callees }
        })
    }

    /// The body that `op` runs, if it is a call and that is known.
    #[inline]
    pub fn callee(&self, op: Op) -> Option<(&'static Call, BodyId)> {
        self.callees[op].and_then(|callee| Some((self.ir.interface(op)?, callee)))
    }

    /// The arguments of its entry block.
    pub fn params(&self) -> &'a [Value] {
        self.ir.entry_args(self.ir.root())
    }

    /// The number of its function's results.
    pub fn result_count(&self) -> usize {
        self.function.map_or(0, |(function, holder, op)| (function.signature)(holder, op).1.len())
    }

    /// Whether `op` is a call that must stay a tail call.
    #[inline]
    pub fn must_tail(&self, op: Op) -> bool {
        let ir = self.ir;
        // The position is much cheaper to test than the interface. A cast may stand between the call and the return.
        let following = std::iter::successors(ir.next_op(op), |&next| ir.next_op(next));
        following.take(2).any(|next| ir.traits(next).intersects(Traits::RETURN | Traits::WEAK))
            && ir.interface::<Call>(op).is_some_and(|call| (call.must_tail)(ir, op))
    }
}
