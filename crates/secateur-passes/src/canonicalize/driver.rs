//! The greedy driver. It learns of every edit from the body's journal, and sweeps until a sweep changes nothing.

use secateur_ir::{Attr, Body, Effects, Journal, Known, Op, Result, Rewriter, Set, Traits, Values};

use super::constants::ConstantPool;
use super::dead_cycles::erase_dead_cycles;
use super::identical_blocks::merge_identical_blocks;
use super::uniform_args::replace_uniform_args;
use super::worklist::Worklist;
use super::{Canonicalize, RegionSimplify};
use crate::analysis::{Reachability, first_forward_use};
use crate::{Env, Rewrite};

/// More rewrites than this for each op and value mean that a rule undoes another.
const RUNAWAY_FACTOR: usize = 200;

struct Driver<'a> {
    ir: &'a mut Body,
    env: Env<'a>,
    options: &'a Canonicalize,
    worklist: Worklist,
    /// Ops whose regions changed. They wait until the rest is done, so a loop is not revisited for each op in it.
    holders: Worklist,
    journal: Journal,
    constants: ConstantPool,
    reachability: Reachability,
    /// Ops of graph regions that may see a cycle, and that no rule looks at.
    frozen: Set<Op>,
    operand_constants: Vec<Option<Attr>>,
    rewrites: usize,
    runaway: usize,
}

/// Canonicalizes `ir`, and tells whether it reached a fixpoint.
pub(super) fn run(ir: &mut Body, env: Env, options: &Canonicalize) -> Result<bool> {
    let mut driver = Driver {
        reachability: Reachability::new(ir),
        frozen: frozen_ops(ir),
        runaway: RUNAWAY_FACTOR * (ir.op_capacity() + ir.value_capacity() + 100),
        ir,
        env,
        options,
        worklist: Worklist::default(),
        holders: Worklist::default(),
        journal: Journal::default(),
        constants: ConstantPool::default(),
        operand_constants: Vec::new(),
        rewrites: 0,
    };
    let converged = driver.iterate();
    driver.ir.keep_journal(false);
    driver.constants.sort(driver.ir);
    converged
}

fn frozen_ops(ir: &Body) -> Set<Op> {
    let graphs = ir.all_regions().filter(|&region| ir.is_graph_region(region)).filter_map(|region| ir.entry(region));
    graphs.flat_map(|block| ir.walk_from(first_forward_use(ir, block))).collect()
}

