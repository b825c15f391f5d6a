//! Replacing a block argument that receives the same value along every edge.

use secateur_ir::{Block, Body, Def, Set, Traits, User, Value};

/// Leaves the uniform arguments unused. With `joins_only`, a block with one predecessor keeps its own, as in MLIR.
pub(super) fn replace_uniform_args(ir: &mut Body, joins_only: bool) {
    let is_open = |&block: &Block| {
        let mut predecessors = ir.predecessors(block);
        !ir.args(block).is_empty()
            && predecessors.next().is_some_and(|first| !joins_only || predecessors.any(|other| other != first))
            && !ir.incoming(block).any(|edge| ir.is_opaque_edge(edge))
    };
    let mut pending: Vec<_> = ir.all_blocks().filter(is_open).flat_map(|block| ir.args(block)).copied().collect();
    let mut open: Set<Value> = pending.iter().copied().collect();
    pending.reverse();
    while let Some(arg) = pending.pop() {
        let Some(value) = open.contains(arg).then(|| only_value(ir, arg)).flatten() else { continue };
        open.remove(arg);
        pending.extend(ir.uses(arg).filter_map(|used| match ir.user(used) {
            User::Edge(edge) => Some(ir.args(ir.target(edge))[ir.use_index(used)]),
            User::Op(_) => None,
        }));
        ir.replace_uses(arg, value);
    }
}

/// The one value, besides itself, that `arg` receives. The result of a terminator exists only on its edge.
fn only_value(ir: &Body, arg: Value) -> Option<Value> {
    let Def::Arg(block, at) = ir.origin(arg) else { return None };
    let mut received = ir.incoming(block).map(|edge| ir.edge_args(edge)[at]).filter(|&value| value != arg);
    let first = received.next()?;
    let from_terminator = ir.definer(first).is_some_and(|op| ir.has(op, Traits::TERMINATOR));
    (!from_terminator && received.all(|other| other == first)).then_some(first)
}
