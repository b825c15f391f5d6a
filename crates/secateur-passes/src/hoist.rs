//! `--loop-invariant-code-motion`: an op leaves the loops that it does not depend on, in one move.

use secateur_ir::interface::{Loop, Speculatable};
use secateur_ir::{Block, Body, List, Op, Place, Region, Result, Table, Traits, recurse};

use crate::{Env, Pass, PassInfo};

pub(crate) const INFO: PassInfo = PassInfo {
    name: "loop-invariant-code-motion",
    summary: "Move ops out of the loops that they do not depend on",
    build: |_| Ok(Box::new(HoistInvariants)),
};

/// The pass.
pub struct HoistInvariants;

impl Pass for HoistInvariants {
    fn run(&self, ir: &mut Body, env: Env) -> Result {
        let mut walk = Walk { levels: vec![Level::new(None, 0)], depths: Table::default(), hoisted: 0 };
        walk.region(ir, ir.root());
        env.count("hoisted ops", walk.hoisted);
        Ok(())
    }
}

/// The inside of an op that the walk is in. Its depth is its position in [`Walk::levels`].
struct Level {
    holder: Option<Op>,
    /// The least depth that can be reached from here by leaving only loops.
    floor: usize,
    /// The depths of the outer values that the ops which stay here use.
    uses: List<usize>,
    /// Whether all those ops may run where they would not have.
    is_speculatable: bool,
}

impl Level {
    fn new(holder: Option<Op>, floor: usize) -> Self {
        Self { holder, floor, uses: List::new(), is_speculatable: true }
    }
}

struct Walk {
    levels: Vec<Level>,
    depths: Table<Block, usize>,
    hoisted: usize,
}

impl Walk {
    fn region(&mut self, ir: &mut Body, region: Region) {
        let blocks: List<_> = ir.blocks(region).collect();
        blocks.iter().for_each(|&block| self.depths[block] = self.levels.len() - 1);
        for block in blocks {
            let mut next = ir.first_op(block);
            while let Some(op) = next {
                next = ir.next_op(op);
                self.op(ir, op);
            }
        }
    }

    fn op(&mut self, ir: &mut Body, op: Op) {
        let depth = self.levels.len() - 1;
        let mut inside = self.inside(ir, op);
        if depth == 0 {
            return;
        }
        inside.uses.extend(ir.inputs(op).map(|input| self.depths[ir.value_block(input)]));
        let is_speculatable = inside.is_speculatable && is_speculatable(ir, op);
        let can_move = is_speculatable && !ir.traits(op).intersects(Traits::TERMINATOR | Traits::SYMBOL | Traits::WEAK);
        let target =
            if can_move { inside.uses.iter().copied().fold(self.levels[depth].floor, usize::max) } else { depth };
        if let Some(outermost_left) = self.levels.get(target + 1).and_then(|level| level.holder) {
            ir.move_op(op, Place::Before(outermost_left));
            self.hoisted += 1;
        }
        let level = &mut self.levels[target];
        level.is_speculatable &= is_speculatable;
        if level.is_speculatable {
            level.uses.extend(inside.uses.into_iter().filter(|&used| used < target));
        }
    }

    /// Hoists out of the regions of `op`, and sums up what stays in them.
    #[inline]
    fn inside(&mut self, ir: &mut Body, op: Op) -> Level {
        let depth = self.levels.len();
        if ir.regions(op).is_empty() {
            return Level::new(Some(op), depth);
        }
        let floor = if ir.interface::<Loop>(op).is_some() { self.levels[depth - 1].floor } else { depth };
        self.levels.push(Level::new(Some(op), floor));
        (0..ir.regions(op).len()).for_each(|index| recurse(|| self.region(ir, ir.regions(op)[index])));
        let mut level = self.levels.pop().expect("it was pushed");
        level.uses.sort_unstable();
        level.uses.dedup();
        level
    }
}

/// Whether `op` itself does nothing, reads no buffer, is defined for its operands, and ends.
fn is_speculatable(ir: &Body, op: Op) -> bool {
    ir.effects(op).is_empty()
        && !ir.has(op, Traits::BUFFERS)
        && (ir.has(op, Traits::PURE) || ir.interface::<Speculatable>(op).is_some_and(|test| test.0(ir, op)))
}
