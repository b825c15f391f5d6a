//! `--sccp`: sparse conditional constant propagation, across blocks, regions and calls.
//!
//! Each value is supposed constant, and each block unreachable, until something shows otherwise.

mod calls;
mod rewrite;
mod solver;

use std::sync::atomic::{AtomicBool, Ordering};

use secateur_ir::{Attr, Body, Handle, Result};

use self::calls::Message;
use self::solver::Solver;
use crate::analysis::exchange::exchange;
use crate::analysis::flow::Unit;
use crate::analysis::symbols::{CallSite, SymbolGraph};
use crate::{Env, Pass, PassInfo};

pub(crate) const INFO: PassInfo = PassInfo {
    name: "sccp",
    summary: "Propagate constants through branches, regions and calls",
    build: |_| Ok(Box::new(Sccp)),
};

/// The pass.
pub struct Sccp;

/// What is known of a value. It only ever moves down this list.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Fact {
    /// Nothing that runs has given it a value yet.
    #[default]
    Pending,
    Constant(Attr),
    Varying,
}

impl Fact {
    #[inline]
    fn join(self, other: Self) -> Self {
        match (self, other) {
            (Self::Pending, fact) | (fact, Self::Pending) => fact,
            _ if self == other => self,
            _ => Self::Varying,
        }
    }

    #[inline]
    fn constant(self) -> Option<Attr> {
        if let Self::Constant(attr) = self { Some(attr) } else { None }
    }
}

impl Pass for Sccp {
    fn run(&self, ir: &mut Body, env: Env) -> Result {
        let unfinished = AtomicBool::new(true);
        while unfinished.swap(false, Ordering::Relaxed) {
            let graph = SymbolGraph::new(ir, env);
            let mut solvers: Vec<_> = Unit::all(&graph, ir).map(Solver::new).collect();
            let open = graph.body_ids().filter(|&id| graph.is_open(id));
            exchange(&mut solvers, open.map(|id| (id, Message::Open)).collect());
            let findings: Vec<_> = solvers.into_iter().map(|solver| solver.findings).collect();
            graph.edit_bodies(ir, env, |id, ir, env| {
                let shows_more = rewrite::apply(ir, env, &findings[id.index()]);
                // A call that went no longer has a say in its callee's parameters.
                let had_a_say = |call: &CallSite| {
                    findings[id.index()].reached.contains(call.op)
                        && graph[call.callee].body.is_some_and(|body| !graph.is_open(body))
                };
                let lost_call = graph[id].calls.iter().any(|call| ir.is_erased(call.op) && had_a_say(call));
                unfinished.fetch_or(shows_more || lost_call, Ordering::Relaxed);
            })?;
        }
        Ok(())
    }

    fn is_local(&self) -> bool {
        false
    }
}
