//! Propagation into and out of functions.

use secateur_ir::{Body, Op};

use super::Fact;
use super::solver::Solver;
use crate::analysis::exchange::{self, Mail};
use crate::analysis::flow::{Unit, is_opaque_exit, is_return};
use crate::analysis::symbols::BodyId;

/// What one body tells another.
pub(super) enum Message {
    /// Callers that are not known may run it.
    Open,
    /// A call of it may run.
    Called(BodyId, Op),
    /// What a call passes at a position.
    Argument(usize, Fact),
    /// What one of its calls gets at a position.
    Result(Op, usize, Fact),
}

/// What a solver knows of the ways into and out of its body.
pub(super) struct Boundary {
    is_entered: bool,
    callers: Vec<(BodyId, Op)>,
    results: Vec<Fact>,
}

impl Boundary {
    pub fn new(unit: &Unit) -> Self {
        Self { is_entered: false, callers: Vec::new(), results: vec![Fact::Pending; unit.result_count()] }
    }
}

impl exchange::Solver for Solver<'_> {
    type Message = Message;

    fn untouched(&self) -> Option<&Body> {
        (!self.boundary.is_entered).then_some(self.unit.ir)
    }

    fn receive(&mut self, message: Message) {
        let (ir, params) = (self.unit.ir, self.unit.params());
        if !std::mem::replace(&mut self.boundary.is_entered, true) {
            self.findings.facts.grow(ir.value_capacity());
            ir.entry(ir.root()).into_iter().for_each(|entry| self.reach(entry));
        }
        match message {
            Message::Open => self.give_up(params),
            Message::Called(body, call) => {
                self.boundary.callers.push((body, call));
                let known = self.boundary.results.iter().enumerate().filter(|&(_, &fact)| fact != Fact::Pending);
                self.outbox.extend(known.map(|(position, &fact)| (body, Message::Result(call, position, fact))));
            }
            Message::Argument(position, fact) => {
                let Some((&param, (function, holder, op))) = params.get(position).zip(self.unit.function) else {
                    return;
                };
                let is_usable = fact != Fact::Varying && (function.passing)(holder, op, position).admits_constant();
                self.learn(param, if is_usable { fact } else { Fact::Varying });
            }
            Message::Result(call, position, fact) => self.learn(ir.results(call)[position], fact),
        }
    }

    fn settle(&mut self) -> Mail<Message> {
        self.drain();
        std::mem::take(&mut self.outbox)
    }
}

impl Solver<'_> {
    /// If `op` calls a known body, tells that of it.
    #[inline]
    pub(super) fn visit_call(&mut self, op: Op) -> bool {
        let ir = self.unit.ir;
        let Some((call, callee)) = self.unit.callee(op) else { return false };
        self.outbox.push((callee, Message::Called(self.unit.id, op)));
        if !self.unit.graph.is_open(callee) {
            let args = (call.args)(ir, op);
            args.clone().for_each(|at| self.tell_argument(op, at - args.start, self.fact(ir.operands(op)[at])));
        }
        if self.unit.must_tail(op) {
            self.give_up(ir.results(op));
        }
        true
    }

    /// If `op` calls a known body, tells that what the operand at `at` is.
    #[inline]
    pub(super) fn pass_argument(&mut self, op: Op, at: usize, fact: Fact) -> bool {
        let Some((call, _)) = self.unit.callee(op) else { return false };
        let args = (call.args)(self.unit.ir, op);
        if args.contains(&at) {
            self.tell_argument(op, at - args.start, fact);
        }
        true
    }

    fn tell_argument(&mut self, op: Op, position: usize, fact: Fact) {
        let Some((call, callee)) = self.unit.callee(op) else { return };
        let is_usable = fact != Fact::Varying && (call.passing)(self.unit.ir, op, position).admits_constant();
        self.outbox.push((callee, Message::Argument(position, if is_usable { fact } else { Fact::Varying })));
    }

    /// Takes note of what the terminator `op` returns. An unknown one may return anything.
    pub(super) fn visit_exit(&mut self, op: Op) {
        let ir = self.unit.ir;
        if is_return(ir, op) {
            ir.operands(op).iter().enumerate().for_each(|(at, &value)| self.learn_result(at, self.fact(value)));
        } else if is_opaque_exit(ir, op) && ir.parent(op).is_none() {
            (0..self.boundary.results.len()).for_each(|at| self.learn_result(at, Fact::Varying));
        }
    }

    pub(super) fn learn_result(&mut self, position: usize, fact: Fact) {
        let Some(known) = self.boundary.results.get_mut(position).filter(|known| known.join(fact) != **known) else {
            return;
        };
        *known = known.join(fact);
        let tell = |&(body, call): &(BodyId, Op)| (body, Message::Result(call, position, *known));
        self.outbox.extend(self.boundary.callers.iter().map(tell));
    }
}
