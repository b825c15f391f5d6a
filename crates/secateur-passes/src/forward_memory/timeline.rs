//! What a body does to memory, as one list in which each event follows those that dominate it.
//!
//! Whatever runs between two events, of which the first dominates the second, is listed between them or in a loop
//! that only the second is in. So a search for writes needs no walk through the blocks.

use std::ops::Range;

use secateur_ir::interface::{Accessed, Loop, RegionFlow};
use secateur_ir::{Block, Body, Dominators, Effects, Op, Region, Set, Symbols, Table, recurse, reverse_postorder};

use crate::analysis::alias::{Aliases, Location, runs_regions_in_place};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Load,
    Store,
    Read,
    Write,
    Discard,
    /// It was a load or a store, and has been erased.
    Gone,
}

pub(super) struct Event {
    pub op: Op,
    pub kind: Kind,
    pub location: Location,
    /// The number of its block's [`Scope`].
    pub scope: u32,
}

/// What is known of the events directly in one block.
#[derive(Clone, Copy, Default)]
pub(super) struct Scope {
    /// The end of the events that they dominate.
    pub end: u32,
    /// The innermost loop around them.
    pub cycle: Option<u32>,
    /// The last run of earlier events that control can only have taken instead of them.
    pub bypassed: Option<u32>,
}

/// A run of events, and the next run further out or further back.
pub(super) struct Run {
    pub events: Range<u32>,
    pub next: Option<u32>,
}

#[derive(Default)]
pub(super) struct Timeline {
    pub events: Vec<Event>,
    pub scopes: Vec<Scope>,
    runs: Vec<Run>,
}

/// The end of a run or scope that is still being listed.
const OPEN: u32 = u32::MAX;

impl Timeline {
    pub fn new(ir: &Body, symbols: Symbols) -> Self {
        let mut builder = Builder {
            ir,
            aliases: Aliases::new(ir, symbols),
            timeline: Self::default(),
            dominators: Dominators::default(),
            ordered: Set::default(),
            places: Table::default(),
        };
        if !ir.is_graph_region(ir.root()) {
            builder.region(ir.root(), Scope::default());
        }
        builder.timeline
    }

    /// The run with the number `first`, and those that follow from it.
    pub fn runs(&self, first: Option<u32>) -> impl Iterator<Item = &Range<u32>> {
        let run = |number: u32| &self.runs[number as usize];
        std::iter::successors(first.map(run), move |last| last.next.map(run)).map(|run| &run.events)
    }

    fn now(&self) -> u32 {
        self.events.len() as u32
    }

    fn add_run(&mut self, events: Range<u32>, next: Option<u32>) -> Option<u32> {
        if events.is_empty() {
            return next;
        }
        self.runs.push(Run { events, next });
        Some(self.runs.len() as u32 - 1)
    }

    fn open_cycle(&mut self, scope: &mut Scope) {
        scope.cycle = self.add_run(self.now()..OPEN, scope.cycle);
    }

    fn close_cycle(&mut self, scope: &mut Scope) {
        let (now, run) = (self.now(), &mut self.runs[scope.cycle.expect("a loop is open") as usize]);
        (run.events.end, scope.cycle) = (now, run.next);
    }
}

struct Builder<'a> {
    ir: &'a Body,
    aliases: Aliases<'a>,
    timeline: Timeline,
    dominators: Dominators,
    ordered: Set<Block>,
    /// The place of each block in the order of its region.
    places: Table<Block, u32>,
}

