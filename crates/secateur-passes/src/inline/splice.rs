//! Putting a pruned callee in the place of its call.
//!
//! Splitting a block at each of its calls would move the ops after them again and again. So a call whose copy has
//! several blocks stays as a mark, and each block is cut at all its marks at the end.

use rustc_hash::FxHashMap;
use secateur_ir::interface::{Caller, Copied, Inlining, Relocate, Site};
use secateur_ir::{Block, Body, NewOp, Op, Place, Set, Traits, Value, Values};

use super::legality::{has_fixed_size, is_on_stack};
use crate::clone::{Emitted, Pruner, Target};

#[derive(Default)]
pub(super) struct Splicer {
    cuts: FxHashMap<Op, Cut>,
    /// The blocks that have marks, each after the one whose mark places it.
    marked: Vec<Block>,
    is_marked: Set<Block>,
    /// The last stack slot that was moved to the caller's entry.
    last_slot: Option<Op>,
}

/// What to do at a mark.
struct Cut {
    /// The blocks of the copy.
    blocks: Vec<Block>,
    /// The one among them that gets the ops after the mark.
    rest: Block,
}

impl Splicer {
    /// Inlines what `pruner` holds of the callee at `site`.
    pub fn inline(&mut self, ir: &mut Body, site: &Site, caller: &mut Caller, pruner: &mut Pruner) {
        let inlining = ir.owner().interface::<Inlining>().expect("the call was admitted");
        let mut copy = |ir: &mut Body, args: &[Value], relocate: Relocate| {
            let first_op = ir.op_capacity();
            Copied { first_op, end: self.copy(ir, site, inlining, pruner, args, relocate) }
        };
        (inlining.replace)(ir, site, caller, &mut copy);
        if !self.cuts.contains_key(&site.call) {
            ir.erase(site.call);
        }
    }

    /// Copies the callee, replaces the call's results, and gives the place where control goes on.
    fn copy(
        &mut self,
        ir: &mut Body,
        site: &Site,
        inlining: &Inlining,
        pruner: &mut Pruner,
        args: &[Value],
        relocate: Relocate,
    ) -> Place {
        let (call, block, first_op) = (site.call, ir.block_of(site.call), ir.op_capacity());
        let (region, jump) = (ir.region_of(block), |to, values: &[Value]| NewOp::new(inlining.jump).edge(to, values));
        let after = ir.next_op(call).map_or(Place::End(block), Place::Before);
        // The copy for a terminator has blocks of its own throughout, which its dialect is free to split.
        let entry = ir.has(call, Traits::TERMINATOR).then(|| ir.add_block(region));
        let head = entry.map_or(Place::Before(call), Place::End);
        let tail = (entry.is_none() && pruner.folds).then_some(after);
        let Emitted { mut blocks, tail, returns } =
            pruner.emit(site.body, ir, Target { args, region, head, tail }, relocate);
        self.hoist_slots(ir, first_op, ir.place_block(head), tail.map(|_| call));
        if entry.is_none() && pruner.is_straight() {
            replace_results(ir, call, &returns[0].2);
            return after;
        }

        let rest = tail.unwrap_or_else(|| ir.add_block(region));
        if tail.is_some() {
            replace_results(ir, call, &returns[0].2);
        } else {
            let results: Values =
                ir.types(ir.results(call)).into_iter().map(|ty| ir.add_arg(rest, ty, ir.loc(call))).collect();
            replace_results(ir, call, &results);
            blocks.push(rest);
            for (place, original, values) in returns {
                let loc = relocate(ir, site.body.loc(original));
                ir.insert(place, &mut jump(rest, &values), loc);
            }
        }
        let Some(entry) = entry else {
            self.marked.extend(self.is_marked.insert(block).then_some(block));
            self.cuts.insert(call, Cut { blocks, rest });
            return after;
        };
        let onward = ir.edges(call)[0];
        let leave = ir.insert(Place::End(rest), &mut jump(ir.target(onward), ir.edge_args(onward)), ir.loc(call));
        ir.insert(Place::Before(call), &mut jump(entry, &[]), ir.loc(call));
        place_after(ir, block, [entry].iter().chain(&blocks));
        Place::Before(leave)
    }

    /// Moves the stack slots that a copy makes on entry to the entry of the caller. The copy starts in `head`, and
    /// its ops there that follow `mark` are not part of its entry.
    fn hoist_slots(&mut self, ir: &mut Body, first_op: usize, head: Block, mark: Option<Op>) {
        let is_on_entry = |op| ir.block_of(op) == head && mark.is_none_or(|mark| ir.is_before(op, mark));
        let is_slot = |&op: &Op| is_on_stack(ir, op) && has_fixed_size(ir, op) && is_on_entry(op);
        let slots: Vec<_> = ir.ops_since(first_op).filter(is_slot).collect();
        let start = Place::Start(ir.entry(ir.root()).expect("the caller has a block"));
        for slot in slots {
            ir.move_op(slot, self.last_slot.replace(slot).map_or(start, Place::After));
            for size in Values::from_slice(ir.operands(slot)) {
                ir.definer(size).into_iter().for_each(|constant| ir.move_op(constant, start));
            }
        }
    }

    /// Cuts the blocks at their marks.
    pub fn finish(mut self, ir: &mut Body) {
        for block in self.marked {
            let (mut next, mut into, mut last) = (ir.first_op(block), block, block);
            while let Some(op) = next {
                next = ir.next_op(op);
                if let Some(cut) = self.cuts.remove(&op) {
                    ir.erase(op);
                    (into, last) = (cut.rest, place_after(ir, last, &cut.blocks));
                } else if into != block {
                    ir.move_op(op, Place::End(into));
                }
            }
        }
    }
}

fn replace_results(ir: &mut Body, call: Op, values: &[Value]) {
    values.iter().enumerate().for_each(|(index, &value)| ir.replace_uses(ir.results(call)[index], value));
}

/// Moves `blocks` to just after `last`, and gives the last of them.
fn place_after<'a>(ir: &mut Body, mut last: Block, blocks: impl IntoIterator<Item = &'a Block>) -> Block {
    for &block in blocks {
        if ir.next_block(last) != Some(block) {
            ir.move_block(block, ir.region_of(last), ir.next_block(last));
        }
        last = block;
    }
    last
}
