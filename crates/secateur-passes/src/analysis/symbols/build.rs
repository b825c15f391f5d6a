//! Making a [`SymbolGraph`]: bodies are scanned in parallel, and then what they found is put together.

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use secateur_ir::interface::{Call, Callee, Visibility};
use secateur_ir::{Attr, Body, Handle, Name, Op, Traits};

use super::names::Memo;
use super::{BodyId, BodyNode, CallSite, Mention, Searched, SymbolGraph, SymbolId, SymbolNode, is_exact_function};
use crate::Env;
use crate::pass::worth_threads;

/// What a body says about symbols.
#[derive(Default)]
struct Summary {
    /// Each with the function that its op calls by it, if it does and the two agree.
    mentions: Vec<(Mention, Option<SymbolId>)>,
    /// The names that it defines outside any known table.
    strays: Vec<Name>,
}

impl SymbolGraph {
    /// The graph of `root`, which `env` surrounds.
    pub fn new(root: &Body, env: Env) -> Self {
        let mut graph = Self::default();
        let bodies = graph.add_bodies(root, env);
        graph.publish_named_by_tables(&bodies, env);
        let summarize = |memo: &mut Memo, id| graph.summarize(&bodies, BodyId::at(id), memo);
        let summaries: Vec<_> = if worth_threads(bodies.iter().copied()) {
            // In few pieces, because each fills a memo of its own.
            let piece = bodies.len().div_ceil(4 * rayon::current_num_threads());
            (0..bodies.len()).into_par_iter().with_min_len(piece).map_init(Memo::default, summarize).collect()
        } else {
            let mut memo = Memo::default();
            (0..bodies.len()).map(|id| summarize(&mut memo, id)).collect()
        };
        // An unknown op may be a table, so a name that is defined inside one may mean that definition.
        let ambiguous: FxHashSet<_> = summaries.iter().flat_map(|summary| &summary.strays).copied().collect();
        let is_clear =
            |attr| ambiguous.is_empty() || root.as_symbol(attr).is_some_and(|name| !ambiguous.contains(&name));
        let mut searched = Searched::default();
        for (id, summary) in graph.body_ids().zip(summaries) {
            for (mention @ Mention { op, attr }, callee) in summary.mentions {
                match callee.filter(|_| is_clear(attr)) {
                    Some(callee) => graph.add_call(id, CallSite { op, callee }),
                    None => graph.add_mention(bodies[id.index()], id, mention, &mut searched),
                }
            }
        }
        graph
    }

