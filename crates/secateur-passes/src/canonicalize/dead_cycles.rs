//! Erasing block arguments that feed only each other, with the ops between them.
//!
//! The search runs forward from the arguments and stops at each value that something needs, so it seldom sees more
//! than a loop's counter.

use secateur_ir::{Block, Body, Def, Op, Set, Table, User, Value};

pub(super) fn erase_dead_cycles(ir: &mut Body) {
    let can_lose_args = |&block: &Block| {
        !ir.args(block).is_empty()
            && ir.entry(ir.region_of(block)) != Some(block)
            && !ir.incoming(block).any(|edge| ir.is_opaque_edge(edge))
    };
    let mut blocks: Vec<_> = ir.all_blocks().filter(can_lose_args).collect();
    let mut search = Search::default();
    search.explore(ir, blocks.iter().flat_map(|&block| ir.args(block)).copied().collect());
    search.clear_needed(ir);

    let Search { doubtful: dead, mut ops, .. } = search;
    blocks.retain(|&block| ir.args(block).iter().any(|&arg| dead.contains(arg)));
    ops.retain(|&op| ir.results(op).iter().all(|&result| dead.contains(result)));
    ir.retain_args_of(&blocks, |_, arg, _| !dead.contains(arg), &ops);
}

#[derive(Default)]
struct Search {
    /// The values found that are not known to be needed.
    doubtful: Set<Value>,
    /// Those among them that something else needs directly.
    needed: Vec<Value>,
    /// The ops that define doubtful values.
    ops: Vec<Op>,
}

impl Search {
    fn explore(&mut self, ir: &Body, mut pending: Vec<Value>) {
        let (mut removable, mut seen) = (Table::<Op, Option<bool>>::default(), Set::default());
        self.doubtful.extend(pending.iter().copied());
        while let Some(value) = pending.pop() {
            let needs = |used| match ir.user(used) {
                User::Op(op) => !*removable[op].get_or_insert_with(|| ir.is_removable(op)),
                User::Edge(edge) => !self.doubtful.contains(ir.args(ir.target(edge))[ir.use_index(used)]),
            };
            if ir.uses(value).any(needs) {
                self.needed.push(value);
                continue;
            }
            for used in ir.uses(value) {
                if let User::Op(op) = ir.user(used)
                    && seen.insert(op)
                {
                    self.ops.push(op);
                    self.doubtful.extend(ir.results(op).iter().copied());
                    pending.extend(ir.results(op));
                }
            }
        }
    }

    /// Clears the needed values, and all that flows into them, of doubt.
    fn clear_needed(&mut self, ir: &Body) {
        let mut cleared = Set::default();
        while let Some(value) = self.needed.pop() {
            match self.doubtful.remove(value).then(|| ir.origin(value)) {
                Some(Def::Result(op, _)) if cleared.insert(op) => self.needed.extend(ir.operands(op)),
                Some(Def::Arg(block, index)) => {
                    self.needed.extend(ir.incoming(block).map(|edge| ir.edge_args(edge)[index]))
                }
                _ => {}
            }
        }
    }
}
