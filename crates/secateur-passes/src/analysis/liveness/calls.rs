//! Liveness across calls and other references to symbols.

use secateur_ir::interface::{Call, Passing, Visibility};
use secateur_ir::{Body, Handle, Op, Set, Traits, User};

use super::Need;
use super::solver::Solver;
use super::why::{Because, Item, Reason};
use crate::analysis::exchange::{self, Mail};
use crate::analysis::flow::{exits, is_opaque_exit, is_return};
use crate::analysis::symbols::{BodyId, Searched};

/// What one body tells another.
pub(super) enum Message {
    /// Callers that are not known may run it.
    Open(Because),
    /// A call of it stays. It comes with the number of its arguments.
    Called((BodyId, Op), usize),
    /// A caller reads the result at this position.
    Result(usize, Because),
    /// The argument at this position of one of its calls is needed.
    Argument(Op, usize, Need, Because),
    /// Nothing more will be found to run.
    Abandon,
}

/// What a solver knows of the ways into and out of its body.
#[derive(Default)]
pub(super) struct Boundary {
    is_entered: bool,
    /// Whether its signature must stay.
    is_pinned: bool,
    callers: Vec<(BodyId, Op)>,
    returns: Vec<Op>,
    /// The ops that name symbols, other than as their callee.
    mentioning: Set<Op>,
    searched: Searched,
}

impl exchange::Solver for Solver<'_> {
    type Message = Message;

    fn untouched(&self) -> Option<&Body> {
        (!self.boundary.is_entered).then_some(self.unit.ir)
    }

    fn receive(&mut self, message: Message) {
        match message {
            Message::Open(because) => {
                self.enter(true);
                self.pin(because);
            }
            Message::Called(caller, arguments) => {
                self.enter(true);
                self.add_caller(caller, arguments);
            }
            Message::Result(position, because) => {
                self.enter(true);
                self.need_result(position, because);
            }
            Message::Argument(call, position, need, because) => self.need_argument(call, position, need, because),
            Message::Abandon => self.enter(false),
        }
    }

    fn settle(&mut self) -> Mail<Message> {
        self.drain();
        std::mem::take(&mut self.outbox)
    }
}

