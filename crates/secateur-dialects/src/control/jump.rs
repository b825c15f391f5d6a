//! Getting rid of jumps: merging the blocks that one joins, and going past blocks that hold nothing else.

use std::iter::successors;

use rustc_hash::FxHashSet;
use secateur_ir::{Block, Body, Def, Edge, List, Op, Place, Rewriter, Traits, Value, Values};

use super::real_ops;

/// A block of at least this many ops stays where it is when a smaller one is merged with it.
const LARGE_BLOCK: usize = 64;

/// A path of at most this many jumps into an endless ring of jumps stays as it is written.
const SHORT_PATH: usize = 16;

/// A block that only a jump leads to becomes part of the block of that jump.
pub fn merge_into_predecessor(rw: &mut Rewriter, op: Op) -> Option<()> {
    only_jump_to(rw, rw.target(rw.edges(op)[0]))?;
    // A whole chain is merged from its head, so that each op moves once.
    let mut jump = successors(Some(op), |&jump| only_jump_to(rw, rw.block_of(jump))).last();
    while let Some(next) = jump {
        let merged = merge(rw, next);
        jump = rw.outgoing(merged).first().and_then(|&edge| only_jump_to(rw, rw.target(edge)));
    }
    Some(())
}

/// The jump to `block`, if nothing else leads there.
fn only_jump_to(ir: &Body, block: Block) -> Option<Op> {
    let jump = ir.edge_op(ir.only_incoming(block)?);
    (ir.has(jump, Traits::JUMP) && ir.block_of(jump) != block && ir.anchor(block).is_none()).then_some(jump)
}

/// Makes one block of the two that `jump` joins.
fn merge(ir: &mut Body, jump: Op) -> Block {
    let (head, edge) = (ir.block_of(jump), ir.edges(jump)[0]);
    let (tail, passed) = (ir.target(edge), Values::from_slice(ir.edge_args(edge)));
    let move_head = is_cheaper_to_move(ir, head, tail);
    ir.erase(jump);
    if !move_head {
        ir.inline_block(tail, Place::End(head), &passed);
        return head;
    }
    passed.iter().enumerate().for_each(|(at, &value)| ir.replace_uses(ir.args(tail)[at], value));
    ir.retain_args(tail, |_| false);
    let args: Values = Values::from_slice(ir.args(head)).into_iter().map(|arg| copy_arg(ir, arg, tail)).collect();
    for edge in ir.incoming(head).collect::<Vec<_>>().into_iter().rev() {
        ir.redirect(edge, tail, &Values::from_slice(ir.edge_args(edge)));
    }
    ir.block_name(head).into_iter().for_each(|name| ir.set_block_name(tail, name));
    ir.inline_block(head, Place::Start(tail), &args);
    tail
}

/// Whether `head` should move into `tail`. A block that grew at its top would otherwise move again and again.
fn is_cheaper_to_move(ir: &Body, head: Block, tail: Block) -> bool {
    let mut spare = ir.ops(tail).skip(LARGE_BLOCK);
    let mut load = ir.ops(head).map(drop).chain(ir.incoming(head).map(drop)).chain(ir.args(head).iter().map(drop));
    ir.entry(ir.region_of(head)) != Some(head) && ir.anchor(head).is_none() && load.all(|()| spare.next().is_some())
}

fn copy_arg(ir: &mut Body, arg: Value, block: Block) -> Value {
    let copy = ir.add_arg(block, ir.ty(arg), ir.value_loc(arg));
    ir.value_name(arg).into_iter().for_each(|name| ir.set_value_name(copy, name));
    ir.arg_attr(arg).into_iter().for_each(|attr| ir.set_arg_attr(copy, attr));
    copy
}

/// An edge to a block that only jumps on leads straight to where that block goes.
pub fn skip_empty_blocks(rw: &mut Rewriter, op: Op) -> Option<()> {
    let before = rw.revision();
    for at in 0..rw.edges(op).len() {
        let edge = rw.edges(op)[at];
        if onward_edge(rw, rw.target(edge)).is_some() {
            shorten_path(rw, edge);
        }
    }
    (rw.revision() != before).then_some(())
}

/// The edge that leaves `block`, if the block does nothing but pass values along it.
#[inline]
fn onward_edge(ir: &Body, block: Block) -> Option<Edge> {
    let jump = real_ops(ir, block).next().filter(|&first| ir.has(first, Traits::JUMP))?;
    let only_passes = ir.args(block).iter().all(|&arg| ir.users(arg).all(|user| user == jump));
    (only_passes && ir.anchor(block).is_none()).then(|| ir.edges(jump)[0])
}

/// Points every edge of the path from `first` at its end, so that no path is walked twice.
fn shorten_path(ir: &mut Body, first: Edge) {
    let (mut path, mut seen, mut end) = (List::from_slice(&[first]), FxHashSet::default(), ir.target(first));
    while let Some(next) = onward_edge(ir, end) {
        if !seen.insert(end) {
            if path.len() <= SHORT_PATH {
                return;
            }
            break;
        }
        path.push(next);
        end = ir.target(next);
    }
    for step in path.windows(2).rev() {
        let (edge, skipped) = (step[0], ir.target(step[0]));
        let outside = |&value: &Value| match ir.origin(value) {
            Def::Arg(block, at) if block == skipped => ir.edge_args(edge)[at],
            _ => value,
        };
        if skipped != end {
            let passed: Values = ir.edge_args(step[1]).iter().map(outside).collect();
            ir.redirect(edge, end, &passed);
        }
    }
}
