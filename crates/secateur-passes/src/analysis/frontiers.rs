//! Dominance frontiers, in linear space however large they are.
//!
//! The frontier of a block is the targets of the edges that start in its subtree and leave it, or return to its root.
//! Edges are listed by their source's place in the tree, so those of a subtree are adjacent, and a tree of minima finds
//! the first edge to each such target without looking at the others.

use secateur_ir::{Block, Body, Dominators};

/// The dominance frontiers of one region.
pub struct Frontiers {
    targets: Vec<Block>,
    /// For each place in the dominator tree, the first edge that starts there or later.
    first_edge: Vec<usize>,
    /// A binary heap of minima. Its leaves give for each edge the later of two places: its target's immediate
    /// dominator, and the source of the previous edge to that target.
    least: Vec<u32>,
}

impl Frontiers {
    /// The frontiers of the region for which [`Dominators::add_region`] gave `preorder`.
    pub fn new(ir: &Body, dominators: &Dominators, preorder: &[Block]) -> Self {
        let place = |block| dominators.subtree(block).start;
        let (mut targets, mut leaves, mut first_edge) = (Vec::new(), Vec::new(), vec![0]);
        let mut last_source = vec![0; preorder.len() + 1];
        for &block in preorder {
            first_edge.push(targets.len());
            for target in ir.outgoing(block).iter().map(|&edge| ir.target(edge)) {
                let previous = std::mem::replace(&mut last_source[place(target) as usize], place(block));
                targets.push(target);
                leaves.push(previous.max(dominators.parent(target).map_or(0, place)));
            }
        }
        first_edge.push(targets.len());
        let mut least = leaves.repeat(2);
        (1..leaves.len()).rev().for_each(|node| least[node] = least[2 * node].min(least[2 * node + 1]));
        Self { targets, first_edge, least }
    }

    /// Calls `visit` once with each block in the frontier of `block`.
    pub fn of(&self, dominators: &Dominators, block: Block, mut visit: impl FnMut(Block)) {
        let subtree = dominators.subtree(block);
        let leaf = |place: u32| self.targets.len() + self.first_edge[place as usize];
        let (mut low, mut high) = (leaf(subtree.start), leaf(subtree.end));
        while low < high {
            if low % 2 == 1 {
                self.report(low, subtree.start, &mut visit);
            }
            if high % 2 == 1 {
                self.report(high - 1, subtree.start, &mut visit);
            }
            (low, high) = (low.div_ceil(2), high / 2);
        }
    }

    fn report(&self, node: usize, below: u32, visit: &mut impl FnMut(Block)) {
        match node.checked_sub(self.targets.len()) {
            _ if self.least[node] >= below => {}
            Some(edge) => visit(self.targets[edge]),
            None => [2 * node, 2 * node + 1].into_iter().for_each(|child| self.report(child, below, visit)),
        }
    }
}
