//! Propagation within one body. A change of one operand costs constant time, however many its op has.

use std::cell::Cell;

use rustc_hash::{FxHashMap, FxHashSet};
use secateur_ir::interface::{Branch, Constants, RegionFlow, Transfer};
use secateur_ir::{Attr, Block, Edge, Known, List, Op, Region, Set, Table, Traits, Use, User, Value};

use super::Fact;
use super::calls::{Boundary, Message};
use crate::analysis::exchange::Mail;
use crate::analysis::first_forward_use;
use crate::analysis::flow::{Unit, destination, exits, is_return, known_flow};

/// What the solver of one body found.
#[derive(Default)]
pub(super) struct Findings {
    pub facts: Table<Value, Fact>,
    /// The ops that may run.
    pub reached: Set<Op>,
    /// The values, other than those of constant ops, that were supposed constant at some time, in that order.
    pub candidates: Vec<Value>,
}

pub(super) struct Solver<'a> {
    pub unit: Unit<'a>,
    pub findings: Findings,
    pub boundary: Boundary,
    pub outbox: Mail<Message>,
    blocks: Set<Block>,
    edges: Set<Edge>,
    /// The ops whose flow is known.
    flows: Set<Op>,
    /// Each transfer that may happen, by the op that it follows and its destination.
    transfers: FxHashSet<(Op, Option<Region>)>,
    /// Those that forward values, by the op that they follow.
    forwards: FxHashMap<Op, List<Transfer>>,
    /// The values that a reached op has seen before they were `Varying`. The uses of the others need no second look.
    watched: Set<Value>,
    changed: Vec<Value>,
    /// The ops that folded to a value that is not one of their operands.
    distant_readers: FxHashMap<Value, Vec<Op>>,
    unvisited: Vec<Block>,
    operand_constants: Vec<Option<Attr>>,
}

impl<'a> Solver<'a> {
    pub fn new(unit: Unit<'a>) -> Self {
        Self {
            boundary: Boundary::new(&unit),
            unit,
            findings: Findings::default(),
            outbox: Vec::new(),
            blocks: Set::default(),
            edges: Set::default(),
            flows: Set::default(),
            transfers: FxHashSet::default(),
            forwards: FxHashMap::default(),
            watched: Set::default(),
            changed: Vec::new(),
            distant_readers: FxHashMap::default(),
            unvisited: Vec::new(),
            operand_constants: Vec::new(),
        }
    }

    #[inline]
    pub fn fact(&self, value: Value) -> Fact {
        self.findings.facts[value]
    }

    #[inline]
    pub fn learn(&mut self, value: Value, fact: Fact) {
        let (old, new) = (self.fact(value), self.fact(value).join(fact));
        if old == new {
            return;
        }
        self.findings.facts[value] = new;
        if new != Fact::Varying && self.unit.ir.constant(value).is_none() {
            self.findings.candidates.push(value);
        }
        if self.watched.contains(value) {
            self.changed.push(value);
        }
    }

    #[inline]
    pub fn give_up(&mut self, values: &[Value]) {
        values.iter().for_each(|&value| self.learn(value, Fact::Varying));
    }

    pub fn reach(&mut self, block: Block) {
        if self.blocks.insert(block) {
            self.unvisited.push(block);
        }
    }

    /// Changes go before new blocks, so that a loop's counter varies before much is folded with its first value.
    pub fn drain(&mut self) {
        let ir = self.unit.ir;
        loop {
            if let Some(value) = self.changed.pop() {
                ir.uses(value).for_each(|used| self.revisit(used));
                self.distant_readers.remove(&value).into_iter().flatten().for_each(|op| self.evaluate(op));
            } else if let Some(block) = self.unvisited.pop() {
                // Values that are defined from each other would wait for ever.
                let cyclic = ir.is_graph_region(ir.region_of(block)).then(|| first_forward_use(ir, block)).flatten();
                ir.walk_from(cyclic).for_each(|op| self.give_up(ir.results(op)));
                ir.ops(block).for_each(|op| self.visit(op));
            } else {
                return;
            }
        }
    }

    #[inline]
    fn visit(&mut self, op: Op) {
        let ir = self.unit.ir;
        self.findings.reached.insert(op);
        for input in ir.inputs(op) {
            if self.fact(input) != Fact::Varying {
                self.watched.insert(input);
            }
        }
        if !ir.regions(op).is_empty() {
            self.visit_holder(op);
        } else if !self.visit_call(op) {
            self.evaluate(op);
        }
        if ir.may_have(op, Traits::TERMINATOR) && ir.next_op(op).is_none() {
            self.steer(op);
            self.visit_exit(op);
        }
    }

    /// Takes account of a change to the value of `used`.
    #[inline]
    fn revisit(&mut self, used: Use) {
        let ir = self.unit.ir;
        let (position, fact) = (ir.use_index(used), self.fact(ir.used_value(used)));
        match ir.user(used) {
            User::Edge(edge) if self.edges.contains(edge) => self.learn(ir.args(ir.target(edge))[position], fact),
            User::Op(op) if self.findings.reached.contains(op) => {
                let is_end = ir.has(op, Traits::TERMINATOR);
                if (is_end || self.flows.contains(op)) && !self.forward(op, position, fact) {
                    self.steer(op);
                }
                if is_end && is_return(ir, op) {
                    self.learn_result(position, fact);
                } else if !self.pass_argument(op, position, fact) && ir.regions(op).is_empty() {
                    self.evaluate(op);
                }
            }
            _ => {}
        }
    }

