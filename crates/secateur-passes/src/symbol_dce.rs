//! `--symbol-dce`: symbols that nothing public reaches go.

use secateur_ir::{Body, Handle, Op, Result};

use crate::analysis::symbols::{LiveSymbols, Mention, Searched, SymbolGraph};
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
        erase_dead_symbols(ir, env, |_, _| true).map(drop)
    }

    fn is_local(&self) -> bool {
        false
    }
}

/// Erases the symbols that pass `may_go` and that nothing else reaches. If there are none, gives the graph of `ir`.
pub(crate) fn erase_dead_symbols(
    ir: &mut Body,
    env: Env,
    may_go: fn(&Body, Op) -> bool,
) -> Result<Option<SymbolGraph>> {
    let graph = SymbolGraph::new(ir, env);
    let live = LiveSymbols::among(&graph, ir, may_go);
    let mut dead = vec![Vec::new(); graph.body_ids().len()];
    for symbol in graph.symbol_ids().filter(|&symbol| !live.contains(symbol)) {
        dead[graph[symbol].table.index()].push(graph[symbol].op);
    }
    if dead.iter().all(Vec::is_empty) {
        return Ok(Some(graph));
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
    })?;
    Ok(None)
}
