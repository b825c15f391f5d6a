//! Edits that simplify control flow.

use secateur_ir::interface::Branch;
use secateur_ir::{Block, Body, Def, NewOp, Op, Place, Set, Traits, Value, Values};

use super::Edit;
use super::stand_in::StandIns;

/// A branch becomes a jump along its first edge.
pub(super) const TAKE_FIRST_EDGE: Edit<Op> = Edit { sites: branches, apply: |ir, ops| take_edge(ir, ops, |_| 0) };

/// A branch becomes a jump along its last edge.
pub(super) const TAKE_LAST_EDGE: Edit<Op> =
    Edit { sites: branches, apply: |ir, ops| take_edge(ir, ops, |edges| edges - 1) };

/// A branch or jump becomes a return like one that its region has already.
pub(super) const RETURN_EARLY: Edit<Op> =
    Edit { sites: |ir| ir.walk().filter(|&op| !ir.edges(op).is_empty()).collect(), apply: return_early };

/// The blocks that nothing leads to go.
pub(super) const DROP_UNREACHABLE: Edit<()> = Edit { sites: |_| vec![()], apply: |ir, _| drop_unreachable(ir) };

/// A block loses an argument.
pub(super) const DROP_ARGS: Edit<Value> = Edit {
    sites: |ir| {
        let is_inner = |&block: &Block| ir.entry(ir.region_of(block)) != Some(block);
        let is_open = |&block: &Block| ir.incoming(block).all(|edge| !ir.is_opaque_edge(edge));
        ir.all_blocks().filter(is_inner).filter(is_open).flat_map(|block| ir.args(block).iter().copied()).collect()
    },
    apply: |ir, args| {
        let mut stand_ins = StandIns::default();
        for &arg in args {
            if let (true, Def::Arg(block, position)) = (stand_ins.replace(ir, arg), ir.origin(arg)) {
                ir.retain_args(block, |at| at != position);
            }
        }
        stand_ins.finish(ir);
    },
};

/// A jump goes: its target joins its block, or the edges into a block that only jumps lead on directly.
pub(super) const MERGE: Edit<Op> = Edit {
    sites: |ir| ir.walk().filter(|&op| ir.has(op, Traits::JUMP)).collect(),
    apply: |ir, jumps| jumps.iter().for_each(|&jump| merge(ir, jump)),
};

fn branches(ir: &Body) -> Vec<Op> {
    ir.walk().filter(|&op| ir.edges(op).len() > 1 && ir.interface::<Branch>(op).is_some()).collect()
}

fn take_edge(ir: &mut Body, branches: &[Op], choose: fn(usize) -> usize) {
    for &op in branches {
        let edge = ir.edges(op)[choose(ir.edges(op).len())];
        let jump = ir.interface::<Branch>(op).expect("only branches are listed").jump;
        end_with(ir, op, NewOp::new(jump).edge(ir.target(edge), ir.edge_args(edge)));
    }
    drop_unreachable(ir);
}

fn return_early(ir: &mut Body, branches: &[Op]) {
    let returns: Vec<_> = ir.walk().filter(|&op| ir.has(op, Traits::RETURN)).collect();
    let mut stand_ins = StandIns::default();
    for &op in branches {
        let Some(&model) = returns.iter().find(|&&other| ir.parent(other) == ir.parent(op)) else { continue };
        let (mut new, region) = (ir.describe(model), ir.region_of(ir.block_of(op)));
        let operands = ir.types(&new.operands).into_iter().map(|ty| stand_ins.get(ir, region, ty));
        if let Some(operands) = operands.collect() {
            new.operands = operands;
            end_with(ir, op, new);
        }
    }
    drop_unreachable(ir);
    stand_ins.finish(ir);
}

fn end_with(ir: &mut Body, terminator: Op, mut new: NewOp) {
    if !ir.has_uses(terminator) {
        ir.insert(Place::Before(terminator), &mut new, ir.loc(terminator));
        ir.erase(terminator);
    }
}

fn drop_unreachable(ir: &mut Body) {
    let (mut reached, mut pending) = (Set::default(), Vec::from_iter(ir.entry(ir.root())));
    while let Some(block) = pending.pop() {
        if reached.insert(block) {
            pending.extend(ir.outgoing(block).iter().map(|&edge| ir.target(edge)));
            pending.extend(ir.ops(block).flat_map(|op| ir.regions(op)).filter_map(|&region| ir.entry(region)));
        }
    }
    let is_outermost = |block| ir.region_op(ir.region_of(block)).is_none_or(|op| reached.contains(ir.block_of(op)));
    let lost: Vec<_> = ir.all_blocks().filter(|&block| !reached.contains(block) && is_outermost(block)).collect();
    ir.erase_blocks(&lost);
}

fn merge(ir: &mut Body, jump: Op) {
    let (block, edge) = (ir.block_of(jump), ir.edges(jump)[0]);
    let (target, args) = (ir.target(edge), Values::from_slice(ir.edge_args(edge)));
    let is_bare = ir.first_op(block) == Some(jump) && ir.args(block).is_empty();
    if target == block {
    } else if ir.only_incoming(target).is_some() && args.iter().all(|arg| !ir.args(target).contains(arg)) {
        ir.erase(jump);
        ir.inline_block(target, Place::End(block), &args);
    } else if is_bare && ir.entry(ir.region_of(block)) != Some(block) {
        ir.incoming(block).collect::<Vec<_>>().into_iter().for_each(|edge| ir.redirect(edge, target, &args));
        ir.erase_blocks(&[block]);
    }
}
