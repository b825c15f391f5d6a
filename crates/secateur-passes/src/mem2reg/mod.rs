//! `--mem2reg`: memory that is only loaded and stored becomes values and block arguments.
//!
//! For each variable, the blocks where its stores meet are noted but not edited. A block gets an argument only when
//! a load that something uses turns out to need it, so the result is pruned SSA without a liveness analysis.

mod apply;
mod plan;
mod slot;

use plan::Planner;
use secateur_ir::interface::Allocation;
use secateur_ir::{Body, Handle, Result};

use crate::{Env, Pass, PassInfo};

pub(crate) const INFO: PassInfo = PassInfo {
    name: "mem2reg",
    summary: "Turn stack slots that are only loaded and stored into values",
    build: |options| {
        // `mlir-opt` accepts this option and ignores it too.
        options.flag("region-simplify", true)?;
        Ok(Box::new(Mem2Reg { buffers: options.flag("buffers", false)? }))
    },
};

/// The pass and its option.
#[derive(Default)]
pub struct Mem2Reg {
    /// Whether to promote any allocation whose cells are all at known places, and not only stack slots of one cell.
    pub buffers: bool,
}

impl Pass for Mem2Reg {
    fn run(&self, ir: &mut Body, env: Env) -> Result {
        let mut planner = Planner::new(self.buffers);
        let mut candidates: Vec<_> = ir.all_ops().filter(|&op| Allocation::of(ir, op).is_some()).collect();
        while !candidates.is_empty() {
            let plan = planner.plan(ir, &candidates);
            env.count("promoted allocations", plan.allocations);
            // An address that was kept in a promoted slot may have stopped escaping.
            let stored = plan.stores.iter().filter_map(|store| ir.definer(store.value));
            candidates = stored.filter(|&op| Allocation::of(ir, op).is_some()).collect();
            candidates.sort_by_key(|&op| op.index());
            candidates.dedup();
            plan.apply(ir, planner.dominators());
        }
        Ok(())
    }
}