    /// Folds `op` with what is supposed of its operands.
    #[inline]
    fn evaluate(&mut self, op: Op) {
        let (ir, results) = (self.unit.ir, self.unit.ir.results(op));
        if let Some(constant) = results.first().and_then(|&result| ir.constant(result)) {
            return self.learn(results[0], Fact::Constant(constant));
        }
        if results.iter().all(|&result| self.fact(result) == Fact::Varying) {
            return;
        }
        let Some(fold) = ir.decl(op).fold else { return self.give_up(results) };
        self.operand_constants.clear();
        for &operand in ir.operands(op) {
            match self.fact(operand) {
                Fact::Pending => return,
                fact => self.operand_constants.push(fact.constant()),
            }
        }
        let Some(folded) = fold(ir, op, &self.operand_constants) else { return self.give_up(results) };
        for (&result, known) in results.iter().zip(folded) {
            let fact = match known {
                Known::Const(constant) => Fact::Constant(constant),
                Known::Value(value) => {
                    if self.fact(value) != Fact::Varying && !ir.operands(op).contains(&value) {
                        self.watched.insert(value);
                        self.distant_readers.entry(value).or_default().push(op);
                    }
                    self.fact(value)
                }
            };
            self.learn(result, fact);
        }
    }

    fn visit_holder(&mut self, op: Op) {
        let ir = self.unit.ir;
        if known_flow(ir, op).is_some() && !ir.has(op, Traits::TERMINATOR) {
            self.flows.insert(op);
            return self.follow_transfers(op, op);
        }
        self.give_up(ir.results(op));
        for entry in ir.regions(op).iter().filter_map(|&region| ir.entry(region)) {
            self.give_up(ir.args(entry));
            self.reach(entry);
        }
    }

    /// Asks `question` about the supposed constants. `None` if it looked at a value that is still pending.
    fn ask<T>(&self, question: impl FnOnce(Constants) -> T) -> Option<T> {
        let is_settled = Cell::new(true);
        let answer = question(&|value| {
            is_settled.set(is_settled.get() && self.fact(value) != Fact::Pending);
            self.fact(value).constant()
        });
        is_settled.get().then_some(answer)
    }

    /// Follows the edges or transfers that the operands of `op` allow.
    fn steer(&mut self, op: Op) {
        let (ir, edges) = (self.unit.ir, self.unit.ir.edges(op));
        if self.flows.contains(op) {
            self.follow_transfers(op, op);
            for exit in exits(ir, ir.regions(op)) {
                if self.findings.reached.contains(exit) {
                    self.follow_transfers(op, exit);
                }
            }
        } else if !edges.is_empty() {
            let branch = ir.interface::<Branch>(op);
            let Some(taken) = self.ask(|constants| (branch?.taken)(ir, op, constants)) else { return };
            taken.map_or(edges, |at| &edges[at..=at]).iter().for_each(|&edge| self.follow_edge(edge));
        } else if let Some(holder) = ir.parent(op).filter(|&holder| self.flows.contains(holder)) {
            self.follow_transfers(holder, op);
        }
    }

    fn follow_edge(&mut self, edge: Edge) {
        let (ir, target) = (self.unit.ir, self.unit.ir.target(edge));
        if self.edges.insert(edge) {
            self.pass(ir.edge_args(edge), ir.args(target));
            self.reach(target);
        }
    }

    /// Gives each of `inputs` the fact of its feed. Those that have none vary.
    fn pass(&mut self, feeds: &[Value], inputs: &[Value]) {
        inputs.iter().zip(feeds).for_each(|(&input, &feed)| self.learn(input, self.fact(feed)));
        self.give_up(inputs.get(feeds.len()..).unwrap_or_default());
    }

    fn follow_transfers(&mut self, holder: Op, from: Op) {
        let ir = self.unit.ir;
        let flow: &RegionFlow = ir.interface(holder).expect("its flow is known");
        for transfer in self.ask(|constants| flow.0(ir, holder, from, constants)).into_iter().flatten() {
            let entry = transfer.to.and_then(|region| ir.entry(region));
            let all_inputs = entry.map_or(ir.results(holder), |entry| ir.args(entry));
            entry.into_iter().for_each(|entry| self.reach(entry));
            // Doing it again costs less than remembering it, unless there are many inputs.
            if transfer.operands.is_empty() && all_inputs.len() <= 1 {
                self.give_up(all_inputs);
            } else if self.transfers.insert((from, transfer.to)) {
                self.give_up(all_inputs.get(..transfer.first_input).unwrap_or(all_inputs));
                self.pass(&ir.operands(from)[transfer.operands.clone()], transfer.inputs(ir, holder));
                if !transfer.operands.is_empty() {
                    self.forwards.entry(from).or_default().push(transfer);
                }
            }
        }
    }

    /// Passes on a change to the operand of `from` at `position`, and tells whether it is a forwarded one.
    fn forward(&mut self, from: Op, position: usize, fact: Fact) -> bool {
        let ir = self.unit.ir;
        let Some(transfers) = self.forwards.get(&from) else { return false };
        let holder = if self.flows.contains(from) { from } else { ir.parent(from).expect("an exit is inside its op") };
        let inputs: List<_> =
            transfers.iter().filter_map(|transfer| destination(ir, holder, transfer, position)).collect();
        inputs.iter().for_each(|&input| self.learn(input, fact));
        !inputs.is_empty()
    }
}
