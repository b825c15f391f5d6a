//! The rule of `scf.execute_region`.

use secateur_ir::{Block, Body, Op, Place, Rewriter, Traits, Values, View};

use super::{ExecuteRegion, Yield};
use crate::cf::Br;
use crate::control::inline_only_path;

/// The region takes the place of the op. One with several blocks needs a region around it that may have several.
pub(super) fn inline_region(rw: &mut Rewriter, op: Op) -> Option<()> {
    rw.view::<ExecuteRegion>(op).filter(|execute| execute.no_inline.is_none())?;
    inline_only_path(rw, op).or_else(|| {
        let region = rw.region_of(rw.block_of(op));
        let around = rw.region_decl(region);
        let is_function = around.traits.contains(Traits::OWNS_BODY) && !around.traits.contains(Traits::NO_TERMINATOR);
        ((is_function || around == ExecuteRegion::DECL) && can_splice(rw, op)).then_some(())?;
        // All of the region at once and last first, so that each op moves once and the blocks are ranked once.
        let mut blocks: Vec<_> = rw.blocks(region).collect();
        while let Some(block) = blocks.pop() {
            let found: Vec<_> = rw.ops(block).filter(|&op| can_splice(rw, op)).collect();
            found.into_iter().rev().for_each(|op| blocks.extend(splice(rw, op)));
        }
        Some(())
    })
}

fn terminators(ir: &Body, op: Op) -> impl Iterator<Item = Op> {
    ir.blocks(ir.regions(op)[0]).filter_map(|block| ir.last_op(block))
}

/// Whether `op` has several blocks, and is left by a yield and by nothing unknown.
fn can_splice(ir: &Body, op: Op) -> bool {
    let may_leave = |last| ir.has(last, Traits::UNKNOWN) && ir.edges(last).is_empty();
    ir.view::<ExecuteRegion>(op).is_some_and(|it| it.no_inline.is_none() && ir.only_block(it.body).is_none())
        && terminators(ir, op).any(|last| ir.is::<Yield>(last))
        && !terminators(ir, op).any(may_leave)
}

/// Replaces `op` by its blocks, and gives them.
fn splice(rw: &mut Rewriter, op: Op) -> Vec<Block> {
    let (head, blocks) = (rw.block_of(op), rw.blocks(rw.regions(op)[0]).collect::<Vec<_>>());
    let (region, tail, loc) = (rw.region_of(head), rw.split_block(op), rw.loc(op));
    let results: Values = rw.types(rw.results(op)).into_iter().map(|ty| rw.add_arg(tail, ty, loc)).collect();
    for exit in terminators(rw, op).filter(|&last| rw.is::<Yield>(last)).collect::<Vec<_>>() {
        let jump = Br::new().edge(tail, rw.operands(exit));
        rw.loc = rw.loc(exit);
        rw.at(Place::Before(exit)).replace_with(exit, jump);
    }
    blocks.iter().for_each(|&block| rw.move_block(block, region, Some(tail)));
    rw.loc = loc;
    rw.at(Place::End(head)).create(Br::new().edge(blocks[0], &[]));
    rw.replace(op, &results);
    blocks
}
