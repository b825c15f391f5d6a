//! Visiting nested ops without recursion.

use smallvec::SmallVec;

use super::{Block, Body, Op, Region};
use crate::{Effects, Handle, Known, Traits, recurse};

/// The ops in some regions at all depths, each before those inside it. Nested bodies are not entered.
pub struct Walk<'a> {
    ir: &'a Body,
    next: Option<Op>,
    /// The first op of each run that waits its turn, nearest last.
    pending: SmallVec<[Op; 16]>,
}

impl Walk<'_> {
    fn enter(&mut self, regions: &[Region]) {
        self.pending.extend(self.next.take());
        for &region in regions.iter().rev() {
            let blocks = std::iter::successors(self.ir.regions[region].last, |&block| self.ir.blocks[block].prev);
            self.pending.extend(blocks.filter_map(|block| self.ir.first_op(block)));
        }
    }
}

impl Iterator for Walk<'_> {
    type Item = Op;

    #[inline]
    fn next(&mut self) -> Option<Op> {
        let op = self.next.or_else(|| self.pending.pop())?;
        self.next = self.ir.next_op(op);
        if let regions @ [_, ..] = self.ir.regions(op) {
            self.enter(regions);
        }
        Some(op)
    }
}

impl Body {
    /// Every op of the body, in the order of the text.
    pub fn walk(&self) -> Walk<'_> {
        self.walk_regions(&[self.root()])
    }

    /// Every op in `regions`, in the order of the text.
    pub fn walk_regions(&self, regions: &[Region]) -> Walk<'_> {
        let mut walk = Walk { ir: self, next: None, pending: SmallVec::new() };
        walk.enter(regions);
        walk
    }

    /// The ops from `first` to the end of its block, and every op inside them.
    pub fn walk_from(&self, first: Option<Op>) -> Walk<'_> {
        Walk { ir: self, next: first, pending: SmallVec::new() }
    }

    /// Every op of the body, in the order of their creation. Faster than [`Body::walk`].
    #[inline]
    pub fn all_ops(&self) -> impl DoubleEndedIterator<Item = Op> {
        self.ops_since(0)
    }

    /// The ops that were created since [`Body::op_capacity`] was `first`, in that order.
    #[inline]
    pub fn ops_since(&self, first: usize) -> impl DoubleEndedIterator<Item = Op> {
        (first..self.ops.len()).map(Op::at).filter(|&op| !self.is_erased(op))
    }

    /// Every block of the body, in the order of their creation.
    pub fn all_blocks(&self) -> impl Iterator<Item = Block> {
        (0..self.blocks.len()).map(Block::at).filter(|&block| !self.is_block_erased(block))
    }

    /// Every region of the body that has a block, in the order of their creation.
    pub fn all_regions(&self) -> impl Iterator<Item = Region> {
        (0..self.regions.len()).map(Region::at).filter(|&region| self.entry(region).is_some())
    }

    /// The number of ops here and in nested bodies, without pooled constants and debug records.
    pub fn op_count(&self) -> usize {
        let own = self.all_ops().filter(|&op| !self.traits(op).intersects(Traits::POOLED | Traits::WEAK)).count();
        own + self.bodies().map(|(_, body)| recurse(|| body.op_count())).sum::<usize>()
    }

    /// Whether `op`, or an op that it runs in its regions, may have any of `effects`.
    #[inline]
    pub fn may(&self, op: Op, effects: Effects) -> bool {
        let does = |op| self.effects(op).intersects(effects);
        does(op) || (self.has(op, Traits::RECURSIVE_EFFECTS) && self.walk_regions(self.regions(op)).any(does))
    }

    /// Whether `op`, or an op inside it, is [`Traits::CONSTRAINED`].
    pub fn is_constrained(&self, op: Op) -> bool {
        let is = |op| self.has(op, Traits::CONSTRAINED);
        is(op) || self.walk_regions(self.regions(op)).any(is)
    }

    /// Whether `op` could go if nothing used its results.
    #[inline]
    pub fn is_removable(&self, op: Op) -> bool {
        !self.traits(op).intersects(Traits::TERMINATOR | Traits::SYMBOL | Traits::WEAK)
            && !self.may(op, Effects::OBSERVABLE)
    }

    /// Whether the results of `op` can be replaced by what a fold says that they are.
    #[inline]
    pub fn can_become(&self, op: Op, known: &[Known]) -> bool {
        known.iter().zip(self.results(op)).all(|(known, &result)| match *known {
            Known::Value(value) => self.definer(value) != Some(op),
            Known::Const(value) => self.constant_op((self.decl(op).dialect)(), value, self.ty(result)).is_some(),
        })
    }

    /// Whether `op` can go.
    #[inline]
    pub fn is_dead(&self, op: Op) -> bool {
        !self.has_uses(op) && self.is_removable(op)
    }
}