impl Solver<'_> {
    /// Looks at the body for the first time. If it never `runs`, only its terminators stay.
    fn enter(&mut self, runs: bool) {
        if std::mem::replace(&mut self.boundary.is_entered, true) {
            return;
        }
        let (ir, root) = (self.unit.ir, [self.unit.ir.root()]);
        self.boundary.returns.extend(exits(ir, &root).filter(|&exit| is_return(ir, exit)));
        self.boundary.mentioning.extend(self.unit.graph[self.unit.id].mentions.iter().map(|mention| mention.op));
        if runs {
            self.needs.values.grow(ir.value_capacity());
            self.run(&root);
        }
        self.keep_structure(ir.root(), Because::Given(Reason::Control));
        let is_rigid = self.unit.function.is_none_or(|(function, holder, op)| (function.is_rigid)(holder, op));
        if is_rigid || exits(ir, &root).any(|exit| is_opaque_exit(ir, exit)) {
            let is_root = self.unit.id == BodyId::ROOT;
            self.pin(Because::Given(if is_root { Reason::Public } else { Reason::Rigid }));
        }
    }

    /// Makes the whole signature stay. The results are then read, for all that is known.
    fn pin(&mut self, because: Because) {
        if std::mem::replace(&mut self.boundary.is_pinned, true) {
            return;
        }
        let most = self.boundary.returns.iter().map(|&exit| self.unit.ir.operands(exit).len()).max();
        self.needs.results.resize(self.needs.results.len().max(most.unwrap_or(0)), false);
        (0..self.needs.results.len()).for_each(|position| self.need_result(position, because));
        for (position, &param) in self.unit.params().iter().enumerate() {
            let passing = self.unit.function.map(|(function, holder, op)| (function.passing)(holder, op, position));
            if passing.is_none_or(|passing| passing == Passing::Plain) {
                self.raise(param, Need::Stays);
            } else {
                self.note(Item::Value(param), None, Because::Given(Reason::Filler));
                self.raise(param, Need::Live);
            }
        }
    }

    fn need_result(&mut self, position: usize, because: Because) {
        self.note(Item::Result(position), None, because);
        if std::mem::replace(&mut self.needs.results[position], true) {
            return;
        }
        for index in 0..self.boundary.returns.len() {
            let exit = self.boundary.returns[index];
            if position < self.unit.ir.operands(exit).len() {
                self.feed(User::Op(exit), position, Need::Live, Reason::Returned, self.because(Item::Result(position)));
            }
        }
    }

    fn add_caller(&mut self, caller @ (body, call): (BodyId, Op), arguments: usize) {
        self.boundary.callers.push(caller);
        for position in 0..arguments {
            let (need, because) = match self.unit.params().get(position) {
                Some(&param) => (self.needs.values[param], self.because(Item::Value(param))),
                None => (Need::Live, Because::Of(body, Item::Op(call))),
            };
            if need != Need::Dead {
                self.outbox.push((body, Message::Argument(call, position, need, because)));
            }
        }
    }

    pub(super) fn need_param(&mut self, position: usize, need: Need) {
        let because = self.because(Item::Value(self.unit.params()[position]));
        let tell = |&(body, call): &(BodyId, Op)| (body, Message::Argument(call, position, need, because));
        self.outbox.extend(self.boundary.callers.iter().map(tell));
    }

    fn need_argument(&mut self, op: Op, position: usize, need: Need, because: Because) {
        let ir = self.unit.ir;
        let call: &Call = ir.interface(op).expect("only calls have arguments");
        let at = (call.args)(ir, op).start + position;
        if need == Need::Stays && (call.passing)(ir, op, position) != Passing::Plain {
            return self.feed(User::Op(op), at, Need::Live, Reason::Filler, Because::Given(Reason::Filler));
        }
        self.feed(User::Op(op), at, need, Reason::Argument, because);
    }

    #[inline]
    pub(super) fn need_call_result(&mut self, op: Op, position: usize, because: Because) {
        if let Some((_, callee)) = self.unit.callee(op) {
            self.note(Item::Received(op, position), Some((op, Reason::Received)), because);
            self.outbox.push((callee, Message::Result(position, self.because(Item::Received(op, position)))));
        }
    }

    /// If `op` calls a known body, leaves it to that to say which arguments are needed.
    #[inline]
    pub(super) fn visit_call(&mut self, op: Op) -> bool {
        let ir = self.unit.ir;
        let rigid = Because::Given(Reason::Rigid);
        let must_tail = self.unit.must_tail(op);
        if must_tail {
            self.pin(rigid);
        }
        let Some((call, callee)) = self.unit.callee(op) else { return false };
        if must_tail {
            self.outbox.push((callee, Message::Open(rigid)));
            return false;
        }
        let args = (call.args)(ir, op);
        self.outbox.push((callee, Message::Called((self.unit.id, op), args.len())));
        for at in (0..args.start).chain(args.end..ir.operands(op).len()) {
            self.feed(User::Op(op), at, Need::Live, Reason::Used, self.because(Item::Op(op)));
        }
        true
    }

    /// Opens the bodies that `op` names or, unless only calls can reach it, owns.
    #[inline]
    pub(super) fn visit_symbols(&mut self, op: Op) {
        let (ir, graph, id) = (self.unit.ir, self.unit.graph, self.unit.id);
        if let Some(body) = ir.has(op, Traits::OWNS_BODY).then(|| graph.body_of(id, op)).flatten() {
            let symbol = graph[body].symbol.map(|symbol| &graph[symbol]);
            if !symbol.is_some_and(|symbol| symbol.is_exact && symbol.visibility == Visibility::Private) {
                self.outbox.push((body, Message::Open(Because::Given(Reason::Public))));
            }
        }
        if !self.boundary.mentioning.contains(op) {
            return;
        }
        let mentions = &graph[id].mentions;
        let first = mentions.partition_point(|mention| mention.op.index() < op.index());
        for mention in mentions[first..].iter().take_while(|mention| mention.op == op) {
            let named = graph.named_by(ir, id, mention.attr, &mut self.boundary.searched);
            let bodies = named.into_iter().filter_map(|symbol| graph[symbol].body);
            self.outbox.extend(bodies.map(|body| (body, Message::Open(Because::Given(Reason::AddressTaken)))));
        }
    }
}
