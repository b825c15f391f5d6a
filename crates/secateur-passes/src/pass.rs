//! What a pass is.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use secateur_ir::{Attr, Body, Module, Op, Result, Symbols, recurse};

use crate::{Breakpoint, Options};

/// A transformation of a program.
pub trait Pass: Send + Sync {
    /// Runs on a function's body, or on a module's.
    fn run(&self, ir: &mut Body, env: Env) -> Result;

    /// Whether it looks at one body alone, so that the pipeline runs it on each, in parallel. If not, it gets the
    /// outermost body and deals with those inside itself.
    fn is_local(&self) -> bool {
        true
    }
}

/// How a pipeline names and builds a pass.
pub struct PassInfo {
    /// Its flag, without the dashes.
    pub name: &'static str,
    /// What it does, in one line.
    pub summary: &'static str,
    /// Builds it, taking the options that it knows.
    pub build: fn(&mut Options) -> Result<Box<dyn Pass>>,
}

/// What surrounds the body that a pass runs on.
#[derive(Clone, Copy, Default)]
pub struct Env<'a> {
    /// The nearest symbol table.
    pub symbols: Symbols<'a>,
    /// The op that owns the body, and the body of that op. `None` for a whole program.
    pub host: Option<(&'a Body, Op)>,
    /// The attributes of the top-level op, which no body holds.
    pub top_attrs: Option<Attr>,
    /// Where to count what was done, if anyone wants to know.
    pub statistics: Option<&'a Statistics>,
    /// Where to stop, in the search for a rewrite that goes wrong.
    pub breakpoint: Option<&'a Breakpoint>,
}

impl Env<'_> {
    /// The same, for the body of `module`.
    pub fn around(self, module: &Module) -> Self {
        Self { top_attrs: Some(module.root.dict(module.op)), ..self }
    }

    /// Counts `times` more of `what`: a rule's name, or something else that a pass did.
    #[inline]
    pub fn count(&self, what: &'static str, times: usize) {
        if let Some(statistics) = self.statistics.filter(|_| times > 0) {
            *statistics.0.lock().unwrap_or_else(PoisonError::into_inner).entry(what).or_default() += times;
        }
    }
}

/// How often each rule fired, and what else passes counted.
#[derive(Default)]
pub struct Statistics(Mutex<BTreeMap<&'static str, usize>>);

impl Statistics {
    /// The counts since the last call.
    pub fn take(&self) -> BTreeMap<&'static str, usize> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// Below this many ops, starting threads costs more than it saves.
const PARALLEL_OPS: usize = 4096;

/// Whether work on each of `bodies` should be shared among threads.
pub(crate) fn worth_threads<'a>(bodies: impl Iterator<Item = &'a Body>) -> bool {
    let (count, ops) = bodies.fold((0, 0), |(count, ops), body| (count + 1, ops + body.op_capacity()));
    count > 1 && ops >= PARALLEL_OPS
}

/// Calls `work` on each body directly inside `ir`, with its op, in parallel. Of several errors, gives the first.
pub fn each_body<T: Send>(
    ir: &mut Body,
    env: Env,
    work: impl Fn(Op, &mut Body, Env) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    if ir.bodies().next().is_none() {
        return Ok(Vec::new());
    }
    ir.lend_bodies(|ir, bodies| {
        env.symbols.inside(ir, |symbols| {
            let run = |(op, body): &mut (Op, Box<Body>)| {
                recurse(|| work(*op, body, Env { symbols, host: Some((ir, *op)), ..env }))
            };
            if !worth_threads(bodies.iter().map(|(_, body)| &**body)) {
                return bodies.iter_mut().map(run).collect();
            }
            bodies.par_iter_mut().with_max_len(16).map(run).collect::<Vec<_>>().into_iter().collect()
        })
    })
}
