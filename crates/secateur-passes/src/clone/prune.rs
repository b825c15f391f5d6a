//! Finding what survives of a body under known arguments.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use secateur_ir::interface::{Branch, RegionFlow, Transfer};
use secateur_ir::{Attr, Block, Body, Edge, Handle, Known, Op, Place, Region, Table, Traits, Value, recurse};

use super::Outline;

/// What survives of the body that was last pruned. Keep one for many bodies: its tables are never cleared.
#[derive(Default)]
pub(crate) struct Pruner {
    /// Tells the entries of this body from stale ones.
    epoch: u32,
    /// Whether it was folded and pruned, and not taken as it is.
    pub folds: bool,
    fates: Table<Value, Fate>,
    pub(super) arrivals: Table<Block, Arrival>,
    /// The blocks that survive as blocks, each after those that dominate it.
    pub(super) blocks: Vec<Block>,
    /// Each after those whose results it uses, except in graph regions.
    pub(super) steps: Vec<Step>,
    pub(super) regions: Table<Region, Option<Region>>,
    operands: Vec<Option<Attr>>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Fate {
    epoch: u32,
    /// The value that it is the same as, which has no alias itself.
    pub alias: Option<Value>,
    pub constant: Option<Attr>,
    is_needed: bool,
    pub copy: Option<Value>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Arrival {
    epoch: u32,
    is_visited: bool,
    /// The block whose copy it continues, if a jump is the only way to it.
    pub continues: Option<Block>,
    pub copy: Option<Block>,
    /// Where the copies of its ops go.
    pub place: Option<Place>,
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub op: Op,
    /// The block whose copy it goes into.
    pub home: Block,
    pub action: Action,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Copy,
    CopyIfUsed,
    /// Makes the constant that a result has folded to.
    Constant(Value),
    /// Takes this edge of the op alone.
    Jump(Edge),
    Return,
}

enum Stop {
    TooLarge,
    /// A block of an irreducible loop was reached after one that it leads to.
    OutOfOrder,
}

/// The blocks that wait their turn, by rank.
type Queue = BinaryHeap<Reverse<(u32, usize)>>;

impl Pruner {
    /// Finds what survives of `ir` when its parameters are `constants`, and gives how many ops that adds to a caller.
    /// Without constants, all that can be reached survives as it is. Gives up if there are more ops than `limit`.
    pub fn prune(
        &mut self,
        ir: &Body,
        outline: &Outline,
        constants: Option<&[Option<Attr>]>,
        limit: usize,
    ) -> Option<usize> {
        let entry = ir.entry(ir.root())?;
        self.folds = constants.is_some();
        for joins in [true, false] {
            self.epoch += 1;
            self.blocks.clear();
            self.steps.clear();
            for (&param, &constant) in ir.args(entry).iter().zip(constants.unwrap_or_default()) {
                self.fate_mut(param).constant = constant;
            }
            // Some of the ops that are visited turn out to be unused.
            let budget = limit.saturating_mul(4).saturating_add(20);
            match (Walk { pruner: self, ir, outline, joins, budget }).region(ir.root(), constants.is_some()) {
                Ok(()) => return Some(self.drop_unused(ir)).filter(|&size| size <= limit),
                Err(Stop::TooLarge) => break,
                Err(Stop::OutOfOrder) => {}
            }
        }
        None
    }

    /// The ops that survive as they are, each with whether it runs exactly once, before any branch.
    pub fn survivors(&self) -> impl Iterator<Item = (Op, bool)> {
        let copies = self.steps.iter().filter(|step| matches!(step.action, Action::Copy | Action::CopyIfUsed));
        copies.map(|step| (step.op, step.home == self.blocks[0]))
    }

    /// Whether the survivors are one run of ops that ends in a return.
    pub fn is_straight(&self) -> bool {
        self.steps.last().is_some_and(|last| last.action == Action::Return && last.home == self.blocks[0])
    }

    #[inline]
    pub(super) fn fate(&self, value: Value) -> Fate {
        Some(self.fates[value]).filter(|fate| fate.epoch == self.epoch).unwrap_or_default()
    }

    #[inline]
    pub(super) fn fate_mut(&mut self, value: Value) -> &mut Fate {
        let fate = &mut self.fates[value];
        if fate.epoch != self.epoch {
            *fate = Fate { epoch: self.epoch, ..Fate::default() };
        }
        fate
    }

    #[inline]
    pub(super) fn resolve(&self, value: Value) -> Value {
        self.fate(value).alias.unwrap_or(value)
    }

    fn equate(&mut self, values: &[Value], others: &[Value]) {
        for (&value, &other) in values.iter().zip(others) {
            let (alias, constant) = (Some(self.resolve(other)), self.fate(other).constant);
            *self.fate_mut(value) = Fate { epoch: self.epoch, alias, constant, ..Fate::default() };
        }
    }

    /// The values that `edge` passes to the arguments that survive.
    pub(super) fn passed<'a>(&'a self, ir: &'a Body, edge: Edge) -> impl Iterator<Item = Value> {
        let pairs = ir.edge_args(edge).iter().zip(ir.args(ir.target(edge)));
        pairs.filter(|&(_, &arg)| self.fate(arg).alias.is_none()).map(|(&value, _)| value)
    }

    /// Drops the steps whose results nothing needs, and gives the cost of the others.
    fn drop_unused(&mut self, ir: &Body) -> usize {
        let (mut steps, mut used) = (std::mem::take(&mut self.steps), Vec::new());
        let (mut first_kept, mut size, mut returns) = (steps.len(), 0, 0);
        let is_free = |traits: Traits| traits.intersects(Traits::POOLED | Traits::WEAK);
        for index in (0..steps.len()).rev() {
            let step @ Step { op, action, .. } = steps[index];
            let is_needed = |&value: &Value| self.fate(value).is_needed;
            match action {
                Action::CopyIfUsed if !ir.results(op).iter().any(is_needed) => continue,
                Action::Constant(result) if !is_needed(&result) => continue,
                Action::Jump(edge) if self.arrivals[ir.target(edge)].continues.is_some() => continue,
                Action::Constant(result) => size += usize::from(!is_free(self.constant(ir, op, result).decl.traits)),
                Action::Jump(edge) => {
                    used.extend(self.passed(ir, edge));
                    size += 1;
                }
                Action::Copy | Action::CopyIfUsed | Action::Return => {
                    let keeps = |value: &&Value| !ir.has(op, Traits::WEAK) || self.fate(**value).constant.is_some();
                    used.extend(ir.operands(op).iter().filter(keeps));
                    used.extend(ir.edges(op).iter().flat_map(|&edge| self.passed(ir, edge)));
                    size += usize::from(!is_free(ir.traits(op)));
                    returns += usize::from(action == Action::Return);
                }
            }
            used.drain(..).for_each(|value| self.fate_mut(self.resolve(value)).is_needed = true);
            first_kept -= 1;
            steps[first_kept] = step;
        }
        steps.drain(..first_kept);
        self.steps = steps;
        // Several returns become jumps. One leaves no trace.
        size - usize::from(returns == 1)
    }
}

struct Walk<'a> {
    pruner: &'a mut Pruner,
    ir: &'a Body,
    outline: &'a Outline,
    /// Whether a block that is not open can count on having seen all its edges.
    joins: bool,
    budget: usize,
}

