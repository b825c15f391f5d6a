//! Which symbols the public ones keep, and through which ops.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use secateur_ir::interface::Visibility;
use secateur_ir::{Attr, Body, Handle, Op, Table};

use super::{BodyId, Searched, SymbolGraph, SymbolId};

/// The symbols that must stay, each with the nearest cause of that.
pub struct LiveSymbols(Table<SymbolId, Option<Keeper>>);

/// What keeps a symbol.
#[derive(Clone, Copy)]
struct Keeper {
    /// The op that names it, or that defines a member of its group. `None` if it is public.
    user: Option<(BodyId, Op)>,
    /// The symbol that must stay for this to count. `None` for the program as a whole.
    owner: Option<SymbolId>,
}

#[derive(Clone, Copy)]
enum Target {
    Symbol(SymbolId),
    NamedBy(BodyId, Attr),
}

impl LiveSymbols {
    /// Searches `root`, of which `graph` was made.
    pub fn new(graph: &SymbolGraph, root: &Body) -> Self {
        Self::among(graph, root, |_, _| true)
    }

    /// Searches `root`, in which a symbol that does not pass `may_go`, given with its table, counts as public.
    pub fn among(graph: &SymbolGraph, root: &Body, may_go: fn(&Body, Op) -> bool) -> Self {
        let bodies = graph.bodies(root);
        let (mut pending, mut by_owner) = (VecDeque::new(), vec![Vec::new(); graph.symbol_ids().len()]);
        each_reference(graph, &bodies, may_go, |keeper, target| match keeper.owner {
            Some(owner) => by_owner[owner.index()].push((keeper, target)),
            None => pending.push_back((keeper, target)),
        });
        let (mut keepers, mut searched) = (Table::<_, Option<_>>::default(), Searched::default());
        while let Some((keeper, target)) = pending.pop_front() {
            let mut keep = |symbol: SymbolId| {
                keepers[symbol].get_or_insert(keeper);
                pending.extend(std::mem::take(&mut by_owner[symbol.index()]));
            };
            match target {
                Target::Symbol(symbol) => keep(symbol),
                Target::NamedBy(from, attr) => {
                    graph.named_by(bodies[from.index()], from, attr, &mut searched).into_iter().for_each(keep)
                }
            }
        }
        Self(keepers)
    }

    /// Whether `symbol` must stay.
    pub fn contains(&self, symbol: SymbolId) -> bool {
        self.0[symbol].is_some()
    }

    /// The op that names `symbol`, the op that names the symbol around that one, and so on to a public symbol.
    pub fn users(&self, symbol: SymbolId) -> impl Iterator<Item = (BodyId, Op)> {
        std::iter::successors(self.0[symbol], |keeper| self.0[keeper.owner?]).filter_map(|keeper| keeper.user)
    }
}

fn each_reference(
    graph: &SymbolGraph,
    bodies: &[&Body],
    may_go: fn(&Body, Op) -> bool,
    mut add: impl FnMut(Keeper, Target),
) {
    // For each body, the nearest symbol around it.
    let mut owners: Vec<Option<SymbolId>> = Vec::new();
    let used_by = |owners: &[Option<SymbolId>], id: BodyId, op: Op| {
        let ir = bodies[id.index()];
        let outermost = (graph[id].table == Some(id)).then(|| ir.ancestors(op).last()).flatten();
        let owner = outermost.and_then(|op| graph.lookup(id, ir.symbol_name(op)?)).or(owners[id.index()]);
        Keeper { user: Some((id, op)), owner }
    };
    for id in graph.body_ids() {
        owners.push(graph[id].host.and_then(|(holder, op)| used_by(&owners, holder, op).owner));
        for call in &graph[id].calls {
            add(used_by(&owners, id, call.op), Target::Symbol(call.callee));
        }
        for mention in &graph[id].mentions {
            add(used_by(&owners, id, mention.op), Target::NamedBy(id, mention.attr));
        }
    }
    let mut leaders = FxHashMap::default();
    for id in graph.symbol_ids() {
        let (table, op) = (graph[id].table, graph[id].op);
        let ir = bodies[table.index()];
        if graph[id].visibility == Visibility::Public || ir.has_uses(op) || !may_go(ir, op) {
            add(Keeper { user: None, owner: owners[table.index()] }, Target::Symbol(id));
        }
        if let Some(group) = ir.symbol_group(op) {
            let leader = *leaders.entry((table, group)).or_insert(id);
            for (member, mate) in [(id, leader), (leader, id)] {
                add(Keeper { user: Some((table, graph[member].op)), owner: Some(member) }, Target::Symbol(mate));
            }
        }
    }
}
