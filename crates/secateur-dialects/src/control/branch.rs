//! Terminators that choose an edge.

use secateur_ir::interface::Branch;
use secateur_ir::{Block, Body, Edge, NewOp, Op, Place, Rewriter, Values, View};

use super::{assume_condition, real_ops};

/// Replaces the branch `op` by a jump along its edge number `taken`.
pub(super) fn take_edge(rw: &mut Rewriter, op: Op, taken: usize) -> Option<()> {
    let edge = rw.edges(op)[taken];
    let jump = NewOp::new(rw.interface::<Branch>(op)?.jump).edge(rw.target(edge), rw.edge_args(edge));
    rw.loc = rw.loc(op);
    rw.at(Place::Before(op)).replace_with(op, jump)
}

/// Whether two edges pass the same values to the same block.
pub(super) fn same_destination(ir: &Body, a: Edge, b: Edge) -> bool {
    ir.target(a) == ir.target(b) && ir.edge_args(a) == ir.edge_args(b)
}

/// The target of `edge`, if it runs only just after that edge is taken.
pub(super) fn own_target(ir: &Body, edge: Edge) -> Option<Block> {
    Some(ir.target(edge)).filter(|&target| ir.only_incoming(target).is_some() && ir.anchor(target).is_none())
}

/// A branch on a constant is a jump.
pub fn take_known_edge(rw: &mut Rewriter, op: Op) -> Option<()> {
    rw.operands(op).iter().find_map(|&operand| rw.constant(operand))?;
    let taken = (rw.interface::<Branch>(op)?.taken)(rw, op, &|value| rw.constant(value))?;
    take_edge(rw, op, taken)
}

/// A branch whose edges all do the same is a jump.
pub fn jump_to_only_destination(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (&first, others) = rw.edges(op).split_first()?;
    others.iter().all(|&other| same_destination(rw, first, other)).then_some(())?;
    take_edge(rw, op, 0)
}

/// `branch %c, ^a(%x), ^a(%y)` is `jump ^a(select(%c, %x, %y))`, if nothing else leads to `^a`.
pub fn select_edge_args<Select: View>(rw: &mut Rewriter, op: Op) -> Option<()> {
    let &[if_true, if_false] = rw.edges(op) else { return None };
    let (target, condition) = (rw.target(if_true), rw.operands(op)[0]);
    (target == rw.target(if_false) && rw.incoming(target).nth(2).is_none()).then_some(())?;
    let pairs: Vec<_> = rw.edge_args(if_true).iter().copied().zip(rw.edge_args(if_false).iter().copied()).collect();
    let select = |a, b| NewOp::new(Select::DECL).group(&[condition]).group(&[a]).group(&[b]);
    let passed: Values = pairs.into_iter().map(|(a, b)| if a == b { a } else { rw.value(select(a, b)) }).collect();
    rw.redirect(if_true, target, &passed);
    take_edge(rw, op, 0)
}

/// In a block that only one edge of `branch %c` leads to, `%c` is known.
pub fn propagate_branch_condition(rw: &mut Rewriter, op: Op) -> Option<()> {
    let &[if_true, if_false] = rw.edges(op) else { return None };
    let (condition, blocks) = (rw.operands(op)[0], [if_true, if_false].map(|edge| own_target(rw, edge)));
    assume_condition(rw, condition, blocks)
}

/// Of two edges, one to a block that is just `Unreachable` is never taken.
pub fn avoid_unreachable<Unreachable: View>(rw: &mut Rewriter, op: Op) -> Option<()> {
    let edges @ [_, _] = rw.edges(op) else { return None };
    let is_doomed = |&edge: &Edge| real_ops(rw, rw.target(edge)).next().is_some_and(|op| rw.is::<Unreachable>(op));
    let doomed = edges.iter().position(is_doomed)?;
    take_edge(rw, op, 1 - doomed)
}
