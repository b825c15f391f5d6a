//! The picture of where control can go: a box for each run of ops that always run together.

use secateur_ir::interface::RegionFlow;
use secateur_ir::{Block, Body, List, Op, Region, Table, Traits};

use super::{Graph, Subject};

impl Graph {
    /// The control flow of a function, through branches and regions.
    pub fn control_flow(subject: Subject) -> Self {
        let (ir, mut graph) = (subject.ir, Self::default());
        let mut node_of = Table::<Op, usize>::default();
        let ops: Vec<_> = ir.walk().filter(|&op| !ir.has(op, Traits::POOLED)).collect();
        for (at, &op) in ops.iter().enumerate() {
            let continues = at > 0 && ir.block_of(ops[at - 1]) == ir.block_of(op) && ir.regions(ops[at - 1]).is_empty();
            node_of[op] = if continues { node_of[ops[at - 1]] } else { graph.add_node(Vec::new()) };
            graph.nodes[node_of[op]].lines.push(subject.line(op));
        }
        let start = |block: Block| ir.ops(block).find(|&op| !ir.has(op, Traits::POOLED));
        for &op in &ops {
            let branches = ir.edges(op).iter().filter_map(|&edge| start(ir.target(edge)));
            let is_exit = ir.next_op(op).is_none() && ir.edges(op).is_empty();
            let holders = [Some(op).filter(|_| !ir.regions(op).is_empty()), ir.parent(op).filter(|_| is_exit)];
            let transfers = holders.into_iter().flatten().flat_map(|holder| {
                let follows =
                    move |to: Option<Region>| to.and_then(|region| start(ir.entry(region)?)).or(ir.next_op(holder));
                destinations(ir, holder, op).into_iter().filter_map(follows)
            });
            branches.chain(transfers).for_each(|next| graph.add_arrow(node_of[op], node_of[next]));
        }
        graph
    }
}

/// The regions of `holder` that can run after `from`, and `None` for what follows it. An op that does not say is
/// drawn as running each region once.
fn destinations(ir: &Body, holder: Op, from: Op) -> List<Option<Region>> {
    match ir.interface(holder) {
        Some(RegionFlow(transfers)) => {
            transfers(ir, holder, from, &|_| None).iter().map(|transfer| transfer.to).collect()
        }
        None if from == holder => ir.regions(holder).iter().copied().map(Some).collect(),
        None => [None].into_iter().collect(),
    }
}
