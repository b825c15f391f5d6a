//! Branches that need not be taken: short arms run either way, and an edge that decides a branch goes past it.

use secateur_ir::interface::{Branch, Speculatable};
use secateur_ir::{Attr, Block, Body, Def, Edge, List, NewOp, Op, Place, Rewriter, Traits, Value, Values, View};

use super::branch::{own_target, take_edge};
use super::real_ops;

/// The most ops, selects included, that may run on both paths in place of a branch.
const SPECULATED_OPS: usize = 4;
/// The most edges of a branch that is decided for each edge into its block. It keeps that linear.
const THREADED_WAYS: usize = 64;

/// The ops of the block that only `edge` leads to, and its jump, if they are few and can run anywhere.
fn short_arm(ir: &Body, edge: Edge) -> Option<(List<Op>, Edge)> {
    let block = own_target(ir, edge).filter(|&block| ir.args(block).is_empty())?;
    let jump = ir.last_op(block).filter(|&last| ir.has(last, Traits::JUMP))?;
    let is_safe = |op| ir.has(op, Traits::PURE) || ir.interface::<Speculatable>(op).is_some_and(|it| it.0(ir, op));
    let ops: List<_> = real_ops(ir, block).take_while(|&op| op != jump).take(SPECULATED_OPS + 1).collect();
    ops.iter().all(|&op| is_safe(op) && ir.regions(op).is_empty()).then(|| (ops, ir.edges(jump)[0]))
}

/// Two paths that meet again after a few harmless ops become those ops and selects.
pub fn flatten_short_arms<Select: View>(rw: &mut Rewriter, op: Op) -> Option<()> {
    let &[if_true, if_false] = rw.edges(op) else { return None };
    let ways = |edge| [Some((List::new(), edge)), short_arm(rw, edge)].into_iter().flatten().collect::<List<_>>();
    let (true_ways, false_ways) = (ways(if_true), ways(if_false));
    let mut pairs = true_ways.iter().flat_map(|a| false_ways.iter().map(move |b| (a, b)));
    let ((true_ops, a), (false_ops, b)) = pairs.find(|(a, b)| rw.target(a.1) == rw.target(b.1))?;
    let passed: Vec<_> = rw.edge_args(*a).iter().copied().zip(rw.edge_args(*b).iter().copied()).collect();
    let selects = passed.iter().filter(|(a, b)| a != b).count();
    (true_ops.len() + false_ops.len() + selects <= SPECULATED_OPS).then_some(())?;

    let (condition, target) = (rw.operands(op)[0], rw.target(*a));
    true_ops.iter().chain(false_ops).for_each(|&moved| rw.move_op(moved, Place::Before(op)));
    let select = |a, b| NewOp::new(Select::DECL).group(&[condition]).group(&[a]).group(&[b]);
    let passed: Values = passed.into_iter().map(|(a, b)| if a == b { a } else { rw.value(select(a, b)) }).collect();
    rw.redirect(if_true, target, &passed);
    take_edge(rw, op, 0)
}

/// The branch that is all there is in `block`, if it is on an argument, and the arguments serve nothing else.
fn bare_branch(ir: &Body, block: Block) -> Option<(Op, &'static Branch)> {
    let op = real_ops(ir, block).next()?;
    (1..=THREADED_WAYS).contains(&ir.edges(op).len()).then_some(())?;
    let is_own = |&value: &Value| matches!(ir.origin(value), Def::Arg(home, _) if home == block);
    (ir.operands(op).iter().any(is_own) && ir.anchor(block).is_none()).then_some(())?;
    let stays = |&arg: &Value| ir.users(arg).all(|user| user == op);
    ir.args(block).iter().all(stays).then(|| Some((op, ir.interface(op)?)))?
}

/// Where the bare branch of `block` goes when the block is given `args`, and what it passes.
fn decide(ir: &Body, block: Block, (op, branch): (Op, &Branch), args: &[Value]) -> Option<(Block, Values)> {
    let outside = |value| match ir.origin(value) {
        Def::Arg(home, at) if home == block => args[at],
        _ => value,
    };
    let edge = ir.edges(op)[(branch.taken)(ir, op, &|value| ir.constant(outside(value)))?];
    Some((ir.target(edge), ir.edge_args(edge).iter().map(|&value| outside(value)).collect()))
}

/// An edge that passes a constant to a block that only branches on it leads straight to where that branch goes.
pub fn thread_known_edges(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (block, before) = (rw.block_of(op), rw.revision());
    let branch = if rw.args(block).is_empty() { None } else { bare_branch(rw, block) }?;
    let edges: Vec<_> = rw.incoming(block).filter(|&edge| !rw.is_opaque_edge(edge)).collect();
    for edge in edges.into_iter().rev() {
        let Some((target, args)) = decide(rw, block, branch, rw.edge_args(edge)) else { continue };
        // A ring of decided branches would pass the edge round for ever.
        if bare_branch(rw, target).and_then(|next| decide(rw, target, next, &args)).is_none() {
            rw.redirect(edge, target, &args);
        }
    }
    (rw.revision() != before).then_some(())?;
    // The blocks after this one can now be reached without its arguments.
    let records = rw.args(block).iter().flat_map(|&arg| rw.weak_uses(arg));
    for used in records.filter(|&used| rw.block_of(rw.user_op(used)) != block).collect::<Vec<_>>() {
        let (record, ty) = (rw.user_op(used), rw.ty(rw.used_value(used)));
        let poison = rw.at(Place::Before(record)).make_constant(Attr::POISON, ty);
        rw.set_use(used, poison);
    }
    Some(())
}
