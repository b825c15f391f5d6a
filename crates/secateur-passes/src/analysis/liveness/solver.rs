//! Liveness within one body: which blocks run, which ops stay, and which values they read.

use rustc_hash::FxHashMap;
use secateur_ir::interface::{Branch, Landing, RegionFlow};
use secateur_ir::{Attr, Body, Def, Edge, Effects, Op, Region, Table, Traits, Type, User, Value};

use super::calls::{Boundary, Message};
use super::regions::entered_regions;
use super::why::{Because, Item, Link, Reason};
use super::{Need, Needs, Settings};
use crate::analysis::exchange::Mail;
use crate::analysis::flow::{Unit, is_return};

pub(super) struct Solver<'a> {
    pub unit: Unit<'a>,
    pub settings: Settings,
    pub needs: Needs,
    pub boundary: Boundary,
    pub outbox: Mail<Message>,
    /// For each kept op whose flow is known, where its entries in [`Needs::forwards`] start.
    pub first_forward: Table<Op, Option<u32>>,
    tasks: Vec<Task>,
    has_poison: FxHashMap<Type, bool>,
}

/// A conclusion whose consequences are still to be drawn.
enum Task {
    Kept(Op),
    Needed(Value, Need),
}

impl<'a> Solver<'a> {
    pub fn new(unit: Unit<'a>, settings: Settings) -> Self {
        Self {
            needs: Needs { results: vec![false; unit.result_count()], ..Needs::default() },
            unit,
            settings,
            boundary: Boundary::default(),
            outbox: Vec::new(),
            first_forward: Table::default(),
            tasks: Vec::new(),
            has_poison: FxHashMap::default(),
        }
    }

    pub fn drain(&mut self) {
        while let Some(task) = self.tasks.pop() {
            match task {
                Task::Kept(op) => self.visit(op),
                Task::Needed(value, need) => self.visit_sources(value, need),
            }
        }
    }

    /// The cause of what `item` needs.
    #[inline]
    pub fn because(&self, item: Item) -> Because {
        Because::Of(self.unit.id, item)
    }

    /// Records for [`Liveness::why`](super::Liveness::why) that `item` is needed, by way of the op in `through`.
    #[inline]
    pub fn note(&mut self, item: Item, through: Option<(Op, Reason)>, because: Because) {
        if self.settings.explain {
            self.needs.links.push(Link { item, through, because });
        }
    }

    #[inline]
    pub fn keep(&mut self, op: Op, through: Option<(Op, Reason)>, because: Because) {
        self.note(Item::Op(op), through, because);
        if self.needs.kept.insert(op) {
            self.tasks.push(Task::Kept(op));
            if !self.unit.ir.regions(op).is_empty() {
                self.add_forwards(op);
            }
        }
    }

    #[inline]
    pub fn raise(&mut self, value: Value, need: Need) {
        if self.needs.values[value] < need {
            self.needs.values[value] = need;
            self.tasks.push(Task::Needed(value, need));
        }
    }

    /// Makes an operand stay. It is a filler unless `need` says that it is read, and in control flow that never runs.
    #[inline]
    pub fn feed(&mut self, user: User, position: usize, need: Need, reason: Reason, because: Because) {
        let ir = self.unit.ir;
        let (op, value) = match user {
            User::Op(op) => (op, ir.operands(op)[position]),
            User::Edge(edge) => (ir.edge_op(edge), ir.edge_args(edge)[position]),
        };
        if need == Need::Live && (self.runs(op) || !is_mere_structure(ir, op)) {
            self.note(Item::Value(value), Some((op, reason)), because);
        } else if self.can_poison(op, value) {
            return self.needs.fillers.push(ir.use_at(user, position));
        } else {
            self.note(Item::Value(value), Some((op, Reason::Filler)), Because::Given(Reason::Filler));
        }
        self.raise(value, Need::Live);
    }

    /// Whether `user` could take a new poison in place of `value`.
    fn can_poison(&mut self, user: Op, value: Value) -> bool {
        let (ir, ty) = (self.unit.ir, self.unit.ir.ty(value));
        let exists = || ir.constant_op((ir.decl(user).dialect)(), Attr::POISON, ty).is_some();
        ir.constant(value) != Some(Attr::POISON) && *self.has_poison.entry(ty).or_insert_with(exists)
    }

    #[inline]
    pub fn runs(&self, op: Op) -> bool {
        self.needs.running.contains(self.unit.ir.block_of(op))
    }

