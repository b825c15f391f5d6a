//! Which blocks lie on every path to which.

use crate::{Block, Body, Region, Set, Table};

/// The dominator trees of the regions added so far. Its tables are sized by the body, so keep one and add to it.
#[derive(Default)]
pub struct Dominators {
    nodes: Table<Block, Node>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    parent: Option<Block>,
    /// Its place in a preorder of its tree, from 1. Zero if it is unreachable.
    first: u32,
    /// The number of blocks that it dominates.
    size: u32,
}

impl Dominators {
    /// Computes the tree of `region`, and gives its reachable blocks in a preorder of that tree.
    pub fn add_region(&mut self, ir: &Body, region: Region) -> Vec<Block> {
        ir.blocks(region).for_each(|block| self.nodes[block] = Node::default());
        let Some(entry) = ir.entry(region) else { return Vec::new() };
        let (blocks, parents) = self.search(ir, entry);
        let dominators = self.immediate_dominators(ir, &blocks, parents);

        let mut sizes = vec![1; blocks.len()];
        (1..blocks.len()).rev().for_each(|node| sizes[dominators[node]] += sizes[node]);
        let mut preorder = blocks.clone();
        // For each node, the place that its next child takes.
        let mut next_child = vec![1; blocks.len()];
        self.nodes[entry] = Node { parent: None, first: 1, size: sizes[0] };
        for (node, &block) in blocks.iter().enumerate().skip(1) {
            let place = next_child[dominators[node]];
            next_child[dominators[node]] += sizes[node];
            next_child[node] = place + 1;
            preorder[place as usize] = block;
            self.nodes[block] = Node { parent: Some(blocks[dominators[node]]), first: place + 1, size: sizes[node] };
        }
        preorder
    }

    /// The blocks in depth-first order, with each one's parent in the search. Leaves their numbers in `first`.
    fn search(&mut self, ir: &Body, entry: Block) -> (Vec<Block>, Vec<usize>) {
        let (mut blocks, mut parents, mut stack) = (Vec::new(), Vec::new(), vec![(entry, 0)]);
        while let Some((block, parent)) = stack.pop() {
            if !self.is_reachable(block) {
                stack.extend(ir.outgoing(block).iter().rev().map(|&edge| (ir.target(edge), blocks.len())));
                blocks.push(block);
                parents.push(parent);
                self.nodes[block].first = blocks.len() as u32;
            }
        }
        (blocks, parents)
    }

    /// The Semi-NCA algorithm, on depth-first numbers.
    fn immediate_dominators(&self, ir: &Body, blocks: &[Block], parents: Vec<usize>) -> Vec<usize> {
        let mut semi: Vec<usize> = (0..blocks.len()).collect();
        // A forest over the nodes done so far, and the least semidominator on the way to each one's ancestor.
        let (mut ancestors, mut least, mut path) = (parents.clone(), semi.clone(), Vec::new());
        for node in (1..blocks.len()).rev() {
            for from in
                ir.predecessors(blocks[node]).filter_map(|from| (self.nodes[from].first as usize).checked_sub(1))
            {
                let mut top = from;
                while ancestors[top] > node {
                    path.push(top);
                    top = ancestors[top];
                }
                while let Some(below) = path.pop() {
                    (least[below], ancestors[below]) = (least[below].min(least[top]), ancestors[top]);
                    top = below;
                }
                semi[node] = semi[node].min(least[from]);
            }
            least[node] = semi[node];
        }
        let mut dominators = parents;
        for node in 1..blocks.len() {
            while dominators[node] > semi[node] {
                dominators[node] = dominators[dominators[node]];
            }
        }
        dominators
    }

    /// Whether a path leads from its region's entry to `block`.
    #[inline]
    pub fn is_reachable(&self, block: Block) -> bool {
        self.nodes[block].first != 0
    }

    /// The nearest other block that dominates `block`.
    #[inline]
    pub fn parent(&self, block: Block) -> Option<Block> {
        self.nodes[block].parent
    }

    /// The places, in a preorder of its tree, of the blocks that `block` dominates. Its own is the first, and the
    /// entry's is 1. An unreachable block has `0..0`.
    #[inline]
    pub fn subtree(&self, block: Block) -> std::ops::Range<u32> {
        let Node { first, size, .. } = self.nodes[block];
        first..first + size
    }

    /// Whether every path to `b` passes `a`. Both are reachable blocks of one region.
    #[inline]
    pub fn dominates(&self, a: Block, b: Block) -> bool {
        self.nodes[b].first.wrapping_sub(self.nodes[a].first) < self.nodes[a].size
    }
}

/// The reachable blocks of `region`, each before its successors except along back edges. Adds them to `seen`, which
/// must hold none of them.
pub fn reverse_postorder(ir: &Body, region: Region, seen: &mut Set<Block>) -> Vec<Block> {
    let mut order = Vec::new();
    let mut stack: Vec<_> = ir
        .entry(region)
        .filter(|&entry| seen.insert(entry))
        .map(|entry| (entry, ir.outgoing(entry)))
        .into_iter()
        .collect();
    while let Some((block, edges)) = stack.last_mut() {
        match edges.split_off_last().map(|&edge| ir.target(edge)) {
            Some(next) if seen.insert(next) => stack.push((next, ir.outgoing(next))),
            Some(_) => {}
            None => {
                order.push(*block);
                stack.pop();
            }
        }
    }
    order.reverse();
    order
}
