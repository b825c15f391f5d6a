//! The order of ops in blocks and of blocks in regions.

use std::iter::successors;

use super::{Block, BlockRecord, Body, Op, Region, RegionRecord, Value};
use crate::{OpDecl, Traits};

/// A position between ops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// Just before an op.
    Before(Op),
    /// Just after an op.
    After(Op),
    /// Before every op of a block.
    Start(Block),
    /// After every op of a block.
    End(Block),
}

/// The gap between the order numbers of ops that are appended.
const STRIDE: u32 = 256;

impl Body {
    /// The block that holds `op`.
    #[inline]
    pub fn block_of(&self, op: Op) -> Block {
        self.ops[op].block.expect("the op has not been erased")
    }

    /// The region that holds `block`.
    #[inline]
    pub fn region_of(&self, block: Block) -> Region {
        self.blocks[block].region.expect("the block has not been erased")
    }

    /// Whether `block` has been erased.
    #[inline]
    pub fn is_block_erased(&self, block: Block) -> bool {
        self.blocks[block].region.is_none()
    }

    /// The op that holds `region`. `None` for the body's root.
    #[inline]
    pub fn region_op(&self, region: Region) -> Option<Op> {
        self.regions[region].op
    }

    /// The declaration of the op that holds `region`, also for the body's root.
    #[inline]
    pub fn region_decl(&self, region: Region) -> &'static OpDecl {
        self.region_op(region).map_or(self.owner, |op| self.decl(op))
    }

    /// The op around `op`. `None` in the body's root region.
    #[inline]
    pub fn parent(&self, op: Op) -> Option<Op> {
        self.region_op(self.region_of(self.block_of(op)))
    }

    /// `op`, then each op around it.
    pub fn ancestors(&self, op: Op) -> impl Iterator<Item = Op> {
        successors(Some(op), |&op| self.parent(op))
    }

    /// Whether ops in `region` may use values that are defined after them.
    #[inline]
    pub fn is_graph_region(&self, region: Region) -> bool {
        let traits = self.region_op(region).map_or(self.owner.traits, |op| self.traits(op));
        traits.intersects(Traits::GRAPH | Traits::UNKNOWN) && self.only_block(region).is_some()
    }

    /// The first block of `region`.
    #[inline]
    pub fn entry(&self, region: Region) -> Option<Block> {
        self.regions[region].first
    }

    /// The arguments of the first block of `region`. Empty if it has no block.
    #[inline]
    pub fn entry_args(&self, region: Region) -> &[Value] {
        self.entry(region).map_or(&[], |entry| self.args(entry))
    }

    /// The block of `region`, if it has exactly one.
    #[inline]
    pub fn only_block(&self, region: Region) -> Option<Block> {
        self.entry(region).filter(|&entry| self.next_block(entry).is_none())
    }

    /// The blocks of `region`.
    #[inline]
    pub fn blocks(&self, region: Region) -> impl Iterator<Item = Block> {
        successors(self.entry(region), |&block| self.next_block(block))
    }

    /// The block after `block` in its region.
    #[inline]
    pub fn next_block(&self, block: Block) -> Option<Block> {
        self.blocks[block].next
    }

    /// The ops directly in `block`.
    #[inline]
    pub fn ops(&self, block: Block) -> impl Iterator<Item = Op> {
        successors(self.first_op(block), |&op| self.next_op(op))
    }

    /// The first op of `block`.
    #[inline]
    pub fn first_op(&self, block: Block) -> Option<Op> {
        self.blocks[block].first
    }

    /// The last op of `block`: its terminator, where it needs one.
    #[inline]
    pub fn last_op(&self, block: Block) -> Option<Op> {
        self.blocks[block].last
    }

    /// The op after `op` in its block.
    #[inline]
    pub fn next_op(&self, op: Op) -> Option<Op> {
        self.ops[op].next
    }

    /// The op before `op` in its block.
    #[inline]
    pub fn prev_op(&self, op: Op) -> Option<Op> {
        self.ops[op].prev
    }

    /// Whether `a` stands before `b`, which is in the same block. Takes constant time.
    #[inline]
    pub fn is_before(&self, a: Op, b: Op) -> bool {
        debug_assert_eq!(self.block_of(a), self.block_of(b));
        self.ops[a].order < self.ops[b].order
    }

    /// The block that `place` is in.
    #[inline]
    pub fn place_block(&self, place: Place) -> Block {
        match place {
            Place::Before(op) | Place::After(op) => self.block_of(op),
            Place::Start(block) | Place::End(block) => block,
        }
    }

    /// A new empty region, to be given to a new op.
    pub fn add_region(&mut self) -> Region {
        self.regions.push(RegionRecord::default())
    }

    /// A new empty block at the end of `region`.
    pub fn add_block(&mut self, region: Region) -> Block {
        let block = self.blocks.push(BlockRecord::default());
        self.move_block(block, region, None);
        block
    }

    /// Moves `block` into `region`: in front of `before`, or to the end.
    pub fn move_block(&mut self, block: Block, region: Region, before: Option<Block>) {
        self.unlink_block(block);
        let prev = before.map_or(self.regions[region].last, |before| self.blocks[before].prev);
        let record = &mut self.blocks[block];
        (record.region, record.prev, record.next) = (Some(region), prev, before);
        *prev.map_or(&mut self.regions[region].first, |prev| &mut self.blocks[prev].next) = Some(block);
        *before.map_or(&mut self.regions[region].last, |next| &mut self.blocks[next].prev) = Some(block);
        self.note(|journal| journal.grown.push(region));
    }

    pub(super) fn unlink_block(&mut self, block: Block) {
        let BlockRecord { prev, next, .. } = self.blocks[block];
        let Some(region) = self.blocks[block].region.take() else { return };
        *prev.map_or(&mut self.regions[region].first, |prev| &mut self.blocks[prev].next) = next;
        *next.map_or(&mut self.regions[region].last, |next| &mut self.blocks[next].prev) = prev;
    }

    /// Moves `op` to `place`.
    pub fn move_op(&mut self, op: Op, place: Place) {
        if place != Place::Before(op) && place != Place::After(op) {
            self.unlink_op(op);
            self.link_op(op, place);
            self.touch(op);
        }
    }

    #[inline]
    pub(super) fn link_op(&mut self, op: Op, place: Place) {
        let block = self.place_block(place);
        let (prev, next) = match place {
            Place::Before(next) => (self.prev_op(next), Some(next)),
            Place::After(prev) => (Some(prev), self.next_op(prev)),
            Place::Start(_) => (None, self.first_op(block)),
            Place::End(_) => (self.last_op(block), None),
        };
        *prev.map_or(&mut self.blocks[block].first, |prev| &mut self.ops[prev].next) = Some(op);
        *next.map_or(&mut self.blocks[block].last, |next| &mut self.ops[next].prev) = Some(op);
        let low = prev.map_or(0, |prev| self.ops[prev].order);
        let step = ((next.map_or(u32::MAX, |next| self.ops[next].order) - low) / 2).min(STRIDE);
        let record = &mut self.ops[op];
        (record.block, record.prev, record.next, record.order) = (Some(block), prev, next, low + step);
        if step == 0 {
            self.make_room(op, low);
        }
    }

    /// Renumbers the shortest run from `first` that leaves roomy gaps. A longer run must leave wider ones, which
    /// keeps the amortised cost of an insertion logarithmic.
    #[cold]
    fn make_room(&mut self, first: Op, low: u32) {
        let run = successors(self.next_op(first), |&op| self.next_op(op)).zip(2u32..);
        let gaps = run.map(|(end, slots)| ((self.ops[end].order - low) / slots, slots));
        let roomy = gaps.into_iter().find(|&(gap, slots)| gap >= 8 * slots.isqrt());
        let (mut op, mut order, (gap, slots)) = roomy.map(|run| (Some(first), low, run)).unwrap_or_else(|| {
            let block = self.block_of(first);
            let slots = self.ops(block).count() as u32 + 1;
            (self.first_op(block), 0, (u32::MAX / 2 / slots, slots))
        });
        for _ in 1..slots {
            let record = &mut self.ops[op.expect("the run has been counted")];
            order += gap;
            (record.order, op) = (order, record.next);
        }
    }

    #[inline]
    pub(super) fn unlink_op(&mut self, op: Op) {
        let (block, prev, next) = (self.block_of(op), self.prev_op(op), self.next_op(op));
        *prev.map_or(&mut self.blocks[block].first, |prev| &mut self.ops[prev].next) = next;
        *next.map_or(&mut self.blocks[block].last, |next| &mut self.ops[next].prev) = prev;
        self.ops[op].block = None;
        self.note(|journal| journal.thinned.push(block));
    }
}
