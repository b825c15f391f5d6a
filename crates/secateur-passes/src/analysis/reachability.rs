//! Erasing the blocks that edits cut off, in time that follows what is erased.
//!
//! Blocks are ranked in reverse postorder, so each reachable one has a *support*: a predecessor of lower rank. A block
//! that loses its last support is in doubt, and so is each that only doubtful blocks support. If no other block
//! leads to any of them, they are all unreachable, cycles included. Otherwise the region is ranked afresh.

use secateur_ir::{Block, Body, Region, Set, Table, reverse_postorder};

/// Keeps a body free of unreachable blocks while it is edited.
#[derive(Default)]
pub struct Reachability {
    rank: Table<Block, u32>,
    /// The regions whose ranks hold.
    ranked: Set<Region>,
    /// Empty between calls.
    marked: Set<Block>,
}

impl Reachability {
    /// Erases every unreachable block of `ir`.
    pub fn new(ir: &mut Body) -> Self {
        let mut reachability = Self::default();
        // All at once, because unreachable code may use any value in scope, that of other unreachable code too.
        let branching = ir.all_regions().filter(|&region| ir.only_block(region).is_none());
        let unreachable: Vec<_> = branching.flat_map(|region| reachability.rank_region(ir, region)).collect();
        ir.erase_blocks(&unreachable);
        reachability
    }

    /// Ranks the blocks of `region`, and gives the unreachable ones.
    fn rank_region(&mut self, ir: &Body, region: Region) -> Vec<Block> {
        reverse_postorder(ir, region, &mut self.marked)
            .into_iter()
            .zip(0..)
            .for_each(|(block, rank)| self.rank[block] = rank);
        self.ranked.insert(region);
        ir.blocks(region).filter(|&block| !self.marked.remove(block)).collect()
    }

    /// Notes that blocks were added to `region`, and have no rank.
    pub fn invalidate(&mut self, region: Region) {
        self.ranked.remove(region);
    }

    /// Erases what was cut off when `block` lost an incoming edge.
    pub fn prune(&mut self, ir: &mut Body, block: Block) {
        if ir.is_block_erased(block) {
            return;
        }
        let region = ir.region_of(block);
        let unreachable = self.ranked.contains(region).then(|| self.cut_off(ir, block)).flatten();
        let unreachable = unreachable.unwrap_or_else(|| self.rank_region(ir, region));
        ir.erase_blocks(&unreachable);
    }

    /// The blocks that fall with `start`, unless the ranks cannot tell.
    fn cut_off(&mut self, ir: &Body, start: Block) -> Option<Vec<Block>> {
        let (mut doubtful, mut pending) = (Vec::new(), vec![start]);
        while let Some(block) = pending.pop() {
            let supports = |from| self.rank[from] < self.rank[block] && !self.marked.contains(from);
            if !self.marked.contains(block) && !ir.predecessors(block).any(supports) {
                self.marked.insert(block);
                doubtful.push(block);
                pending.extend(ir.outgoing(block).iter().map(|&edge| ir.target(edge)));
            }
        }
        let closed = doubtful.iter().all(|&block| ir.predecessors(block).all(|from| self.marked.contains(from)));
        doubtful.iter().for_each(|&block| _ = self.marked.remove(block));
        closed.then_some(doubtful)
    }
}
