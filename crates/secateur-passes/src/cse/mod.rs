//! `--cse`: an op is replaced by an equal one that dominates it.

mod stores;

use hashbrown::HashTable;
use secateur_ir::{Block, Body, Dominators, Effects, Op, Region, Result, Table, Traits, recurse};

use crate::analysis::equivalence::{equal, hash};
use crate::analysis::{Buffers, first_forward_use};
use crate::dead_ops::erase_dead_from;
use crate::{Env, Pass, PassInfo, erase_dead_ops};

pub(crate) const INFO: PassInfo = PassInfo {
    name: "cse",
    summary: "Merge ops that compute the same, and erase dead ones",
    build: |_| Ok(Box::new(Cse)),
};

/// The pass. Dead ops go first, because erasing them can make regions equal. Merging never makes an op dead.
pub struct Cse;

impl Pass for Cse {
    fn run(&self, ir: &mut Body, env: Env) -> Result {
        env.count("dead ops", erase_dead_ops(ir));
        loop {
            let (root, mut state) = (ir.root(), State::default());
            state.region(ir, root);
            env.count("merged ops", state.merged);
            let dead = erase_dead_from(ir, state.released, drop);
            if dead == 0 && (state.merged == 0 || !state.saw_forward_use) {
                return Ok(());
            }
        }
    }
}

