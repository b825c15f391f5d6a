//! Finding where a graph region uses a value before its definition.

use secateur_ir::{Block, Body, Op, Traits};

/// The first op of `block` that uses a result of itself or of a later op, where both are known ops. Every cycle
/// that a rule could follow holds such a use.
pub fn first_forward_use(ir: &Body, block: Block) -> Option<Op> {
    let is_known = |&op: &Op| !ir.has(op, Traits::UNKNOWN);
    let results = ir
        .ops(block)
        .filter(is_known)
        .flat_map(|definer| ir.results(definer).iter().map(move |&result| (definer, result)));
    let uses = results.flat_map(|(definer, result)| ir.users(result).filter(is_known).map(move |user| (definer, user)));
    let forward = uses.filter_map(|(definer, user)| {
        ir.ancestors(user).find(|&outer| ir.block_of(outer) == block).filter(|&outer| !ir.is_before(definer, outer))
    });
    forward.reduce(|first, other| if ir.is_before(other, first) { other } else { first })
}
