//! Branches, returns and exception handling.

use secateur_ir::interface::{Branch, Constants};
use secateur_ir::rule::*;
use secateur_ir::{Body, Effects, Op, Result, Traits, View, ensure, ops};

use super::{FLAGS, POINTER, TOKEN};
use crate::ll::{DIALECT, items};

ops! {
    /// Leaves a function.
    Ret "ll.ret" (value: maybe ANY) {
        traits: &[Traits::PURE, Traits::TERMINATOR, Traits::RETURN],
    }

    /// Goes to a block.
    Br "ll.br" () edges(dest: one) {
        traits: &[Traits::PURE, Traits::TERMINATOR, Traits::JUMP],
    }

    /// Goes to one of two blocks.
    CondBr "ll.br.cond" (condition: one I1) edges(if_true: one, if_false: one) {
        traits: &[Traits::PURE, Traits::TERMINATOR],
        implements: &[&Branch {
            taken: |ir, op, constant| Some(ir.as_int(constant(ir.operands(op)[0])?)?.is_zero().into()),
            jump: Br::DECL,
        }],
    }

    /// Takes the edge of the integer among `cases` that equals `value`, or else the default.
    Switch "ll.switch" (value: one INTEGER) attrs(cases: one ARRAY) edges(default: one, targets: many) {
        traits: &[Traits::PURE, Traits::TERMINATOR],
        verify: verify_switch,
        implements: &[&Branch { taken: switch_edge, jump: Br::DECL }],
    }

    /// Goes to the block whose address it is given.
    IndirectBr "ll.indirectbr" (address: one POINTER) edges(targets: many) {
        traits: &[Traits::TERMINATOR],
        effects: &[Effects::OTHER],
    }

    /// Ends a block that control never reaches.
    Unreachable "ll.unreachable" () {
        traits: &[Traits::TERMINATOR],
        effects: &[Effects::OTHER],
    }

    /// Starts a block that an `invoke` unwinds to. `clauses` has three attributes for each: whether it is a `filter`
    /// and not a `catch`, its type and its constant.
    LandingPad "ll.landingpad" () -> (result: one ANY) attrs(flags: maybe FLAGS, clauses: maybe ARRAY) {
        implements: &[&secateur_ir::interface::Landing],
    }

    /// Goes on unwinding.
    Resume "ll.resume" (exception: one ANY) { traits: &[Traits::TERMINATOR] }

    /// Tries handlers in turn. Unless it unwinds `to_caller`, its last edge is for when none applies.
    CatchSwitch "ll.catchswitch" (parent: one TOKEN) -> (result: one TOKEN) attrs(to_caller: maybe UNIT)
        edges(targets: many)
    {
        traits: &[Traits::TERMINATOR],
    }

    family (parent: one TOKEN, args: many ANY) -> (result: one TOKEN) {} [
        /// Starts a handler.
        CatchPad "ll.catchpad" { implements: &[&secateur_ir::interface::Landing] }
        /// Starts a cleanup.
        CleanupPad "ll.cleanuppad" { implements: &[&secateur_ir::interface::Landing] }
    ]

    /// Ends a handler.
    CatchRet "ll.catchret" (pad: one TOKEN) edges(dest: one) { traits: &[Traits::TERMINATOR] }

    /// Ends a cleanup, and unwinds to a block or to the caller.
    CleanupRet "ll.cleanupret" (pad: one TOKEN) edges(unwind: maybe) { traits: &[Traits::TERMINATOR] }
}

/// Whether `op` must come first in a block that is unwound to.
pub fn is_pad(ir: &Body, op: Op) -> bool {
    [LandingPad::DECL, CatchSwitch::DECL, CatchPad::DECL, CleanupPad::DECL].contains(&ir.decl(op))
}

fn switch_edge(ir: &Body, op: Op, constant: Constants) -> Option<usize> {
    let value = constant(ir.operands(op)[0]).filter(|&value| ir.as_int(value).is_some())?;
    Some(items(ir, ir.slot(op, 0)).iter().position(|&case| case == value).map_or(0, |case| case + 1))
}

fn verify_switch(ir: &Body, op: Op) -> Result {
    let (cases, ty) = (items(ir, ir.slot(op, 0)), ir.ty(ir.operands(op)[0]));
    ensure!(cases.len() + 1 == ir.edges(op).len(), "needs one edge for each case");
    let mut seen = rustc_hash::FxHashSet::default();
    for &case in cases {
        ensure!(ir.as_int(case).is_some() && ir.attr_type(case) == Some(ty), "needs cases of type '{}'", ir.show(ty));
        ensure!(seen.insert(case), "has the case {} twice", ir.show_attr(case));
    }
    Ok(())
}
