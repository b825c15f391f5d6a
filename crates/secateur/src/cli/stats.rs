//! `--stats`: the size of a program before and after its passes.

use secateur_ir::{Body, Module, Traits, recurse};

use super::note;

/// How many functions, blocks and ops a program has.
#[derive(Clone, Copy)]
pub(super) struct Size([usize; 3]);

impl Size {
    pub fn of(module: &Module) -> Self {
        let (functions, blocks) = functions_and_blocks(module.body());
        Self([functions, blocks, module.op_count()])
    }

    /// Says how `self` changed into `after`.
    pub fn report(self, after: Self) {
        for ((what, before), after) in ["functions", "blocks", "ops"].into_iter().zip(self.0).zip(after.0) {
            let change = 100.0 * (after as f64 - before as f64) / before.max(1) as f64;
            note(format_args!("{what:<9} {before:>9} -> {after:>9} {change:>+7.1}%"));
        }
    }
}

fn functions_and_blocks(ir: &Body) -> (usize, usize) {
    let own = (usize::from(!ir.owner().traits.contains(Traits::SYMBOL_TABLE)), ir.all_blocks().count());
    ir.bodies().map(|(_, body)| recurse(|| functions_and_blocks(body))).fold(own, |a, b| (a.0 + b.0, a.1 + b.1))
}
