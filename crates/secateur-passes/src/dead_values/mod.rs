//! `--remove-dead-values`: every op and slot that [`Liveness`] finds no need for goes.

mod prune;

use std::sync::atomic::{AtomicBool, Ordering};

use secateur_ir::interface::RegionFlow;
use secateur_ir::{Body, Op, Result, Traits};

use self::prune::Plan;
use crate::analysis::liveness::{Liveness, Settings};
use crate::analysis::symbols::SymbolGraph;
use crate::canonicalize::{Canonicalize, RegionSimplify};
use crate::{Env, Pass, PassInfo, each_body};

pub(crate) const INFO: PassInfo = PassInfo {
    name: "remove-dead-values",
    summary: "Erase dead ops, arguments, loop-carried values and results",
    build: |options| Ok(Box::new(RemoveDeadValues { canonicalize: options.flag("canonicalize", true)? })),
};

/// The pass and its option.
struct RemoveDeadValues {
    /// Whether ops with regions lose their dead slots and get their rules. If not, those slots are fed poison.
    canonicalize: bool,
}

impl Pass for RemoveDeadValues {
    fn run(&self, ir: &mut Body, env: Env) -> Result {
        prune(ir, env, Settings { keep_region_slots: !self.canonicalize, ..Settings::default() })?;
        while self.canonicalize && canonicalize_region_ops(ir, env)? && remove_dead_values(ir, env)? {}
        Ok(())
    }

    fn is_local(&self) -> bool {
        false
    }
}

/// Erases the dead ops and slots of `ir` and of the bodies inside it, and applies no rule. Tells whether any went.
pub fn remove_dead_values(ir: &mut Body, env: Env) -> Result<bool> {
    prune(ir, env, Settings::default())
}

fn prune(ir: &mut Body, env: Env, settings: Settings) -> Result<bool> {
    let graph = SymbolGraph::new(ir, env);
    let liveness = Liveness::new(&graph, ir, settings);
    let bodies = graph.body_ids().zip(graph.bodies(ir));
    let signatures: Vec<_> = bodies.map(|(id, body)| liveness.of(id).signature(body)).collect();
    let plan = Plan { graph: &graph, liveness: &liveness, signatures: &signatures };
    let changed = AtomicBool::new(false);
    graph.edit_bodies(ir, env, |id, ir, env| {
        let before = ir.revision();
        plan.apply(id, ir, env);
        changed.fetch_or(ir.revision() != before, Ordering::Relaxed);
    })?;
    Ok(changed.into_inner())
}

/// Applies the rules of the ops that branch between regions, and of the ops that this affects. Tells whether any did.
fn canonicalize_region_ops(ir: &mut Body, env: Env) -> Result<bool> {
    fn branches(ir: &Body, op: Op) -> bool {
        !ir.regions(op).is_empty() && ir.interface::<RegionFlow>(op).is_some()
    }
    let inside = each_body(ir, env, |_, body, env| canonicalize_region_ops(body, env))?;
    let before = ir.revision();
    if ir.all_regions().filter_map(|region| ir.region_op(region)).any(|op| branches(ir, op)) {
        let rules_only = || Canonicalize { region_simplify: RegionSimplify::Disabled, ..Canonicalize::default() };
        Canonicalize { seeds: Some(branches), max_iterations: Some(1), ..rules_only() }.run(ir, env)?;
        // The rules have pooled the constants that they met, so the others follow.
        if ir.revision() != before {
            let seeds = |ir: &Body, op| ir.has(op, Traits::CONSTANT) || branches(ir, op);
            Canonicalize { seeds: Some(seeds), ..rules_only() }.run(ir, env)?;
        }
    }
    Ok(ir.revision() != before || inside.contains(&true))
}
