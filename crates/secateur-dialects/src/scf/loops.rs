//! The rules of `scf.for`.

use secateur_ir::{Op, Rewriter};

use super::For;
use super::bounds::Trips;
use crate::control::replace_by_block;

/// A loop that never runs is its initial values, and one that runs once is its body.
pub(super) fn unroll_trivial_loop(rw: &mut Rewriter, op: Op) -> Option<()> {
    let trips = Trips::of_for(rw, op, &|value| rw.constant(value));
    matches!(trips, Trips::None | Trips::One).then_some(())?;
    let For { lower, mut inits, body, .. } = rw.view(op)?;
    if trips == Trips::None {
        return rw.replace(op, &inits);
    }
    inits.insert(0, lower);
    let body = rw.entry(body)?;
    replace_by_block(rw, op, body, &inits)
}
