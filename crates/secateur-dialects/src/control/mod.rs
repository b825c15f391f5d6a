//! Rules for control flow that name no dialect. An op gets one by listing it.
//!
//! - A jump, which has [`Traits::JUMP`]: [`merge_into_predecessor`].
//! - Any terminator with edges: [`skip_empty_blocks`].
//! - Any [`Branch`]: [`take_known_edge`], [`jump_to_only_destination`], [`thread_known_edges`].
//! - A branch on an `i1`, whose first edge is for true: [`select_edge_args`], [`propagate_branch_condition`],
//!   [`avoid_unreachable`], [`flatten_short_arms`].
//! - A switch, which has [`Cases`]: [`drop_default_cases`], [`narrow_later_switches`].
//! - An op with [`RegionFlow`]: [`inline_only_path`], [`forward_unchanged_values`], [`merge_duplicate_values`],
//!   [`drop_unused_values`].
//!
//! [`Branch`]: secateur_ir::interface::Branch
//! [`RegionFlow`]: secateur_ir::interface::RegionFlow

mod branch;
mod carried;
mod inline;
mod jump;
mod shortcut;
mod switch;

pub use branch::*;
pub use carried::*;
pub use inline::*;
pub use jump::*;
use secateur_ir::{Block, Body, List, Op, Rewriter, Traits, Type, Use, User, Value};
pub use shortcut::*;
pub use switch::*;

/// The uses of `value` in `block`, at any depth. It searches the uses or the ops, whichever are fewer.
fn uses_in(ir: &Body, value: Value, block: Block) -> List<Use> {
    let ops = || ir.walk_from(ir.first_op(block)).filter(|&op| !ir.has(op, Traits::WEAK));
    let mut spare_ops = ops();
    if ir.uses(value).all(|_| spare_ops.next().is_some()) {
        let home = ir.value_block(value);
        let around = |used| ir.ancestors(ir.user_op(used)).map(|op| ir.block_of(op));
        return ir
            .uses(value)
            .filter(|&used| around(used).find(|&at| at == block || at == home) == Some(block))
            .collect();
    }
    let slots = ops().flat_map(|op| operand_slots(ir, op)).filter(|&(_, _, used)| used == value);
    slots.map(|(user, at, _)| ir.use_at(user, at)).collect()
}

/// Each operand of `op` and of its edges: who has it, at which position, and its value.
pub(crate) fn operand_slots(ir: &Body, op: Op) -> impl Iterator<Item = (User, usize, Value)> {
    let edges = ir.edges(op).iter().map(|&edge| (User::Edge(edge), ir.edge_args(edge)));
    let users = std::iter::once((User::Op(op), ir.operands(op))).chain(edges);
    users.flat_map(|(user, values)| values.iter().enumerate().map(move |(at, &value)| (user, at, value)))
}

/// Replaces `condition` by true in the first of two blocks, and by false in the second.
pub fn assume_condition(rw: &mut Rewriter, condition: Value, blocks: [Option<Block>; 2]) -> Option<()> {
    if rw.only_use(condition).is_some() || rw.constant(condition).is_some() {
        return None;
    }
    let mut changed = None;
    for (block, truth) in blocks.into_iter().zip([1, 0]) {
        if let Some(uses) = block.map(|block| uses_in(rw, condition, block)).filter(|uses| !uses.is_empty()) {
            let known = rw.make_int(truth, Type::I1);
            uses.into_iter().for_each(|used| rw.set_use(used, known));
            changed = Some(());
        }
    }
    changed
}

/// The ops of `block` that do something: all but debug records.
fn real_ops(ir: &Body, block: Block) -> impl Iterator<Item = Op> {
    ir.ops(block).filter(|&op| !ir.has(op, Traits::WEAK))
}
