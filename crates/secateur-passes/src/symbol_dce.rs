//! `--symbol-dce`: symbols that nothing public reaches go.

use rustc_hash::FxHashMap;
use secateur_ir::interface::Visibility;
use secateur_ir::{Attr, Body, Handle, Op, Result, Set};

use crate::analysis::symbols::{BodyId, Mention, Searched, SymbolGraph, SymbolId};
use crate::{Env, Pass, PassInfo};

pub(crate) const INFO: PassInfo = PassInfo {
    name: "symbol-dce",
    summary: "Erase the functions and globals that nothing public reaches",
    build: |_| Ok(Box::new(SymbolDce)),
};

/// The pass.
pub struct SymbolDce;

impl Pass for SymbolDce {
    fn run(&self, ir: &mut Body, env: Env) -> Result {
        let graph = SymbolGraph::new(ir, env);
        let live = live_symbols(&graph, &graph.bodies(ir));
        let mut dead = vec![Vec::new(); graph.body_ids().len()];
        for symbol in graph.symbol_ids().filter(|&symbol| !live.contains(symbol)) {
            dead[graph[symbol].table.index()].push(graph[symbol].op);
        }
        if dead.iter().all(Vec::is_empty) {
            return Ok(());
        }
        graph.edit_bodies(ir, env, |id, ir, env| {
            let dangles = |mention: &&Mention| {
                let named = graph.named_by(ir, id, mention.attr, &mut Searched::default());
                named.into_iter().any(|symbol| !live.contains(symbol))
            };
            let mut ops: Vec<_> = graph[id].weak_mentions.iter().filter(dangles).map(|mention| mention.op).collect();
            ops.extend(&dead[id.index()]);
            ir.erase_all(&ops, &[]);
            env.count("dead symbols", dead[id.index()].len());
        })
    }

    fn is_local(&self) -> bool {
        false
    }
}

/// Something that a symbol, or the program as a whole, keeps.
#[derive(Clone, Copy)]
enum Reference {
    Symbol(SymbolId),
    NamedBy(BodyId, Attr),
}

fn live_symbols(graph: &SymbolGraph, bodies: &[&Body]) -> Set<SymbolId> {
    let (mut pending, mut kept_by) = references(graph, bodies);
    let (mut live, mut searched) = (Set::default(), Searched::default());
    while let Some(reference) = pending.pop() {
        match reference {
            Reference::Symbol(symbol) => {
                live.insert(symbol);
                pending.append(&mut kept_by[symbol.index()]);
            }
            Reference::NamedBy(from, attr) => {
                let named = graph.named_by(bodies[from.index()], from, attr, &mut searched);
                pending.extend(named.into_iter().map(Reference::Symbol));
            }
        }
    }
    live
}

/// What stays whatever happens, and what stays with each symbol.
fn references(graph: &SymbolGraph, bodies: &[&Body]) -> (Vec<Reference>, Vec<Vec<Reference>>) {
    let (mut roots, mut kept_by) = (Vec::new(), vec![Vec::new(); graph.symbol_ids().len()]);
    let mut add = |owner: Option<SymbolId>, reference| {
        owner.map_or(&mut roots, |owner| &mut kept_by[owner.index()]).push(reference)
    };
    // For each body, the nearest symbol around it.
    let mut owners: Vec<Option<SymbolId>> = Vec::new();
    let owner_of = |owners: &[Option<SymbolId>], id: BodyId, op: Op| {
        let ir = bodies[id.index()];
        let outermost = (graph[id].table == Some(id)).then(|| ir.ancestors(op).last()).flatten();
        outermost.and_then(|op| graph.lookup(id, ir.symbol_name(op)?)).or(owners[id.index()])
    };
    for id in graph.body_ids() {
        owners.push(graph[id].host.and_then(|(holder, op)| owner_of(&owners, holder, op)));
        for call in &graph[id].calls {
            add(owner_of(&owners, id, call.op), Reference::Symbol(call.callee));
        }
        for mention in &graph[id].mentions {
            add(owner_of(&owners, id, mention.op), Reference::NamedBy(id, mention.attr));
        }
    }
    let mut leaders = FxHashMap::default();
    for id in graph.symbol_ids() {
        let (table, op) = (graph[id].table, graph[id].op);
        let ir = bodies[table.index()];
        if graph[id].visibility == Visibility::Public || ir.has_uses(op) {
            add(owners[table.index()], Reference::Symbol(id));
        }
        if let Some(group) = ir.symbol_group(op) {
            let leader = *leaders.entry((table, group)).or_insert(id);
            add(Some(id), Reference::Symbol(leader));
            add(Some(leader), Reference::Symbol(id));
        }
    }
    (roots, kept_by)
}