impl Builder<'_> {
    fn region(&mut self, region: Region, mut around: Scope) {
        let ir = self.ir;
        if let Some(block) = ir.only_block(region) {
            let scope = self.block(block, around);
            return self.timeline.scopes[scope].end = self.timeline.now();
        }
        let order = self.order(region);
        // The dominators of the current block, each with its scope and the end of its own events.
        let mut open: Vec<(Block, usize, u32)> = Vec::new();
        let mut cycle_ends = Vec::new();
        for (place, (&block, cycle_end)) in (0..).zip(order.iter().zip(self.cycle_ends(&order))) {
            let (parent, now) = (self.dominators.parent(block), self.timeline.now());
            while let Some((_, scope, _)) = open.pop_if(|&mut (outer, ..)| Some(outer) != parent) {
                self.timeline.scopes[scope].end = now;
            }
            if let Some(&(_, scope, own_end)) = open.last() {
                let above = self.timeline.scopes[scope];
                let leaves_loop = self.timeline.runs(above.cycle).next().is_some_and(|cycle| cycle.end != OPEN);
                let start = if ir.only_incoming(block).is_some() && !leaves_loop { own_end } else { now };
                around.bypassed = self.timeline.add_run(start..now, above.bypassed);
            }
            if let Some(end) = cycle_end {
                self.timeline.open_cycle(&mut around);
                cycle_ends.push(end);
            }
            open.push((block, self.block(block, around), self.timeline.now()));
            while cycle_ends.pop_if(|end| *end == place).is_some() {
                self.timeline.close_cycle(&mut around);
            }
        }
        open.into_iter().for_each(|(_, scope, _)| self.timeline.scopes[scope].end = self.timeline.now());
    }

    /// The reachable blocks in a preorder of their dominator tree, in which only loops lead backward.
    fn order(&mut self, region: Region) -> Vec<Block> {
        let mut order = self.dominators.add_region(self.ir, region);
        // By the place of a block, the place that its next child takes.
        let mut next_child = vec![0; order.len()];
        for block in reverse_postorder(self.ir, region, &mut self.ordered) {
            let size = self.dominators.subtree(block).len() as u32;
            let place = self.dominators.parent(block).map_or(0, |parent| {
                let next = &mut next_child[self.places[parent] as usize];
                std::mem::replace(next, *next + size)
            });
            (self.places[block], next_child[place as usize], order[place as usize]) = (place, place + 1, block);
        }
        order
    }

    /// For each block that an edge leads back to, the place of its loop's last block. Loops are widened to nest.
    fn cycle_ends(&self, order: &[Block]) -> Vec<Option<u32>> {
        let (mut ends, mut later) = (vec![None; order.len()], Vec::<(u32, u32)>::new());
        for &block in order.iter().rev() {
            let start = self.places[block];
            let sources = self.ir.predecessors(block).filter(|&from| self.dominators.is_reachable(from));
            let Some(mut end) = sources.map(|from| self.places[from]).max().filter(|&end| end >= start) else {
                continue;
            };
            while let Some((_, inner_end)) = later.pop_if(|&mut (inner, _)| inner <= end) {
                end = end.max(inner_end);
            }
            later.push((start, end));
            ends[start as usize] = Some(end);
        }
        ends
    }

    /// Lists the events of `block`, and gives the number of its scope.
    fn block(&mut self, block: Block, around: Scope) -> usize {
        let (ir, scope) = (self.ir, self.timeline.scopes.len());
        self.timeline.scopes.push(around);
        for op in ir.ops(block) {
            match ir.regions(op) {
                [] => self.op(op, ir.effects(op), scope),
                _ if runs_regions_in_place(ir, op) => recurse(|| self.regions(op, scope)),
                _ => self.op(op, Effects::ANY, scope),
            }
        }
        scope
    }

    fn regions(&mut self, op: Op, scope: usize) {
        let (ir, mut around, start) = (self.ir, self.timeline.scopes[scope], self.timeline.now());
        if ir.effects(op).is_empty() && runs_at_most_one_region(ir, op) {
            for &region in ir.regions(op) {
                let bypassed = self.timeline.add_run(start..self.timeline.now(), around.bypassed);
                self.region(region, Scope { bypassed, ..around });
            }
        } else {
            self.timeline.open_cycle(&mut around);
            self.op(op, ir.effects(op), scope);
            ir.regions(op).iter().for_each(|&region| self.region(region, around));
            self.timeline.close_cycle(&mut around);
        }
    }

    #[inline]
    fn op(&mut self, op: Op, effects: Effects, scope: usize) {
        if !effects.intersects(Effects::OBSERVABLE | Effects::READ) {
            return;
        }
        let mut add = |kind, location| self.timeline.events.push(Event { op, kind, location, scope: scope as u32 });
        match self.ir.accessed(op) {
            Some(Accessed::Load(cell)) => add(Kind::Load, self.aliases.cell(cell)),
            Some(Accessed::Store(cell, _)) => add(Kind::Store, self.aliases.cell(cell)),
            Some(Accessed::Discard(address)) => add(Kind::Discard, self.aliases.behind(address)),
            Some(Accessed::Bulk { from, to }) => {
                from.into_iter().for_each(|from| add(Kind::Read, self.aliases.behind(from)));
                to.into_iter().for_each(|to| add(Kind::Write, self.aliases.behind(to)));
            }
            Some(Accessed::Inspect) => {}
            None => {
                // Whatever shows, or ends the program, lets memory be seen as it is.
                add(Kind::Read, Location::SHARED);
                if effects.intersects(Effects::CLOBBER) {
                    add(Kind::Write, Location::SHARED);
                }
            }
        }
    }
}

fn runs_at_most_one_region(ir: &Body, op: Op) -> bool {
    let Some(flow) = ir.interface::<RegionFlow>(op).filter(|_| ir.interface::<Loop>(op).is_none()) else {
        return false;
    };
    let blocks = ir.regions(op).iter().flat_map(|&region| ir.blocks(region));
    let mut exits = blocks.filter_map(|block| ir.last_op(block)).filter(|&last| ir.edges(last).is_empty());
    exits.all(|exit| flow.0(ir, op, exit, &|_| None).iter().all(|transfer| transfer.to.is_none()))
}
