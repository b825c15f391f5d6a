//! Replacing an op by the code in one of its regions.

use secateur_ir::interface::{RegionFlow, Transfer};
use secateur_ir::{Block, Body, Op, Place, Rewriter, Traits, Value, Values};

/// Moves the ops of `block` in front of `op`, with `args` for its arguments, and gives its terminator.
/// The caller erases that.
pub fn inline_before(ir: &mut Body, op: Op, block: Block, args: &[Value]) -> Op {
    let terminator = ir.last_op(block).expect("the block has a terminator");
    ir.inline_block(block, Place::Before(op), args);
    terminator
}

/// Replaces `op` by the ops of its `block`, and its results by the last operands of that block's terminator.
pub fn replace_by_block(rw: &mut Rewriter, op: Op, block: Block, args: &[Value]) -> Option<()> {
    let terminator = inline_before(rw, op, block, args);
    let operands = rw.operands(terminator);
    let results = Values::from_slice(&operands[operands.len() - rw.results(op).len()..]);
    rw.erase(terminator);
    rw.replace(op, &results)
}

/// The transfer that must follow `from`, if it forwards all that its destination takes.
fn only_transfer(ir: &Body, op: Op, from: Op) -> Option<Transfer> {
    let mut transfers = ir.interface::<RegionFlow>(op)?.0(ir, op, from, &|value| ir.constant(value));
    transfers.pop().filter(|transfer| transfers.is_empty() && transfer.first_input == 0)
}

/// An op that must run one region once is that region. One that must run none is the operands that it forwards.
pub fn inline_only_path(rw: &mut Rewriter, op: Op) -> Option<()> {
    let enter = only_transfer(rw, op, op)?;
    let passed = Values::from_slice(&rw.operands(op)[enter.operands]);
    let Some(region) = enter.to else { return rw.replace(op, &passed) };
    let block = rw.only_block(region)?;
    let exit = rw.last_op(block).filter(|&last| !rw.has(last, Traits::UNKNOWN) && rw.has(last, Traits::PURE))?;
    only_transfer(rw, op, exit).filter(|leave| leave.to.is_none() && leave.operands.end == rw.operands(exit).len())?;
    replace_by_block(rw, op, block, &passed)
}
