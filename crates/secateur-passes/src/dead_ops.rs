//! Erasing ops that nothing uses.

use secateur_ir::{Body, Op};

/// Erases every dead op, and those that only such ops used. Gives how many there were.
pub fn erase_dead_ops(ir: &mut Body) -> usize {
    let mut pending: Vec<Op> = ir.all_ops().filter(|&op| ir.is_dead(op)).collect();
    let mut erased = 0;
    while let Some(op) = pending.pop() {
        if !ir.is_erased(op) && ir.is_dead(op) {
            let inputs = std::iter::once(op).chain(ir.walk_regions(ir.regions(op))).flat_map(|user| ir.inputs(user));
            pending.extend(inputs.filter_map(|input| ir.definer(input)));
            ir.erase(op);
            erased += 1;
        }
    }
    erased
}
