//! What is worked out once for a body that may be copied many times.

use secateur_ir::{Block, Body, Set, Table, reverse_postorder};

/// The order in which to visit the blocks of a body.
#[derive(Default)]
pub(crate) struct Outline {
    /// Each block's place in the reverse postorder of its region.
    pub(super) rank: Table<Block, u32>,
    /// The blocks whose arguments are not known in their turn, because a later block or an unknown op leads there.
    pub(super) open: Set<Block>,
}

impl Outline {
    /// The outline of `ir`, unless one of its blocks has its address taken and so cannot be copied.
    pub fn new(ir: &Body) -> Option<Self> {
        let (mut outline, mut seen) = (Self::default(), Set::default());
        for region in ir.all_regions().filter(|&region| ir.only_block(region).is_none()) {
            ir.blocks(region).all(|block| ir.anchor(block).is_none()).then_some(())?;
            for (block, rank) in reverse_postorder(ir, region, &mut seen).into_iter().zip(1..) {
                outline.rank[block] = rank;
                let opens = |&&edge: &&_| outline.rank[ir.target(edge)] != 0 || ir.is_opaque_edge(edge);
                outline.open.extend(ir.outgoing(block).iter().filter(opens).map(|&edge| ir.target(edge)));
            }
        }
        Some(outline)
    }
}
