//! `--inline`: calls are replaced by pruned copies of their callees.
//!
//! Functions are finished from the leaves of the call graph up, in parallel waves. A function with one call that can
//! go afterwards is not finished by itself but moved into its caller as it is, so its ops are copied once however
//! long the chain of such calls.

mod caller;
mod legality;
mod round;
mod schedule;
mod splice;

pub(crate) use round::{Policy, inline_once};
use secateur_ir::interface::{Function, Heavy};
use secateur_ir::{Body, Diagnostic, Op, Result};

use crate::symbol_dce::erase_dead_symbols;
use crate::{Env, Options, Pass, PassInfo, Pipeline, each_body};

pub(crate) const INFO: PassInfo = PassInfo {
    name: "inline",
    summary: "Replace calls by pruned copies of their callees",
    build: |options| Ok(Box::new(Inline::new(options)?)),
};

/// The pass and its options.
pub struct Inline {
    /// What each function goes through before it is inlined, and after others are inlined into it. If this is empty,
    /// callees are copied as they are.
    pub default_pipeline: Pipeline,
    /// Pipelines that take its place for the kinds of function that they name.
    pub op_pipelines: Vec<(String, Pipeline)>,
    /// The most times that calls are looked at. Each can reveal more, as when an indirect call becomes direct.
    pub max_iterations: usize,
    /// The largest callee, in percent of its caller.
    pub threshold: Option<usize>,
    /// Whether the program may grow by copies of a function that holds a [`Heavy`] op.
    pub copies_heavy_ops: bool,
}

impl Inline {
    fn new(options: &mut Options) -> Result<Self> {
        let anchored = |text: String| {
            let parts = text.strip_suffix(')').and_then(|text| text.split_once('('));
            let (op, passes) = parts.ok_or_else(|| Diagnostic::new(format!("expected 'op(passes)', not '{text}'")))?;
            Ok((op.trim().into(), Pipeline::parse(passes)?))
        };
        Ok(Self {
            default_pipeline: Pipeline::parse(options.text("default-pipeline")?.as_deref().unwrap_or("canonicalize"))?,
            op_pipelines: options.list("op-pipelines")?.into_iter().map(anchored).collect::<Result<_>>()?,
            max_iterations: options.limit("max-iterations", Some(4))?.unwrap_or(usize::MAX),
            threshold: options.limit("inlining-threshold", None)?,
            copies_heavy_ops: options.flag("copy-heavy-ops", false)?,
        })
    }

    fn pipeline(&self, function: &Body) -> &Pipeline {
        let own = self.op_pipelines.iter().find(|(op, _)| op == function.owner().name);
        own.map_or(&self.default_pipeline, |(_, pipeline)| pipeline)
    }

    fn clean_all(&self, ir: &mut Body, env: Env) -> Result {
        each_body(ir, env, |_, body, env| match body.owner().interface::<Function>() {
            Some(_) => self.clean(body, env),
            None => self.clean_all(body, env),
        })
        .map(drop)
    }
}

impl Policy for Inline {
    fn may_grow(&self, callee: &Body) -> bool {
        self.copies_heavy_ops || !callee.all_ops().any(|op| callee.interface::<Heavy>(op).is_some())
    }

    fn limit(&self, caller: &Body) -> usize {
        // A copy is measured without its return.
        self.threshold.map_or(usize::MAX, |percent| (percent.saturating_mul(caller.op_count()) / 100).saturating_sub(1))
    }

    fn prunes(&self, caller: &Body) -> bool {
        !self.pipeline(caller).is_empty()
    }

    fn clean(&self, function: &mut Body, env: Env) -> Result {
        self.pipeline(function).run_on(function, env)
    }
}

impl Pass for Inline {
    fn run(&self, ir: &mut Body, env: Env) -> Result {
        self.clean_all(ir, env)?;
        let is_definition = |table: &Body, op: Op| table.has_body(op) && table.interface::<Function>(op).is_some();
        for round in 0.. {
            let graph = erase_dead_symbols(ir, env, is_definition)?;
            if round == self.max_iterations.max(1) || self.threshold == Some(0) || !inline_once(ir, env, graph, self)? {
                break;
            }
        }
        Ok(())
    }

    fn is_local(&self) -> bool {
        false
    }
}
