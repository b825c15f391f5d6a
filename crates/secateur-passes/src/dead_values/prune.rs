//! Taking out of one body what is not needed. Feeds go first, then ops and arguments, then results, so that no value
//! goes before its uses.

use secateur_ir::interface::{Call, Function, Kept};
use secateur_ir::{Attr, Block, Body, Handle, Op, Rewriter, Set, Value};

use crate::Env;
use crate::analysis::flow::{exits, is_return};
use crate::analysis::liveness::{Forward, Liveness, Needs};
use crate::analysis::symbols::{BodyId, SymbolGraph, SymbolId};

/// What is to go, in the whole program.
pub(super) struct Plan<'a> {
    pub graph: &'a SymbolGraph,
    pub liveness: &'a Liveness,
    /// For each body, what is left of its function's signature, unless all of it is.
    pub signatures: &'a [Option<Kept>],
}

impl Plan<'_> {
    pub fn apply(&self, id: BodyId, ir: &mut Body, env: Env) {
        let needs = self.liveness.of(id);
        let dead_ops: Vec<_> = ir.all_ops().filter(|&op| needs.is_dead(ir, op)).collect();
        let mut slots = DeadSlots::default();
        slots.add_block_args(ir, needs);
        poison_fillers(ir, needs, env);
        needs.forwards.chunk_by(|a, b| a.from == b.from).for_each(|forwards| slots.drop_feeds(ir, needs, forwards));
        for call in self.graph[id].calls.iter().filter(|call| needs.keeps(call.op)) {
            self.signature(call.callee).into_iter().for_each(|kept| slots.drop_arguments(ir, call.op, kept));
        }
        if let Some(kept) = &self.signatures[id.index()] {
            slots.drop_returned(ir, kept);
        }
        env.count("dead ops", dead_ops.len());
        env.count("dead slots", slots.count);
        slots.erase(ir, &dead_ops);
        self.shorten_functions(id, ir);
    }

    fn signature(&self, function: SymbolId) -> Option<&Kept> {
        self.signatures[self.graph[function].body?.index()].as_ref()
    }

    fn shorten_functions(&self, id: BodyId, ir: &mut Body) {
        for op in ir.bodies().map(|(op, _)| op).collect::<Vec<_>>() {
            let kept = self.graph.body_of(id, op).and_then(|body| self.signatures[body.index()].as_ref());
            if let Some((kept, function)) = kept.zip(ir.interface::<Function>(op)) {
                (function.retain)(ir, op, kept);
            }
        }
    }
}

/// Gives poison to the operands that stay while their value need not.
fn poison_fillers(ir: &mut Body, needs: &Needs, env: Env) {
    let mut fillers: Vec<_> =
        needs.fillers.iter().copied().filter(|&used| !needs.is_live(ir.used_value(used))).collect();
    fillers.sort_unstable_by_key(|used| used.index());
    fillers.dedup();
    for used in fillers {
        let (value, user) = (ir.used_value(used), ir.user_op(used));
        let (ty, loc) = (ir.ty(value), ir.value_loc(value));
        let mut rw = Rewriter::new(ir, env.symbols, user);
        rw.loc = loc;
        let poison = rw.make_constant(Attr::POISON, ty);
        ir.set_use(used, poison);
    }
}

/// The arguments and results that are to go.
#[derive(Default)]
struct DeadSlots {
    values: Set<Value>,
    count: usize,
    /// The blocks and the ops that they belong to, each perhaps several times.
    blocks: Vec<Block>,
    ops: Vec<Op>,
}

impl DeadSlots {
    fn add(&mut self, ir: &Body, slot: Value) {
        if self.values.insert(slot) {
            self.count += 1;
            match ir.definer(slot) {
                Some(op) => self.ops.push(op),
                None => self.blocks.push(ir.value_block(slot)),
            }
        }
    }

    /// Adds the dead arguments that edges feed.
    fn add_block_args(&mut self, ir: &Body, needs: &Needs) {
        for block in ir.all_blocks().filter(|&block| !ir.args(block).is_empty()) {
            let region = ir.region_of(block);
            if ir.entry(region) != Some(block) && ir.region_op(region).is_none_or(|holder| needs.keeps(holder)) {
                ir.args(block).iter().filter(|&&arg| !needs.stays(arg)).for_each(|&arg| self.add(ir, arg));
            }
        }
    }

    /// Drops the operands that `forwards`, which all follow one op, pass to dead slots.
    fn drop_feeds(&mut self, ir: &mut Body, needs: &Needs, forwards: &[Forward]) {
        let mut dropped = Vec::new();
        for Forward { holder, transfer, .. } in forwards {
            let pairs = transfer.operands.clone().zip(transfer.inputs(ir, *holder));
            for (at, &input) in pairs.filter(|&(_, &input)| !needs.stays(input)) {
                dropped.resize(dropped.len().max(at + 1), false);
                dropped[at] = true;
                self.add(ir, input);
            }
        }
        if !dropped.is_empty() {
            ir.retain_operands(forwards[0].from, |at| dropped.get(at) != Some(&true));
        }
    }

    fn drop_arguments(&mut self, ir: &mut Body, op: Op, kept: &Kept) {
        let call: &Call = ir.interface(op).expect("the graph lists only calls");
        let args = (call.args)(ir, op);
        (call.retain)(ir, op, kept);
        ir.retain_operands(op, |at| !args.contains(&at) || kept.params[at - args.start]);
        self.add_unkept(ir, ir.results(op), &kept.results);
    }

    fn drop_returned(&mut self, ir: &mut Body, kept: &Kept) {
        for exit in exits(ir, &[ir.root()]).filter(|&exit| is_return(ir, exit)).collect::<Vec<_>>() {
            ir.retain_operands(exit, |at| kept.results.get(at) != Some(&false));
        }
        let entry = ir.entry(ir.root()).expect("a function with a signature has an entry");
        self.add_unkept(ir, ir.args(entry), &kept.params);
    }

    fn add_unkept(&mut self, ir: &Body, slots: &[Value], kept: &[bool]) {
        slots.iter().zip(kept).filter(|&(_, &kept)| !kept).for_each(|(&slot, _)| self.add(ir, slot));
    }

    fn erase(mut self, ir: &mut Body, dead_ops: &[Op]) {
        self.blocks.sort_unstable_by_key(|block| block.index());
        self.blocks.dedup();
        ir.retain_args_of(&self.blocks, |_, arg, _| !self.values.contains(arg), dead_ops);
        self.ops.sort_unstable_by_key(|op| op.index());
        self.ops.dedup();
        for op in self.ops {
            let kept: Vec<_> = ir.results(op).iter().map(|&result| !self.values.contains(result)).collect();
            ir.retain_results(op, |at| kept[at]);
        }
    }
}