    /// Numbers the bodies and the symbols.
    fn add_bodies<'a>(&mut self, root: &'a Body, env: Env) -> Vec<&'a Body> {
        let is_private = |(holder, op): (&Body, Op)| holder.visibility(op) == Visibility::Private;
        // For each body, whether nothing outside the graph can see into it.
        let (mut bodies, mut hidden) = (vec![root], vec![env.host.is_none_or(is_private)]);
        self.bodies.push(BodyNode::default());
        for id in (0..).map(BodyId) {
            let Some(&ir) = bodies.get(id.index()) else { break };
            let is_table = ir.owner().traits.contains(Traits::SYMBOL_TABLE);
            let table = if is_table { Some(id) } else { self[id].host.and_then(|(holder, _)| self[holder].table) };
            self.bodies[id.index()].table = table;
            for (op, body) in ir.bodies() {
                self.by_host.insert((id, op), BodyId::at(bodies.len()));
                self.bodies.push(BodyNode { host: Some((id, op)), ..BodyNode::default() });
                bodies.push(body);
                hidden.push(hidden[id.index()] || is_private((ir, op)));
            }
            if is_table {
                let ops = ir.blocks(ir.root()).flat_map(|block| ir.ops(block));
                ops.for_each(|op| self.add_symbol(ir, id, op, hidden[id.index()]));
            }
        }
        bodies
    }

    /// A symbol that the attributes of its own table name, such as an entry point, is meant for someone outside.
    fn publish_named_by_tables(&mut self, bodies: &[&Body], env: Env) {
        let mut searched = Searched::default();
        for id in self.body_ids() {
            let host = self[id].host.map(|(holder, op)| (bodies[holder.index()], op)).or(env.host);
            let attrs = host.map(|(holder, op)| holder.dict(op)).or(env.top_attrs);
            let Some(attrs) = attrs.filter(|_| self[id].table == Some(id)) else { continue };
            for symbol in self.named_by(bodies[id.index()], id, attrs, &mut searched) {
                self.symbols[symbol.index()].visibility = Visibility::Public;
            }
        }
    }

    fn add_symbol(&mut self, ir: &Body, table: BodyId, op: Op, is_hidden: bool) {
        let Some(name) = ir.symbol_name(op) else { return };
        let visibility = match ir.visibility(op) {
            _ if ir.has(op, Traits::UNKNOWN) => Visibility::Public,
            Visibility::Nested if is_hidden => Visibility::Private,
            Visibility::Nested => Visibility::Public,
            other => other,
        };
        let (id, body, is_exact) =
            (SymbolId::at(self.symbols.len()), self.body_of(table, op), is_exact_function(ir, op));
        self.symbols.push(SymbolNode {
            table,
            op,
            body,
            visibility,
            is_exact,
            callers: Vec::new(),
            is_address_taken: false,
        });
        self.by_name.insert((table, name), id);
        if let Some(body) = body {
            self.bodies[body.index()].symbol = Some(id);
        }
    }

    fn add_call(&mut self, from: BodyId, call: CallSite) {
        self.bodies[from.index()].calls.push(call);
        self.symbols[call.callee.index()].callers.push((from, call.op));
    }

    fn add_mention(&mut self, ir: &Body, from: BodyId, mention: Mention, searched: &mut Searched) {
        if ir.has(mention.op, Traits::POOLED) && !ir.is_used(ir.result(mention.op)) {
            return self.bodies[from.index()].weak_mentions.push(mention);
        }
        self.bodies[from.index()].mentions.push(mention);
        for symbol in self.named_by(ir, from, mention.attr, searched) {
            self.symbols[symbol.index()].is_address_taken = true;
        }
    }

    fn summarize(&self, bodies: &[&Body], id: BodyId, memo: &mut Memo) -> Summary {
        let (ir, mut summary) = (bodies[id.index()], Summary::default());
        let is_table = ir.owner().traits.contains(Traits::SYMBOL_TABLE);
        for op in ir.all_ops().filter(|&op| !ir.has(op, Traits::WEAK)) {
            let mut callee_seen = false;
            for attr in ir.slots(op).iter().flatten().copied().chain([ir.dict(op)]) {
                if memo.attr_names_any(ir, attr) {
                    let callee = if callee_seen { None } else { self.called_by(bodies, id, op, attr) };
                    callee_seen |= callee.is_some();
                    summary.mentions.push((Mention { op, attr }, callee));
                }
            }
            let block = ir.next_op(op).is_none().then(|| ir.block_of(op));
            for &value in ir.results(op).iter().chain(block.map_or(&[][..], |block| ir.args(block))) {
                if memo.type_names_any(ir, ir.ty(value)) {
                    summary.mentions.push((Mention { op, attr: ir.type_attr(ir.ty(value)) }, None));
                }
            }
            if ir.may_have(op, Traits::SYMBOL) && !(is_table && ir.parent(op).is_none()) {
                summary.strays.extend(ir.symbol_name(op));
            }
        }
        summary
    }

    /// The function that `op` calls by the name `symbol`, if the two agree.
    fn called_by(&self, bodies: &[&Body], id: BodyId, op: Op, symbol: Attr) -> Option<SymbolId> {
        let ir = bodies[id.index()];
        let call = ir.interface::<Call>(op).filter(|call| (call.callee)(ir, op) == Callee::Symbol(symbol))?;
        let callee = self.lookup(id, ir.as_symbol(symbol)?)?;
        (call.agrees)(ir, op, bodies[self[callee].table.index()], self[callee].op).then_some(callee)
    }
}
