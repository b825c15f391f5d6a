//! Finding what each load of a variable sees, without editing.

use std::cmp::Ordering;
use std::ops::Range;

use rustc_hash::FxHashMap;
use secateur_ir::interface::{Allocation, Declaration};
use secateur_ir::{Attr, Block, Body, Dialect, Dominators, Handle, List, Loc, Op, Region, Set, Table, Type, Value};

use super::slot::{Access, Slot};
use crate::analysis::Frontiers;

/// What a variable holds at some point.
#[derive(Clone, Copy)]
pub(super) enum Content {
    /// Nothing yet. The number is the variable's.
    Uninitialized(u32),
    Value(Value),
    /// What the merge with this number gives.
    Merged(u32),
}

/// One cell of a promoted allocation.
pub(super) struct Variable {
    pub ty: Type,
    pub uninitialized: Attr,
    pub dialect: &'static Dialect,
    pub region: Region,
    pub loc: Loc,
    /// The debug records that name it.
    pub declarations: List<Op>,
    /// Its part of [`Plan::exits`].
    pub exits: Range<usize>,
}

/// A block where different contents of a variable meet.
pub(super) struct Merge {
    pub variable: u32,
    pub block: Block,
}

pub(super) struct Store {
    pub variable: u32,
    pub op: Op,
    pub value: Value,
}

#[derive(Default)]
pub(super) struct Plan {
    pub allocations: usize,
    pub variables: Vec<Variable>,
    pub merges: Vec<Merge>,
    pub stores: Vec<Store>,
    pub loads: Vec<Op>,
    /// What each load's result is.
    pub loaded: Table<Value, Option<Content>>,
    /// What a variable holds at the end of the blocks from a place in the dominator tree up to the next one listed.
    pub exits: Vec<(u32, Content)>,
    /// The ops that go at the end.
    pub leftovers: Vec<Op>,
}

/// What stays true from one plan to the next.
#[derive(Default)]
pub(super) struct Planner {
    buffers: bool,
    dominators: Dominators,
    frontiers: FxHashMap<Region, Frontiers>,
    /// The blocks that an unknown op leads to, which cannot get arguments.
    rigid: Set<Block>,
    /// Empty between variables.
    seen: Set<Block>,
}

impl Planner {
    pub fn new(buffers: bool) -> Self {
        Self { buffers, ..Self::default() }
    }

    pub fn dominators(&self) -> &Dominators {
        &self.dominators
    }

    pub fn plan(&mut self, ir: &Body, candidates: &[Op]) -> Plan {
        let (mut plan, mut slot) = (Plan::default(), Slot::default());
        for &alloc in candidates {
            if slot.read(ir, alloc, self.buffers).is_none() {
                continue;
            }
            let marks = (plan.variables.len(), plan.merges.len());
            if self.add_variables(ir, alloc, &mut slot, &mut plan).is_none() {
                plan.variables.truncate(marks.0);
                plan.merges.truncate(marks.1);
                continue;
            }
            let mut first_merge = marks.1;
            for (accesses, variable) in slot.accesses.chunk_by(|a, b| a.offset == b.offset).zip(marks.0 as u32..) {
                let count = plan.merges[first_merge..].partition_point(|merge| merge.variable == variable);
                self.sweep(ir, variable, accesses, first_merge..first_merge + count, &mut plan);
                first_merge += count;
            }
            plan.leftovers.extend(declarations(ir, alloc).chain(slot.others.iter().copied()).chain([alloc]));
            plan.allocations += 1;
        }
        plan
    }

    /// Adds the variables of `slot` with their merges, and sorts the accesses of each by dominance.
    fn add_variables(&mut self, ir: &Body, alloc: Op, slot: &mut Slot, plan: &mut Plan) -> Option<()> {
        let (home, dialect) = (ir.block_of(alloc), (ir.decl(alloc).dialect)());
        let region = ir.region_of(home);
        self.frontiers.entry(region).or_insert_with(|| {
            let preorder = self.dominators.add_region(ir, region);
            let is_rigid = |&block: &Block| ir.incoming(block).any(|edge| ir.is_opaque_edge(edge));
            self.rigid.extend(preorder.iter().copied().filter(is_rigid));
            Frontiers::new(ir, &self.dominators, &preorder)
        });
        let is_whole = slot.accesses.iter().all(|access| access.offset == 0);
        for accesses in slot.accesses.chunk_by_mut(|a, b| a.offset == b.offset) {
            accesses.sort_by(|a, b| self.order(ir, a.outer, b.outer));
            let (ty, variable) = (accesses[0].ty, plan.variables.len() as u32);
            let uninitialized = (ir.interface::<Allocation>(alloc)?.uninitialized)(ir, ty);
            _ = ir.constant_op(dialect, uninitialized, ty)?;
            let declarations = declarations(ir, alloc).filter(|_| is_whole).collect();
            let loc = ir.loc(alloc);
            plan.variables.push(Variable { ty, uninitialized, dialect, region, loc, declarations, exits: 0..0 });
            if !self.is_straight(ir, accesses) {
                for block in self.merge_blocks(ir, home, accesses) {
                    (!self.rigid.contains(block)).then_some(())?;
                    plan.merges.push(Merge { variable, block });
                }
            }
        }
        Some(())
    }

