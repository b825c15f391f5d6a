//! `--remove-dead-values`: every op and slot that [`Liveness`] finds no need for goes.

mod prune;

use secateur_ir::{Body, Result};

use crate::analysis::liveness::{Liveness, Settings};
use crate::analysis::symbols::SymbolGraph;
use crate::{Env, Pass, PassInfo};

pub(crate) const INFO: PassInfo = PassInfo {
    name: "remove-dead-values",
    summary: "Erase dead ops, block arguments, loop-carried values, and parameters and results of private functions",
    build: |options| Ok(Box::new(RemoveDeadValues { canonicalize: options.flag("canonicalize", true)? })),
};

/// The pass and its option.
pub struct RemoveDeadValues {
    /// Whether ops with regions lose their dead slots. If not, those are fed poison.
    pub canonicalize: bool,
}

impl Default for RemoveDeadValues {
    fn default() -> Self {
        Self { canonicalize: true }
    }
}

impl Pass for RemoveDeadValues {
    fn run(&self, ir: &mut Body, env: Env) -> Result {
        let graph = SymbolGraph::new(ir, env);
        let liveness = Liveness::new(&graph, ir, Settings { keep_region_slots: !self.canonicalize, explain: false });
        let bodies = graph.body_ids().zip(graph.bodies(ir));
        let signatures: Vec<_> = bodies.map(|(id, body)| liveness.of(id).signature(body)).collect();
        let plan = prune::Plan { graph: &graph, liveness: &liveness, signatures: &signatures };
        graph.edit_bodies(ir, env, |id, ir, env| plan.apply(id, ir, env))
    }

    fn is_local(&self) -> bool {
        false
    }
}
