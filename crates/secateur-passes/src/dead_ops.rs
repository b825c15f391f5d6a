//! Erasing ops that nothing uses.

use secateur_ir::{Body, Op};

/// Erases every dead op, and those that only such ops used. Gives how many there were.
pub fn erase_dead_ops(ir: &mut Body) -> usize {
    erase_dead_from(ir, ir.all_ops().filter(|&op| ir.is_dead(op)).collect(), drop)
}

/// Erases the dead ops among `pending`, and those that only such ops used. Shows `visit` each, and each op inside.
pub(crate) fn erase_dead_from(ir: &mut Body, mut pending: Vec<Op>, mut visit: impl FnMut(Op)) -> usize {
    let mut erased = 0;
    while let Some(op) = pending.pop() {
        if !ir.is_erased(op) && ir.is_dead(op) {
            let going = std::iter::once(op).chain(ir.walk_regions(ir.regions(op))).inspect(|&op| visit(op));
            pending.extend(going.flat_map(|user| ir.inputs(user)).filter_map(|input| ir.definer(input)));
            ir.erase(op);
            erased += 1;
        }
    }
    erased
}