impl Walk<'_> {
    fn region(&mut self, region: Region, folds: bool) -> Result<(), Stop> {
        let (mut next, mut queue) = (self.ir.entry(region), Queue::new());
        let folds = folds && !self.ir.is_graph_region(region);
        next.into_iter().for_each(|entry| self.pruner.arrivals[entry] = Arrival::default());
        while let Some(block) = next {
            let arrival = &mut self.pruner.arrivals[block];
            arrival.is_visited = true;
            let home = arrival.continues.unwrap_or_else(|| {
                self.pruner.blocks.push(block);
                block
            });
            self.ir.ops(block).try_for_each(|op| self.op(op, home, folds, &mut queue))?;
            next = queue.pop().map(|Reverse((_, index))| Block::at(index));
        }
        Ok(())
    }

    #[inline]
    fn op(&mut self, op: Op, home: Block, folds: bool, queue: &mut Queue) -> Result<(), Stop> {
        let (ir, traits) = (self.ir, self.ir.traits(op));
        let cost = usize::from(!traits.intersects(Traits::POOLED | Traits::WEAK));
        self.budget = self.budget.checked_sub(cost).ok_or(Stop::TooLarge)?;
        let mut action = Action::Copy;
        if !ir.edges(op).is_empty() {
            let taken = self.taken_edge(op).filter(|_| folds);
            action = taken.map_or(action, Action::Jump);
            for &edge in taken.as_ref().map_or(ir.edges(op), std::slice::from_ref) {
                self.arrive(edge, taken.map(|_| home), folds, queue)?;
            }
        } else if traits.contains(Traits::RETURN) && ir.parent(op).is_none() {
            action = Action::Return;
        } else if folds && ir.regions(op).is_empty() {
            if traits.contains(Traits::CONSTANT) {
                self.pruner.fate_mut(ir.result(op)).constant = ir.constant(ir.result(op));
            } else if self.fold(op, home).is_some() {
                return Ok(());
            }
            action = if ir.is_removable(op) { Action::CopyIfUsed } else { action };
        } else if let Some(path) = self.only_path(op).filter(|_| folds) {
            return recurse(|| self.flatten(op, path, home, queue));
        }
        self.pruner.steps.push(Step { op, home, action });
        ir.regions(op).iter().try_for_each(|&region| recurse(|| self.region(region, folds)))
    }

    fn taken_edge(&self, op: Op) -> Option<Edge> {
        let ir = self.ir;
        let decided = || (ir.interface::<Branch>(op)?.taken)(ir, op, &|value| self.pruner.fate(value).constant);
        Some(ir.edges(op)[if ir.has(op, Traits::JUMP) { 0 } else { decided()? }])
    }

    /// Follows `edge`, which is a jump if it ends the copy of `from`.
    fn arrive(&mut self, edge: Edge, from: Option<Block>, folds: bool, queue: &mut Queue) -> Result<(), Stop> {
        let (ir, pruner, target) = (self.ir, &mut *self.pruner, self.ir.target(edge));
        let (joins, arrival) = (folds && self.joins && !self.outline.open.contains(target), pruner.arrivals[target]);
        if arrival.epoch != pruner.epoch {
            let continues = from.filter(|_| joins);
            pruner.arrivals[target] = Arrival { epoch: pruner.epoch, continues, ..Arrival::default() };
            queue.push(Reverse((self.outline.rank[target], target.index())));
            pruner.equate(if joins { ir.args(target) } else { &[] }, ir.edge_args(edge));
        } else if joins && arrival.is_visited {
            return Err(Stop::OutOfOrder);
        } else if joins {
            pruner.arrivals[target].continues = None;
            for (&arg, &value) in ir.args(target).iter().zip(ir.edge_args(edge)) {
                let (same, constant) = (pruner.resolve(value), pruner.fate(value).constant);
                let fate = pruner.fate_mut(arg);
                fate.alias.take_if(|alias| *alias != same);
                fate.constant.take_if(|known| Some(*known) != constant);
            }
        }
        Ok(())
    }

    #[inline]
    fn fold(&mut self, op: Op, home: Block) -> Option<()> {
        let (ir, pruner, fold) = (self.ir, &mut *self.pruner, self.ir.decl(op).fold?);
        let mut constants = std::mem::take(&mut pruner.operands);
        constants.clear();
        constants.extend(ir.operands(op).iter().map(|&operand| pruner.fate(operand).constant));
        let results = constants.iter().any(Option::is_some).then(|| fold(ir, op, &constants)).flatten();
        pruner.operands = constants;
        let results = results.filter(|results| ir.can_become(op, results))?;
        for (known, &result) in results.into_iter().zip(ir.results(op)) {
            match known {
                Known::Value(value) => pruner.equate(&[result], &[value]),
                Known::Const(constant) => {
                    pruner.fate_mut(result).constant = Some(constant);
                    pruner.steps.push(Step { op, home, action: Action::Constant(result) });
                }
            }
        }
        Some(())
    }

    /// The way through `op`, if the constants leave one, and it needs nothing of the op: past it, or once through
    /// one block. Gives the transfer on entry, and that block's terminator with its own.
    fn only_path(&self, op: Op) -> Option<(Transfer, Option<(Op, Transfer)>)> {
        let (ir, constant) = (self.ir, |value| self.pruner.fate(value).constant);
        let is_plain = ir.effects(op).is_empty() && !ir.has(op, Traits::TERMINATOR);
        (is_plain && ir.operands(op).iter().any(|&operand| constant(operand).is_some())).then_some(())?;
        let only = |from| {
            let [transfer] = &ir.interface::<RegionFlow>(op)?.0(ir, op, from, &constant)[..] else { return None };
            let fills_all = transfer.first_input == 0 && transfer.inputs(ir, op).len() == transfer.operands.len();
            fills_all.then(|| transfer.clone())
        };
        let entry = only(op)?;
        let Some(region) = entry.to else { return Some((entry, None)) };
        let last = ir.last_op(ir.only_block(region).filter(|_| !ir.has(op, Traits::STACK_SCOPE))?)?;
        let exit = only(last).filter(|exit| exit.to.is_none() && ir.has(last, Traits::PURE))?;
        Some((entry, Some((last, exit))))
    }

    fn flatten(
        &mut self,
        op: Op,
        (entry, exit): (Transfer, Option<(Op, Transfer)>),
        home: Block,
        queue: &mut Queue,
    ) -> Result<(), Stop> {
        let ir = self.ir;
        self.pruner.equate(entry.inputs(ir, op), &ir.operands(op)[entry.operands]);
        if let Some((last, exit)) = exit {
            let mut inside = ir.ops(ir.block_of(last)).take_while(|&inner| inner != last);
            inside.try_for_each(|inner| self.op(inner, home, true, queue))?;
            self.pruner.equate(ir.results(op), &ir.operands(last)[exit.operands]);
        }
        Ok(())
    }
}
