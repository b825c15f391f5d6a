//! What is left of an instruction's flags and metadata when it stands in for another.

use secateur_ir::interface::Intersect;
use secateur_ir::{Body, Op};

use crate::ll::{Flags, Load};

pub const INTERSECT: Intersect = Intersect(intersect);

fn intersect(ir: &mut Body, survivor: Op, other: Op) {
    let flags = Flags::of(ir, survivor);
    let shared = flags & (Flags::of(ir, other) | Flags::TAIL_KINDS);
    if shared != flags {
        let shared = shared.attr(ir);
        ir.set_slot(survivor, 0, shared);
    }
    let (ours, theirs) = (ir.dict(survivor), ir.dict(other));
    // With `!noundef`, a broken promise is undefined at the survivor itself, and no poison gets to the new users.
    if ours != theirs && !(ir.is::<Load>(survivor) && ir.lookup(ours, "noundef").is_some()) {
        let [ours, theirs] = [ours, theirs].map(|dict| ir.as_dict(dict).unwrap_or_default());
        let shared = ir.dict_attr(ours.iter().copied().filter(|entry| theirs.contains(entry)));
        ir.set_dict(survivor, shared);
    }
}