#[derive(Default)]
struct State {
    /// The ops that dominate the current one.
    available: HashTable<Entry>,
    /// The same, in the order in which they were added.
    history: Vec<Entry>,
    /// Numbers the stretch of code with no write in it that the walk is in.
    memory: u32,
    /// Whether a read is available in that stretch.
    has_reads: bool,
    /// Numbers the nearest region that cannot see out.
    isolation: u32,
    last_number: u32,
    dominators: Dominators,
    /// By stretch of memory, the store that began it.
    stores: Vec<Option<stores::Transfer>>,
    /// The ops whose results were used by stores that have gone.
    released: Vec<Op>,
    memory_at_exit: Table<Block, u32>,
    /// Made when the first op on buffers is met.
    buffers: Option<Buffers>,
    merged: usize,
    /// In a graph region, a merge can make ops equal that the walk has passed.
    saw_forward_use: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Entry {
    op: Op,
    hash: u32,
    /// The stretch of memory for a read, and else the isolated region. The two share one numbering.
    context: u32,
}

fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl State {
    fn forget_memory(&mut self) {
        self.last_number += 1;
        (self.memory, self.has_reads) = (self.last_number, false);
    }

    fn forget_since(&mut self, mark: usize) {
        for entry in self.history.drain(mark..) {
            self.available.find_entry(spread(entry.hash), |&other| other == entry).expect("it was added").remove();
        }
    }

    /// Gives the effects of the ops in `region`.
    fn region(&mut self, ir: &mut Body, region: Region) -> Effects {
        let mark = self.history.len();
        let effects = match ir.only_block(region) {
            Some(block) => {
                self.saw_forward_use |= ir.is_graph_region(region) && first_forward_use(ir, block).is_some();
                self.block(ir, block)
            }
            None => self.dominator_tree(ir, region),
        };
        // The outermost scope is the largest, and nothing follows it.
        if region != ir.root() {
            self.forget_since(mark);
        }
        effects
    }

    fn dominator_tree(&mut self, ir: &mut Body, region: Region) -> Effects {
        let (mut effects, mut open) = (Effects::empty(), Vec::new());
        for block in self.dominators.add_region(ir, region) {
            let parent = self.dominators.parent(block);
            while let Some((_, mark)) = open.pop_if(|&mut (outer, _)| Some(outer) != parent) {
                self.forget_since(mark);
            }
            open.push((block, self.history.len()));
            match parent {
                Some(parent) if ir.only_incoming(block).is_some() => {
                    (self.memory, self.has_reads) = (self.memory_at_exit[parent], true)
                }
                Some(_) => self.forget_memory(),
                None => {}
            }
            effects |= self.block(ir, block);
            self.memory_at_exit[block] = self.memory;
        }
        effects
    }

    fn block(&mut self, ir: &mut Body, block: Block) -> Effects {
        let (mut all, mut next, mut unread) = (Effects::empty(), ir.first_op(block), None);
        while let Some(op) = next {
            next = ir.next_op(op);
            let effects = if ir.regions(op).is_empty() { ir.effects(op) } else { recurse(|| self.regions(ir, op)) };
            all |= effects;
            let is_redundant = if effects.intersects(Effects::CLOBBER) {
                self.write(ir, op, &mut unread)
            } else if effects == Effects::READ && self.forward(ir, op).is_some() {
                true
            } else {
                unread = unread.filter(|_| effects.is_empty());
                Effects::READ.contains(effects)
                    && !ir.results(op).is_empty()
                    && self.depends_on_memory(ir, op, effects).is_some_and(|reads| self.merge_or_add(ir, op, reads))
            };
            if is_redundant {
                // The merge may have put a copy after it.
                next = ir.next_op(op);
                ir.erase(op);
            }
        }
        all
    }

    /// Whether a write can change what `op` gives. `None` if it cannot be merged at all.
    #[inline]
    fn depends_on_memory(&mut self, ir: &Body, op: Op, effects: Effects) -> Option<bool> {
        let traits = ir.traits(op);
        if traits.intersects(Traits::TERMINATOR | Traits::OWNS_BODY) {
            return None;
        }
        if !traits.contains(Traits::BUFFERS) {
            return Some(!effects.is_empty());
        }
        let buffers = self.buffers.get_or_insert_with(|| Buffers::new(ir));
        buffers.can_share(ir, op).then(|| buffers.reads_changing(ir, op))
    }

    /// Visits the regions of `op`, and gives its effects.
    fn regions(&mut self, ir: &mut Body, op: Op) -> Effects {
        let outer = (self.memory, self.has_reads, self.isolation);
        let isolated = ir.may_have(op, Traits::ISOLATED) || ir.has(op, Traits::REINTERPRETS);
        // A region may run after any other, or after itself, or at any later time if its op does not say.
        let inherits_memory =
            self.has_reads && !isolated && ir.has(op, Traits::RECURSIVE_EFFECTS) && !ir.may(op, Effects::CLOBBER);
        let mut inside = Effects::empty();
        for index in 0..ir.regions(op).len() {
            if isolated {
                self.last_number += 1;
                self.isolation = self.last_number;
            }
            if inherits_memory {
                (self.memory, self.has_reads) = (outer.0, true)
            } else {
                self.forget_memory()
            }
            inside |= self.region(ir, ir.regions(op)[index]);
        }
        (self.memory, self.has_reads, self.isolation) = outer;
        if ir.has(op, Traits::RECURSIVE_EFFECTS) { ir.effects(op) | inside } else { ir.effects(op) }
    }

    /// Tells whether an earlier op has taken over the uses of `op`.
    #[inline]
    fn merge_or_add(&mut self, ir: &mut Body, op: Op, reads: bool) -> bool {
        let context = if reads { self.memory } else { self.isolation };
        let entry = Entry { op, hash: hash(ir, op, context), context };
        let same = |other: &Entry| other.hash == entry.hash && other.context == context && equal(ir, other.op, op);
        if let Some(&Entry { op: survivor, .. }) = self.available.find(spread(entry.hash), same) {
            if ir.is_needed_copy(op, survivor) {
                return false;
            }
            ir.intersect_promises(survivor, op);
            for index in 0..ir.results(op).len() {
                ir.replace_uses(ir.results(op)[index], ir.results(survivor)[index]);
            }
            self.merged += 1;
            true
        } else {
            self.available.insert_unique(spread(entry.hash), entry, |entry| spread(entry.hash));
            self.history.push(entry);
            self.has_reads |= reads;
            false
        }
    }
}
