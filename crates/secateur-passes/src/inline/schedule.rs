//! The order in which the functions of one table are finished.

use rustc_hash::FxHashMap;
use secateur_ir::interface::{Definition, Function, Inlining, Visibility};
use secateur_ir::{Body, Set, Table};

use crate::analysis::symbols::{BodyId, SymbolGraph, SymbolId};

/// What part a function plays.
#[derive(Clone, Copy, Default)]
pub(super) struct Role {
    /// Whether it has a body that calls can be inlined into.
    pub is_function: bool,
    /// Whether it goes when its calls do.
    pub is_removable: bool,
    /// Whether it is removable, and has one call.
    pub is_single: bool,
    /// Whether it is never inlined. Each cycle of calls has such a function.
    pub stays: bool,
    /// Whether it leads to a cycle of calls.
    pub may_recurse: bool,
    wave: usize,
}

pub(super) struct Schedule {
    pub roles: Table<SymbolId, Role>,
    /// The functions that are not single, each in a later wave than those that may be inlined into it.
    pub waves: Vec<Vec<SymbolId>>,
}

impl Schedule {
    pub fn new(module: &Body, graph: &SymbolGraph) -> Self {
        let mut roles = roles(module, graph);
        let roots: Vec<_> = graph.symbol_ids().filter(|&id| roles[id].is_function && !roles[id].is_single).collect();

        // The function that a cycle ends in stays, or if that is single, the one that it is moved into.
        let mut owners = Table::<SymbolId, Option<SymbolId>>::default();
        let mut closers = Vec::new();
        search(graph, &roots, |event| match event {
            Event::Enter(id, from) => {
                owners[id] = if roles[id].is_single { from.and_then(|from| owners[from]) } else { Some(id) };
                roles[id].is_function
            }
            Event::Cycle(from) => {
                closers.extend(owners[from]);
                false
            }
            Event::Leave(_) => false,
        });
        closers.into_iter().for_each(|id| (roles[id].stays, roles[id].may_recurse) = (true, true));

        let mut waves = Vec::<Vec<_>>::new();
        search(graph, &roots, |event| match event {
            Event::Enter(id, from) => roles[id].is_function && (from.is_none() || !roles[id].stays),
            Event::Cycle(_) => false,
            Event::Leave(id) => {
                for callee in callees(graph, id).map(|callee| roles[callee]).collect::<Vec<_>>() {
                    let after = if callee.is_function && !callee.stays {
                        callee.wave + usize::from(!callee.is_single)
                    } else {
                        0
                    };
                    let role = &mut roles[id];
                    (role.wave, role.may_recurse) = (role.wave.max(after), role.may_recurse || callee.may_recurse);
                }
                if !roles[id].is_single {
                    waves.resize_with(waves.len().max(roles[id].wave + 1), Vec::new);
                    waves[roles[id].wave].push(id);
                }
                false
            }
        });
        Self { roles, waves }
    }
}

fn roles(module: &Body, graph: &SymbolGraph) -> Table<SymbolId, Role> {
    let symbols = || graph.symbol_ids().filter(|&id| graph[id].table == BodyId::ROOT);
    let mut group_sizes = FxHashMap::<_, usize>::default();
    symbols()
        .filter_map(|id| module.symbol_group(graph[id].op))
        .for_each(|it| *group_sizes.entry(it).or_default() += 1);
    let mut roles = Table::<SymbolId, Role>::default();
    for id in symbols().filter(|&id| graph[id].body.is_some()) {
        let (symbol, op) = (&graph[id], graph[id].op);
        let Some((function, _)) = module.interface::<Function>(op).zip(module.interface::<Inlining>(op)) else {
            continue;
        };
        let stays = (function.definition)(module, op) == Definition::Interposable;
        let is_alone = module.symbol_group(op).is_none_or(|group| group_sizes[&group] == 1);
        let is_removable = symbol.visibility != Visibility::Public && !symbol.is_address_taken && is_alone && !stays;
        roles[id] = Role { is_function: true, is_removable, stays, ..Role::default() };
    }
    for id in symbols() {
        let is_function = |body: BodyId| graph[body].symbol.is_some_and(|caller| roles[caller].is_function);
        let is_removable = roles[id].is_removable && graph[id].callers.iter().all(|&(body, _)| is_function(body));
        (roles[id].is_removable, roles[id].is_single) = (is_removable, is_removable && graph[id].callers.len() == 1);
    }
    roles
}

/// In the order of the symbols. That of the calls' handles follows earlier edits, and would make a second run break a
/// cycle elsewhere.
fn callees(graph: &SymbolGraph, id: SymbolId) -> impl Iterator<Item = SymbolId> {
    let calls = graph[id].body.into_iter().flat_map(|body| &graph[body].calls);
    let mut callees: Vec<_> = calls.map(|call| call.callee).collect();
    callees.sort_unstable();
    callees.into_iter()
}

enum Event {
    /// A symbol is met that has not been entered, as a root or from a caller. The answer says whether to enter it.
    Enter(SymbolId, Option<SymbolId>),
    /// This function calls one that has been entered and not left.
    Cycle(SymbolId),
    Leave(SymbolId),
}

/// A depth-first search along calls.
fn search(graph: &SymbolGraph, roots: &[SymbolId], mut visit: impl FnMut(Event) -> bool) {
    let (mut entered, mut open, mut stack) = (Set::default(), Set::default(), Vec::new());
    let mut roots = roots.iter().copied();
    loop {
        let (from, next) = match stack.last_mut() {
            Some((id, calls)) => (Some(*id), Iterator::next(calls)),
            None => (None, roots.next()),
        };
        match (from, next) {
            (Some(from), Some(id)) if open.contains(id) => _ = visit(Event::Cycle(from)),
            (_, Some(id)) if !entered.contains(id) && visit(Event::Enter(id, from)) => {
                entered.insert(id);
                open.insert(id);
                stack.push((id, callees(graph, id)));
            }
            (_, Some(_)) => {}
            (Some(id), None) => {
                open.remove(id);
                stack.pop();
                visit(Event::Leave(id));
            }
            (None, None) => return,
        }
    }
}