    fn order(&self, ir: &Body, a: Op, b: Op) -> Ordering {
        let place = |op| (self.dominators.subtree(ir.block_of(op)).start, ir.block_of(op).index());
        place(a).cmp(&place(b)).then_with(|| ir.is_before(b, a).cmp(&ir.is_before(a, b)))
    }

    /// Whether each load plainly sees one store: an earlier one in its block, or the only one.
    fn is_straight(&self, ir: &Body, accesses: &[Access]) -> bool {
        let block = |access: &Access| ir.block_of(access.outer);
        let follows_first =
            |access: &Access| access.stored.is_none() && self.dominators.dominates(block(&accesses[0]), block(access));
        accesses[1..].iter().all(follows_first)
            || accesses.chunk_by(|a, b| block(a) == block(b)).all(|run| run[0].stored.is_some())
    }

    /// The iterated dominance frontier of the stores, as far as the allocation in `home` is in scope, in tree order.
    fn merge_blocks(&mut self, ir: &Body, home: Block, accesses: &[Access]) -> Vec<Block> {
        let stores = accesses.iter().filter(|access| access.stored.is_some());
        let mut pending: Vec<_> = stores.map(|store| ir.block_of(store.outer)).collect();
        pending.dedup();
        let (frontiers, mut merges) = (&self.frontiers[&ir.region_of(home)], Vec::new());
        while let Some(block) = pending.pop() {
            frontiers.of(&self.dominators, block, |join| {
                if join != home && self.dominators.dominates(home, join) && self.seen.insert(join) {
                    merges.push(join);
                    pending.push(join);
                }
            });
        }
        merges.iter().for_each(|&block| _ = self.seen.remove(block));
        merges.sort_unstable_by_key(|&block| self.dominators.subtree(block).start);
        merges
    }

    /// Goes down the dominator tree, through the accesses and merges of one variable alone.
    fn sweep(&self, ir: &Body, variable: u32, accesses: &[Access], mut merges: Range<usize>, plan: &mut Plan) {
        let first_exit = plan.exits.len();
        let mut scopes = Scopes { open: List::new(), outermost: Content::Uninitialized(variable) };
        for access in accesses.iter().map(Some).chain([None]) {
            let subtree =
                access.map_or(u32::MAX..u32::MAX, |access| self.dominators.subtree(ir.block_of(access.outer)));
            while let Some(merge) = merges.clone().next() {
                let merged = self.dominators.subtree(plan.merges[merge].block);
                if merged.start > subtree.start {
                    break;
                }
                scopes.define(merged, Content::Merged(merge as u32), &mut plan.exits);
                merges.start += 1;
            }
            scopes.advance(subtree.start, &mut plan.exits);
            match access {
                Some(&Access { op, stored: Some(value), .. }) => {
                    scopes.define(subtree, Content::Value(value), &mut plan.exits);
                    plan.stores.push(Store { variable, op, value });
                }
                Some(&Access { op, .. }) => {
                    plan.loaded[ir.result(op)] = Some(scopes.content());
                    plan.loads.push(op);
                }
                None => {}
            }
        }
        plan.variables[variable as usize].exits = first_exit..plan.exits.len();
    }
}

fn declarations(ir: &Body, alloc: Op) -> impl Iterator<Item = Op> {
    let records = ir.weak_uses(ir.result(alloc)).map(|used| ir.user_op(used));
    records.filter(|&record| ir.interface::<Declaration>(record).is_some())
}

/// The contents given by the stores and merges that dominate a place, each with the end of its subtree.
struct Scopes {
    open: List<(u32, Content)>,
    outermost: Content,
}

impl Scopes {
    fn content(&self) -> Content {
        self.open.last().map_or(self.outermost, |&(_, content)| content)
    }

    fn advance(&mut self, place: u32, exits: &mut Vec<(u32, Content)>) {
        while let Some(&(end, _)) = self.open.last().filter(|&&(end, _)| end <= place) {
            self.open.pop();
            exits.push((end, self.content()));
        }
    }

    fn define(&mut self, subtree: Range<u32>, content: Content, exits: &mut Vec<(u32, Content)>) {
        self.advance(subtree.start, exits);
        self.open.push((subtree.end, content));
        exits.push((subtree.start, content));
    }
}
