//! Choosing the calls of one function to inline.

use std::collections::VecDeque;

use secateur_ir::interface::{self, Call, Caller, Function, Inlining, Passing, Site};
use secateur_ir::{Body, Handle, List, Op, Result, Table};

use super::legality::{self, Surroundings};
use super::round::Policy;
use super::schedule::Role;
use super::splice::Splicer;
use crate::Env;
use crate::analysis::symbols::{BodyId, CallSite, SymbolGraph, SymbolId};
use crate::clone::{Outline, Pruner};

/// The most ops that all the copies of one function add together, which keeps growth from being exponential.
const MOST_COPIED: usize = 1 << 18;
/// A copy of at most this many ops is exempt from that.
const SMALL: usize = 64;
/// With more calls than this, their copies are not expected to be smaller in all than the function.
const FEW_CALLS: usize = 16;

/// What the functions of one wave share.
pub(super) struct Round<'a> {
    pub module: &'a Body,
    pub env: Env<'a>,
    pub graph: &'a SymbolGraph,
    pub roles: &'a Table<SymbolId, Role>,
    /// By symbol, the finished functions that can be inlined.
    pub callees: &'a [Option<Callee>],
    pub policy: &'a dyn Policy,
    /// Whether earlier waves have copied so much that only small functions may follow.
    pub is_spent: bool,
}

/// A function that can be inlined.
pub(super) struct Callee {
    outline: Outline,
    /// The size of a copy when no argument is constant. It is not measured past what could be wanted.
    size: usize,
    /// The size of the largest copy that is wanted.
    limit: usize,
}

pub(super) struct Finished {
    pub as_callee: Option<Callee>,
    /// What became of its op, if any call was inlined.
    pub edited: Option<Caller>,
    /// The single functions that could not be moved into it, and are still to be finished.
    pub unmoved: Vec<SymbolId>,
    /// How many ops were copied into it.
    pub copied: usize,
}

impl<'a> Round<'a> {
    /// Inlines into the function `id`, whose body is `ir`.
    pub fn finish(&self, id: SymbolId, ir: &mut Body, pruner: &mut Pruner) -> Result<Finished> {
        let (op, own_calls) = (self.graph[id].op, self.graph[id].body.iter().flat_map(|&it| &self.graph[it].calls));
        let mut calls: VecDeque<_> = own_calls.copied().collect();
        let (mut caller, mut splicer, mut unmoved) = (self.caller(id), Splicer::default(), Vec::new());
        let (limit, mut inlined, mut copied) = (self.policy.limit(ir), 0, 0);
        while let Some(CallSite { op: call, callee: id }) = calls.pop_front() {
            let (is_single, Some(body)) = (self.roles[id].is_single, self.module.body(self.graph[id].op)) else {
                continue;
            };
            let moved = is_single.then(|| self.movable(id, body)).flatten();
            let callee = if is_single { moved.as_ref() } else { self.callees[id.index()].as_ref() };
            let mut site = self.site(call, id, body);
            let admit = |callee: &Callee| self.admit(ir, &mut site, &caller, callee, callee.limit.min(limit), pruner);
            let Some(size) = callee.and_then(admit) else {
                unmoved.extend(is_single.then_some(id));
                continue;
            };
            let first_new = ir.op_capacity();
            splicer.inline(ir, &site, &mut caller, pruner);
            (inlined, copied) = (inlined + 1, copied + size);
            if is_single {
                // The calls of a finished function have been turned down already.
                let new_calls = ir.ops_since(first_new).filter_map(|op| self.direct_call(ir, op));
                new_calls.rev().for_each(|call| calls.push_front(call));
            }
        }
        if inlined > 0 {
            splicer.finish(ir);
            self.env.count("inlined calls", inlined);
            self.policy.clean(ir, Env { host: Some((self.module, op)), ..self.env })?;
        }
        let (as_callee, edited) = (self.as_callee(id, ir, pruner), (inlined > 0).then_some(caller));
        Ok(Finished { as_callee, edited, unmoved, copied })
    }

    fn caller(&self, id: SymbolId) -> Caller {
        let op = self.graph[id].op;
        Caller { op: self.module.describe(op), loc: self.module.loc(op), may_recurse: self.roles[id].may_recurse }
    }

