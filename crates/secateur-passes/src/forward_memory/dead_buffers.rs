//! Erasing the allocations that nothing reads, with all that is written to them.

use rustc_hash::FxHashMap;
use secateur_ir::interface::{Accessed, Allocation};
use secateur_ir::{Body, Op};

use crate::analysis::alias::{AddressUse, each_use};
use crate::dead_ops::erase_dead_from;

/// Gives how many allocations lost their writes.
pub(super) fn erase(ir: &mut Body) -> usize {
    // The private allocations, each with the number of its reads; and for each read, its allocation's place here.
    let (mut buffers, mut sources) = (Vec::<(Op, usize)>::new(), FxHashMap::default());
    let mut reads = Vec::new();
    for alloc in ir.all_ops().filter(|&op| Allocation::of(ir, op).is_some()) {
        let start = reads.len();
        let note_read = |used: AddressUse| {
            reads.extend(is_read(&used).then_some((used.op, buffers.len())));
            Some(())
        };
        match each_use(ir, ir.result(alloc), note_read) {
            Some(()) => buffers.push((alloc, reads.len() - start)),
            None => reads.truncate(start),
        }
    }
    let mut unread: Vec<_> = buffers.iter().filter(|(_, reads)| *reads == 0).map(|&(alloc, _)| alloc).collect();
    if !unread.is_empty() {
        sources.extend(reads);
    }
    let mut erased = 0;
    while let Some(alloc) = unread.pop() {
        let doomed = if ir.is_erased(alloc) { continue } else { pointless_uses(ir, alloc) };
        erased += usize::from(!doomed.is_empty());
        let mut note_erased = |op| {
            if let Some((source, reads)) = sources.remove(&op).map(|buffer| &mut buffers[buffer]) {
                *reads -= 1;
                unread.extend((*reads == 0).then_some(*source));
            }
        };
        let inputs = doomed.iter().flat_map(|&op| ir.inputs(op)).filter_map(|input| ir.definer(input));
        let loosened = inputs.collect();
        doomed.iter().copied().for_each(&mut note_erased);
        ir.erase_all(&doomed, &[]);
        erase_dead_from(ir, loosened, note_erased);
    }
    erased
}

fn is_read(used: &AddressUse) -> bool {
    match used.access {
        Some(Accessed::Load(_)) => true,
        Some(Accessed::Bulk { from, to }) => from == Some(used.address) && from != to,
        _ => false,
    }
}

/// The writes to an allocation that nothing reads. If nothing else needs it either, also itself and its other uses.
fn pointless_uses(ir: &Body, alloc: Op) -> Vec<Op> {
    let (mut writes, mut others, mut is_needed) = (Vec::new(), vec![alloc], false);
    each_use(ir, ir.result(alloc), |AddressUse { op, access, .. }| {
        is_needed |= ir.results(op).iter().skip(usize::from(access.is_none())).any(|&result| ir.is_used(result));
        match access {
            Some(Accessed::Store(..) | Accessed::Bulk { .. }) if !ir.has_uses(op) => writes.push(op),
            _ => others.push(op),
        }
        Some(())
    });
    writes.extend(others.into_iter().filter(|_| !is_needed));
    writes
}
