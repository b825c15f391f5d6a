//! Branches that compare their first operand with a list of integers.

use rustc_hash::FxHashSet;
use secateur_ir::{Body, Int, Op, Rewriter};

use super::branch::{own_target, same_destination, take_edge};

/// The cases of a switch. Its first edge is the default, and case number `n` has edge number `n + 1`.
pub struct Cases {
    /// The value of a case.
    pub value: fn(&Body, Op, usize) -> Int,
    /// Records the values of the cases that are left, after the edges of the others have gone.
    pub set_values: fn(&mut Body, Op, Vec<Int>),
}

impl Cases {
    fn values(&self, ir: &Body, op: Op) -> impl Iterator<Item = Int> {
        (0..ir.edges(op).len() - 1).map(move |case| (self.value)(ir, op, case))
    }

    /// The position of the edge that `op` takes for `flag`.
    pub fn edge_for(&self, ir: &Body, op: Op, flag: &Int) -> usize {
        self.values(ir, op).position(|value| value == *flag).map_or(0, |case| case + 1)
    }

    /// Drops the cases that are `doomed`, if any is, and with them each that an earlier one hides.
    fn remove(&self, ir: &mut Body, op: Op, doomed: impl Fn(&Body, usize) -> bool) -> Option<()> {
        (0..ir.edges(op).len() - 1).find(|&case| doomed(ir, case))?;
        let (mut seen, mut kept_edges, mut kept_values) = (FxHashSet::default(), vec![true], Vec::new());
        for (case, value) in self.values(ir, op).enumerate() {
            let keep = seen.insert(value.clone()) && !doomed(ir, case);
            kept_edges.push(keep);
            kept_values.extend(keep.then_some(value));
        }
        ir.retain_edges(op, |at| kept_edges[at]);
        (self.set_values)(ir, op, kept_values);
        Some(())
    }
}

/// A case that does what the default does can go.
pub fn drop_default_cases(rw: &mut Rewriter, op: Op) -> Option<()> {
    let cases: &Cases = rw.interface(op)?;
    cases.remove(rw, op, |ir, case| same_destination(ir, ir.edges(op)[0], ir.edges(op)[case + 1]))
}

/// A switch on the same value just after a case is decided. One just after the default loses the cases of this one.
pub fn narrow_later_switches(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (cases, flag) = (rw.interface::<Cases>(op)?, rw.operands(op)[0]);
    rw.uses(flag).nth(1)?;
    let mut changed = None;
    for at in 0..rw.edges(op).len() {
        let later = own_target(rw, rw.edges(op)[at]).and_then(|target| rw.last_op(target));
        let Some(later) = later.filter(|&later| rw.decl(later) == rw.decl(op) && rw.operands(later)[0] == flag) else {
            continue;
        };
        changed = changed.or(if at == 0 {
            let excluded: FxHashSet<_> = cases.values(rw, op).collect();
            cases.remove(rw, later, |ir, case| excluded.contains(&(cases.value)(ir, later, case)))
        } else {
            let taken = cases.edge_for(rw, later, &(cases.value)(rw, op, at - 1));
            take_edge(rw, later, taken)
        });
    }
    changed
}