    /// Finds the blocks that run once `regions` are entered, and keeps the ops in them that have effects.
    pub fn run(&mut self, regions: &[Region]) {
        let ir = self.unit.ir;
        let mut pending: Vec<_> = regions.iter().filter_map(|&region| ir.entry(region)).collect();
        while let Some(block) = pending.pop() {
            if !self.needs.running.insert(block) {
                continue;
            }
            for op in ir.ops(block) {
                if ir.has(op, Traits::RECURSIVE_EFFECTS) {
                    pending.extend(entered_regions(ir, op).into_iter().filter_map(|region| ir.entry(region)));
                }
                if ir.effects(op).intersects(Effects::OBSERVABLE) || ir.has(op, Traits::SYMBOL) {
                    self.keep_for_itself(op);
                }
            }
            let edges = ir.last_op(block).map_or(&[][..], |last| self.possible_edges(last));
            pending.extend(edges.iter().map(|&edge| ir.target(edge)));
        }
    }

    fn keep_for_itself(&mut self, op: Op) {
        let traits = self.unit.ir.traits(op);
        let reason = match traits & (Traits::WEAK | Traits::UNKNOWN | Traits::SYMBOL) {
            Traits::WEAK => return,
            Traits::UNKNOWN => Reason::Unknown,
            Traits::SYMBOL => Reason::Symbol,
            _ => Reason::Effect,
        };
        self.keep(op, None, Because::Given(reason));
    }

    fn possible_edges(&self, op: Op) -> &'a [Edge] {
        let (ir, edges) = (self.unit.ir, self.unit.ir.edges(op));
        let branch = (edges.len() > 1).then(|| ir.interface::<Branch>(op)).flatten();
        branch
            .and_then(|branch| (branch.taken)(ir, op, &|value| ir.constant(value)))
            .map_or(edges, |at| &edges[at..=at])
    }

    /// Keeps what the blocks of `region` cannot do without. `because` is why the region stays.
    pub fn keep_structure(&mut self, region: Region, because: Because) {
        let ir = self.unit.ir;
        let through = ir.region_op(region).map(|holder| (holder, Reason::Steered));
        for block in ir.blocks(region) {
            if let Some(last) = ir.last_op(block).filter(|&last| ir.may_have(last, Traits::TERMINATOR)) {
                self.keep(last, through, because);
            }
            if ir.incoming(block).any(|edge| ir.is_opaque_edge(edge)) {
                ir.args(block).iter().for_each(|&arg| self.raise(arg, Need::Stays));
            }
            if !self.needs.running.contains(block) {
                let keeps_shells = self.settings.keep_region_slots;
                let stays = |&op: &Op| {
                    ir.interface::<Landing>(op).is_some() || (keeps_shells && ir.interface::<RegionFlow>(op).is_some())
                };
                ir.ops(block).filter(stays).for_each(|op| self.keep(op, through, because));
            }
        }
    }

    /// Draws the consequences of keeping `op`.
    #[inline]
    fn visit(&mut self, op: Op) {
        let (ir, because) = (self.unit.ir, self.because(Item::Op(op)));
        if let Some(parent) = ir.parent(op).filter(|&parent| self.settings.explain || !self.needs.keeps(parent)) {
            self.keep(parent, Some((op, Reason::Inside)), because);
        }
        self.visit_symbols(op);
        if !ir.regions(op).is_empty() {
            if !ir.has(op, Traits::RECURSIVE_EFFECTS) && self.runs(op) {
                self.run(ir.regions(op));
            }
            ir.regions(op).iter().for_each(|&region| self.keep_structure(region, because));
        }
        if !(self.feed_steering(op) || self.visit_call(op) || is_return(ir, op)) {
            (0..ir.operands(op).len()).for_each(|at| self.feed(User::Op(op), at, Need::Live, Reason::Used, because));
        }
    }

    /// Draws the consequences of needing `value`.
    #[inline]
    fn visit_sources(&mut self, value: Value, need: Need) {
        let (ir, because) = (self.unit.ir, self.because(Item::Value(value)));
        match ir.origin(value) {
            Def::Result(op, position) => {
                self.keep(op, None, because);
                if ir.regions(op).is_empty() {
                    self.need_call_result(op, position, because);
                } else {
                    self.need_input(op, None, value, need);
                }
            }
            Def::Arg(block, position) => {
                let region = ir.region_of(block);
                if let Some(holder) = ir.region_op(region) {
                    self.keep(holder, None, because);
                }
                match ir.region_op(region) {
                    _ if ir.entry(region) != Some(block) => {
                        let edges = ir.incoming(block).filter(|&edge| !ir.is_opaque_edge(edge));
                        edges.for_each(|edge| self.feed(User::Edge(edge), position, need, Reason::Passed, because));
                    }
                    Some(holder) => self.need_input(holder, Some(region), value, need),
                    None => self.need_param(position, need),
                }
            }
        }
    }
}

/// Whether `op` only directs control. Any other op may put demands on its operands even where it never runs, such as
/// that one be a literal.
fn is_mere_structure(ir: &Body, op: Op) -> bool {
    (ir.has(op, Traits::TERMINATOR) || !ir.regions(op).is_empty()) && ir.effects(op).is_empty()
}