impl Driver<'_> {
    fn iterate(&mut self) -> Result<bool> {
        for _ in 0..self.options.max_iterations.unwrap_or(usize::MAX) {
            let before = self.ir.revision();
            self.fill_worklist();
            self.drain_worklist()?;
            if self.options.region_simplify >= RegionSimplify::Normal {
                let aggressive = self.options.region_simplify == RegionSimplify::Aggressive;
                if aggressive {
                    merge_identical_blocks(self.ir);
                }
                replace_uniform_args(self.ir, !aggressive);
                erase_dead_cycles(self.ir);
                self.read_journal();
            }
            if self.ir.revision() == before {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Pools the constants, and queues every op, or else the seeds. As all are queued, the pooling needs no journal.
    fn fill_worklist(&mut self) {
        let (mut ops, ir) = (self.worklist.take(), &mut *self.ir);
        ops.extend(ir.walk().filter(|&op| self.options.seeds.is_none_or(|is_seed| is_seed(ir, op))));
        ir.keep_journal(false);
        ops.retain(|&op| !ir.has(op, Traits::CONSTANT) || self.constants.adopt(ir, op));
        ir.keep_journal(true);
        if self.options.top_down {
            ops.reverse();
        }
        self.worklist.fill(ops);
    }

    fn drain_worklist(&mut self) -> Result {
        let last_allowed = self.options.max_rewrites.map_or(usize::MAX, |most| self.rewrites + most);
        while let Some(op) = self.worklist.pop().or_else(|| self.holders.pop()).filter(|_| self.rewrites < last_allowed)
        {
            let before = self.ir.revision();
            if !self.ir.is_erased(op) {
                self.visit(op)?;
            }
            if self.ir.revision() != before {
                self.read_journal();
            }
        }
        Ok(())
    }

    #[inline]
    fn visit(&mut self, op: Op) -> Result {
        let decl = self.ir.decl(op);
        if self.ir.is_dead(op) {
            self.ir.erase(op);
            return Ok(());
        }
        if decl.traits.contains(Traits::CONSTANT) {
            self.constants.adopt(self.ir, op);
            return Ok(());
        }
        if self.frozen.contains(op) {
            return Ok(());
        }
        self.env.before_rewrite()?;
        let (before, loc) = (self.ir.revision(), self.ir.loc(op));
        if (decl.fold.is_some() || decl.traits.contains(Traits::COMMUTATIVE)) && self.fold(op).is_some() {
            return self.env.after_rewrite(Rewrite { rule: None, op: decl.name, loc });
        }
        for rule in decl.rules.iter().filter(|rule| self.options.allows(rule)) {
            let applied = (rule.apply)(&mut Rewriter::new(self.ir, self.env.symbols, op), op).is_some();
            let fault = match (applied, self.ir.revision() != before) {
                (false, false) => continue,
                (false, true) => "edited the program and then said that it did not match",
                (true, false) => "said that it matched, but changed nothing",
                (true, true) if self.rewrites >= self.runaway => "does not stop firing",
                (true, true) => {
                    self.rewrites += 1;
                    return self.env.after_rewrite(Rewrite { rule: Some(rule.name), op: decl.name, loc });
                }
            };
            let error = secateur_ir::Diagnostic::new(format!("the rule '{}' of '{}' {fault}", rule.name, decl.name));
            return Err(error.at(self.ir.loc_offset(loc)));
        }
        Ok(())
    }

    /// Replaces `op` by what it folds to, or else moves a constant to the right of a commutative op.
    #[inline]
    fn fold(&mut self, op: Op) -> Option<()> {
        let (decl, ir) = (self.ir.decl(op), &mut *self.ir);
        self.operand_constants.clear();
        self.operand_constants.extend(ir.operands(op).iter().map(|&operand| ir.constant(operand)));
        if let Some(results) = decl.fold.and_then(|fold| fold(ir, op, &self.operand_constants)) {
            return self.replace(op, &results);
        }
        let ([Some(_), None], true) = (&self.operand_constants[..], decl.traits.contains(Traits::COMMUTATIVE)) else {
            return None;
        };
        let [constant, other] = ir.operand_array(op)?;
        ir.set_operand(op, 0, other);
        ir.set_operand(op, 1, constant);
        Some(())
    }

    fn replace(&mut self, op: Op, known: &[Known]) -> Option<()> {
        let ir = &mut *self.ir;
        ir.can_become(op, known).then_some(())?;
        let mut values = Values::new();
        for (index, &known) in known.iter().enumerate() {
            let ty = ir.ty(ir.results(op)[index]);
            values.push(match known {
                Known::Value(value) => value,
                Known::Const(value) => Rewriter::new(ir, self.env.symbols, op).make_constant(value, ty),
            });
        }
        Rewriter::new(ir, self.env.symbols, op).replace(op, &values)
    }

    /// Erases what the last edits cut off, and queues the ops that they may have given something to do.
    fn read_journal(&mut self) {
        let mut journal = std::mem::take(&mut self.journal);
        loop {
            self.ir.swap_journal(&mut journal);
            let before = self.ir.revision();
            journal.grown.drain(..).for_each(|region| self.reachability.invalidate(region));
            journal.weakened.dedup();
            journal.weakened.iter().for_each(|&block| self.reachability.prune(self.ir, block));
            self.queue(&mut journal);
            if self.ir.revision() == before {
                break;
            }
        }
        self.journal = journal;
    }

    fn queue(&mut self, journal: &mut Journal) {
        let ir = &*self.ir;
        let standing = |block: &secateur_ir::Block| !ir.is_block_erased(*block);
        for holder in journal.thinned.drain(..).filter(standing).filter_map(|block| ir.region_op(ir.region_of(block))) {
            self.holders.push(holder);
        }
        for edge in journal.weakened.drain(..).filter(standing).filter_map(|block| ir.only_incoming(block)) {
            // A jump merges its blocks before a branch above it looks past them.
            let from = ir.edge_op(edge);
            if ir.has(from, Traits::JUMP) { self.worklist.push(from) } else { self.holders.push(from) }
        }
        // Reversed, so that they come off the stack in the order of the edits.
        for op in journal.touched.drain(..).rev().filter(|&op| !ir.is_erased(op)) {
            // A wide switch is revisited once for all the edits to its edges, not once for each.
            if ir.edges(op).len() > 4 {
                self.holders.push(op)
            } else {
                self.worklist.push(op)
            }
            if ir.has(op, Traits::TERMINATOR) {
                ir.parent(op).into_iter().for_each(|holder| self.holders.push(holder));
            }
        }
        for value in journal.released.drain(..) {
            let Some(definer) = ir.definer(value).filter(|&op| !self.worklist.contains(op) && !ir.is_erased(op)) else {
                continue;
            };
            let mut users = ir.users(value);
            if users.next().is_none_or(|first| users.all(|user| user == first)) {
                // A wide op is revisited once for all the results that it loses, not once for each.
                if ir.results(definer).len() > 4 { self.holders.push(definer) } else { self.worklist.push(definer) }
            } else if ir.effects(definer) == Effects::ALLOCATE {
                // It may have lost its last reader, however many ops still write it.
                self.holders.push(definer);
            }
        }
    }
}
