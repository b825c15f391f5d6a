//! Looking at each call of a program once.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use secateur_ir::interface::Inlining;
use secateur_ir::{Body, Handle, Result, SymbolTable, Symbols};

use super::caller::{Callee, Finished, Round};
use super::schedule::Schedule;
use crate::analysis::symbols::{SymbolGraph, SymbolId};
use crate::clone::Pruner;
use crate::pass::worth_threads;
use crate::{Env, each_body};

/// Once a round has copied this many ops more than the program had, it copies only small functions.
const MOST_GROWTH: usize = 1 << 20;

/// What is inlined, and what follows that.
pub(crate) trait Policy: Sync {
    /// Whether to inline calls of `callee` that make the program larger.
    fn may_grow(&self, callee: &Body) -> bool;
    /// The most ops that one copy may add to `caller`.
    fn limit(&self, caller: &Body) -> usize;
    /// Whether copies into `caller` are folded and pruned.
    fn prunes(&self, caller: &Body) -> bool;
    /// Tidies a function that calls were inlined into.
    fn clean(&self, function: &mut Body, env: Env) -> Result;
}

/// Inlines in `ir`, whose `graph` may be at hand, and in the tables inside it. Tells whether any call went.
pub(crate) fn inline_once(ir: &mut Body, env: Env, graph: Option<SymbolGraph>, policy: &dyn Policy) -> Result<bool> {
    let is_function = |body: &Body| body.owner().interface::<Inlining>().is_some();
    let mut changed = false;
    if ir.bodies().any(|(_, body)| is_function(body)) {
        let graph = graph.unwrap_or_else(|| SymbolGraph::new(ir, env));
        changed = inline_table(ir, env, &graph, policy)?;
    }
    if ir.bodies().any(|(_, body)| body.bodies().next().is_some()) {
        changed |= each_body(ir, env, |_, body, env| inline_once(body, env, None, policy))?.contains(&true);
    }
    Ok(changed)
}

fn inline_table(module: &mut Body, env: Env, graph: &SymbolGraph, policy: &dyn Policy) -> Result<bool> {
    let (Schedule { roles, mut waves }, table) = (Schedule::new(module, graph), SymbolTable::default());
    let mut callees: Vec<Option<Callee>> = graph.symbol_ids().map(|_| None).collect();
    let (mut changed, pruners) = (false, Pruners::default());
    let mut allowance = module.bodies().map(|(_, body)| body.op_capacity()).sum::<usize>() + MOST_GROWTH;
    waves.reverse();
    while let Some(wave) = waves.pop() {
        let mut lent: Vec<_> = wave.into_iter().filter_map(|id| Some((id, module.take_body(graph[id].op)?))).collect();
        let env = Env { symbols: Symbols::new(module, &table), ..env };
        let round = Round { module, env, graph, roles: &roles, callees: &callees, policy, is_spent: allowance == 0 };
        let finish = |(id, body): &mut (SymbolId, Box<Body>)| pruners.with(|pruner| round.finish(*id, body, pruner));
        let outcomes: Vec<_> = match worth_threads(lent.iter().map(|(_, body)| &**body)) {
            true => lent.par_iter_mut().with_max_len(16).map(finish).collect(),
            false => lent.iter_mut().map(finish).collect(),
        };
        let ids: Vec<_> = lent.iter().map(|&(id, _)| id).collect();
        lent.into_iter().for_each(|(id, body)| module.set_body(graph[id].op, body));

        let mut left_behind = Vec::new();
        for (id, outcome) in ids.into_iter().zip(outcomes) {
            let Finished { as_callee, edited, unmoved, copied } = outcome?;
            allowance = allowance.saturating_sub(copied);
            callees[id.index()] = as_callee;
            left_behind.extend(unmoved);
            let Some(caller) = edited else { continue };
            changed = true;
            caller.op.slots.iter().enumerate().for_each(|(slot, &attr)| module.set_slot(graph[id].op, slot, attr));
        }
        waves.extend((!left_behind.is_empty()).then_some(left_behind));
    }
    Ok(changed)
}

/// Pruners that are used again from wave to wave, because their tables grow to the size of the largest callee.
#[derive(Default)]
struct Pruners(Mutex<Vec<Pruner>>);

impl Pruners {
    fn with<T>(&self, work: impl FnOnce(&mut Pruner) -> T) -> T {
        let idle = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut pruner = idle().pop().unwrap_or_default();
        let outcome = work(&mut pruner);
        idle().push(pruner);
        outcome
    }
}
