//! Whether a pruned callee can stand where its call does.

use secateur_ir::interface::{Allocation, Portable, Sequential, Site};
use secateur_ir::{Body, Op, Traits};

use crate::clone::Pruner;

/// What the place of a call allows.
pub(super) struct Surroundings {
    is_nested: bool,
    /// Whether its region may have several blocks.
    may_branch: bool,
    /// Whether a stack slot in the caller's entry can serve each time that it runs.
    shares_frame: bool,
    /// Whether it runs at most once for each call of the caller.
    pub runs_once: bool,
}

impl Surroundings {
    /// Those of `call`, unless they allow nothing.
    pub fn of(ir: &Body, call: Op) -> Option<Self> {
        // In unreachable code a call can take its own result, which would be left without a definition.
        ir.operands(call).iter().all(|&operand| ir.definer(operand) != Some(call)).then_some(())?;
        let mut shares_frame = true;
        for outer in ir.ancestors(call).skip(1) {
            (!ir.may_have(outer, Traits::GRAPH)).then_some(())?;
            shares_frame &= ir.interface::<Sequential>(outer).is_some();
        }
        let may_branch = |parent| {
            ir.interface::<Sequential>(parent).is_some() && ir.decl(parent).regions.iter().all(|it| it.rule.may_branch)
        };
        Some(Self {
            is_nested: ir.parent(call).is_some(),
            may_branch: ir.parent(call).is_none_or(may_branch),
            shares_frame,
            runs_once: ir.entry(ir.root()) == Some(ir.block_of(call)),
        })
    }
}

/// Checks what `pruner` holds of the callee, and tells whether it allocates stack memory that cannot be hoisted.
pub(super) fn check(ir: &Body, site: &Site, around: &Surroundings, pruner: &Pruner) -> Option<bool> {
    (around.may_branch || pruner.is_straight()).then_some(())?;
    let (source, mut grows_stack) = (site.body, false);
    for (op, runs_once) in pruner.survivors() {
        // An unknown op may depend on the function around it.
        (!source.may_have(op, Traits::SYMBOL | Traits::OWNS_BODY)).then_some(())?;
        if let Some(portable) = around.is_nested.then(|| source.interface::<Portable>(op)).flatten() {
            portable.0(source, op, ir, site.call).then_some(())?;
        }
        grows_stack |= is_on_stack(source, op) && !(runs_once && has_fixed_size(source, op) && around.shares_frame);
    }
    Some(grows_stack)
}

pub(super) fn is_on_stack(ir: &Body, op: Op) -> bool {
    Allocation::of(ir, op).is_some_and(|allocation| allocation.on_stack)
}

pub(super) fn has_fixed_size(ir: &Body, alloc: Op) -> bool {
    ir.operands(alloc).iter().all(|&size| ir.constant(size).is_some())
}