    fn site<'b>(&self, call: Op, callee: SymbolId, body: &'b Body) -> Site<'b>
    where
        'a: 'b,
    {
        Site { call, module: self.module, callee: self.graph[callee].op, body, grows_stack: false }
    }

    fn direct_call(&self, ir: &Body, op: Op) -> Option<CallSite> {
        let call = ir.interface::<Call>(op)?;
        let interface::Callee::Symbol(symbol) = (call.callee)(ir, op) else { return None };
        let callee = self.graph.lookup(BodyId::ROOT, ir.as_symbol(symbol)?)?;
        (call.agrees)(ir, op, self.module, self.graph[callee].op).then_some(CallSite { op, callee })
    }

    /// The function `id` as a callee of any size, if it can be one.
    fn movable(&self, id: SymbolId, body: &Body) -> Option<Callee> {
        (body.owner().interface::<Inlining>()?.is_movable)(self.module, self.graph[id].op, body).then_some(())?;
        Some(Callee { outline: Outline::new(body)?, size: 0, limit: usize::MAX })
    }

    /// The finished function `id` as a callee, with the size of copy that the policy allows for it.
    fn as_callee(&self, id: SymbolId, body: &Body, pruner: &mut Pruner) -> Option<Callee> {
        let (role, calls) = (self.roles[id], self.graph[id].callers.len());
        (!role.stays && !role.is_single && calls > 0).then_some(())?;
        let may_grow = self.policy.may_grow(body);
        let may_pay = role.is_removable && calls <= FEW_CALLS && !may_grow;
        let share = if self.is_spent { 0 } else { MOST_COPIED / calls };
        let limit = if may_grow { SMALL.max(share) } else { 1 };
        let mut callee = Callee { limit, ..self.movable(id, body)? };
        // Copies pay for a large function only where constants cut them down.
        let most = if may_pay && self.gets_constants(id) { usize::MAX } else { limit.max(FEW_CALLS) };
        callee.size = pruner.prune(body, &callee.outline, Some(&[]), most).unwrap_or(usize::MAX);
        if may_pay && callee.size != usize::MAX && self.pays_for_all(id, body, &callee, pruner).is_some() {
            callee.limit = usize::MAX;
        }
        Some(callee)
    }

    /// Each call of `id`, with its function and the body of that, if it is not being edited.
    fn calls_of(&self, id: SymbolId) -> impl Iterator<Item = Option<(SymbolId, &'a Body, Op)>> {
        self.graph[id].callers.iter().map(|&(from, call)| {
            let caller = self.graph[from].symbol?;
            Some((caller, self.module.body(self.graph[caller].op)?, call))
        })
    }

    /// Whether at most one call of `id` has no constant argument.
    fn gets_constants(&self, id: SymbolId) -> bool {
        let is_blind =
            |&(_, ir, call): &(_, &Body, Op)| ir.call_args(call).iter().all(|&arg| ir.constant(arg).is_none());
        self.calls_of(id).flatten().filter(is_blind).nth(1).is_none()
    }

    /// Checks that all the calls of `id` can be inlined, and that their copies are no larger than they and it.
    fn pays_for_all(&self, id: SymbolId, body: &Body, callee: &Callee, pruner: &mut Pruner) -> Option<()> {
        // The function's own op and its return go too.
        let mut credit = callee.size + 2 + self.graph[id].callers.len();
        for site in self.calls_of(id) {
            let (caller, ir, call) = site?;
            credit -= self.admit(ir, &mut self.site(call, id, body), &self.caller(caller), callee, credit, pruner)?;
        }
        Some(())
    }

    /// Prunes the callee for `site`, and gives the size of the copy if it can and should be inlined.
    fn admit(
        &self,
        ir: &Body,
        site: &mut Site,
        caller: &Caller,
        callee: &Callee,
        limit: usize,
        pruner: &mut Pruner,
    ) -> Option<usize> {
        let inlining = ir.owner().interface::<Inlining>().filter(|_| ir.owner() == site.body.owner())?;
        let constant = |(index, &arg)| ir.constant(arg).filter(|_| !is_copied(ir, site, index));
        let constants: List<_> = ir.call_args(site.call).iter().enumerate().map(constant).collect();
        let is_hopeless = |limit| callee.size > limit && constants.iter().all(Option::is_none);
        let worth = (!is_hopeless(limit)).then(|| (inlining.limit)(ir, site))??;
        // What is moved, or makes the program smaller, is worth any size.
        let limit = if callee.limit == usize::MAX { limit } else { limit.min(worth) };
        let around = Surroundings::of(ir, site.call).filter(|_| !is_hopeless(limit))?;
        let constants = self.policy.prunes(ir).then_some(&constants[..]);
        let size = pruner.prune(site.body, &callee.outline, constants, limit)?;
        site.grows_stack = legality::check(ir, site, &around, pruner)?;
        let size = size + overhead(ir, site, inlining);
        let can_grow_stack = inlining.frees_stack || around.runs_once;
        (size <= limit && (can_grow_stack || !site.grows_stack) && (inlining.admits)(ir, site, caller)).then_some(size)
    }
}

/// Whether the callee gets a copy of what the argument number `index` points to, and so not the argument itself.
fn is_copied(ir: &Body, site: &Site, index: usize) -> bool {
    let by_call = ir.interface::<Call>(site.call).map(|call| (call.passing)(ir, site.call, index));
    let by_callee =
        site.module.interface::<Function>(site.callee).map(|it| (it.passing)(site.module, site.callee, index));
    [by_call, by_callee].contains(&Some(Passing::Copied))
}

/// The ops that a copy needs around it: two to copy an argument, and two to free the stack.
fn overhead(ir: &Body, site: &Site, inlining: &Inlining) -> usize {
    let copied = (0..ir.call_args(site.call).len()).filter(|&index| is_copied(ir, site, index)).count();
    2 * (copied + usize::from(site.grows_stack && inlining.frees_stack))
}
