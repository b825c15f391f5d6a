//! Branches, returns and exception handling.

use secateur_ir::interface::{Branch, Landing, Unmergeable};
use secateur_ir::rule::*;
use secateur_ir::{Body, Effects, Op, Result, Traits, View, ensure, ops, rules};

use super::{FLAGS, POINTER, Select, TOKEN};
use crate::control;
use crate::ll::simplify::flow;
use crate::ll::{DIALECT, items};

const BRANCH: Branch = Branch { taken: flow::taken, jump: Br::DECL };
/// A token cannot pass through a PHI.
const USES_TOKEN: Unmergeable = Unmergeable(|_, _| true);

ops! {
    /// Leaves a function.
    Ret "ll.ret" (value: maybe ANY) {
        traits: &[Traits::PURE, Traits::TERMINATOR, Traits::RETURN],
    }

    /// Goes to a block.
    Br "ll.br" () edges(dest: one) {
        traits: &[Traits::PURE, Traits::TERMINATOR, Traits::JUMP],
        rules: rules![control::merge_into_predecessor, control::skip_empty_blocks, flow::jump_to_unreachable],
    }

    /// Goes to one of two blocks.
    CondBr "ll.br.cond" (condition: one I1) edges(if_true: one, if_false: one) {
        traits: &[Traits::PURE, Traits::TERMINATOR],
        implements: &[&BRANCH],
        rules: rules![
            control::take_known_edge,
            control::skip_empty_blocks,
            control::jump_to_only_destination,
            control::avoid_unreachable::<Unreachable>,
            control::thread_known_edges,
            control::propagate_branch_condition,
            control::flatten_short_arms::<Select>,
            flow::branch_on_negation,
        ],
    }

    /// Takes the edge of the integer among `cases` that equals `value`, or else the default.
    Switch "ll.switch" (value: one INTEGER) attrs(cases: one ARRAY) edges(default: one, targets: many) {
        traits: &[Traits::PURE, Traits::TERMINATOR],
        verify: verify_switch,
        implements: &[&BRANCH, &flow::CASES],
        rules: rules![
            control::take_known_edge,
            control::skip_empty_blocks,
            control::jump_to_only_destination,
            control::drop_default_cases,
            control::thread_known_edges,
            control::narrow_later_switches,
        ],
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
        rules: rules![flow::drop_before_unreachable],
    }

    /// Starts a block that an `invoke` unwinds to. `clauses` has three attributes for each: whether it is a `filter`
    /// and not a `catch`, its type and its constant.
    LandingPad "ll.landingpad" () -> (result: one ANY) attrs(flags: maybe FLAGS, clauses: maybe ARRAY) {
        implements: &[&Landing],
    }

    /// Goes on unwinding.
    Resume "ll.resume" (exception: one ANY) { traits: &[Traits::TERMINATOR] }

    /// Tries handlers in turn. Unless it unwinds `to_caller`, its last edge is for when none applies.
    CatchSwitch "ll.catchswitch" (parent: one TOKEN) -> (result: one TOKEN) attrs(to_caller: maybe UNIT)
        edges(targets: many)
    {
        traits: &[Traits::TERMINATOR],
        implements: &[&USES_TOKEN],
    }

    family (parent: one TOKEN, args: many ANY) -> (result: one TOKEN) { implements: &[&USES_TOKEN] } [
        /// Starts a handler.
        CatchPad "ll.catchpad" { implements: &[&Landing] }
        /// Starts a cleanup.
        CleanupPad "ll.cleanuppad" { implements: &[&Landing] }
    ]

    /// Ends a handler.
    CatchRet "ll.catchret" (pad: one TOKEN) edges(dest: one) {
        traits: &[Traits::TERMINATOR],
        implements: &[&USES_TOKEN],
    }

    /// Ends a cleanup, and unwinds to a block or to the caller.
    CleanupRet "ll.cleanupret" (pad: one TOKEN) edges(unwind: maybe) {
        traits: &[Traits::TERMINATOR],
        implements: &[&USES_TOKEN],
    }
}

/// Whether `op` must come first in a block that is unwound to.
pub fn is_pad(ir: &Body, op: Op) -> bool {
    [LandingPad::DECL, CatchSwitch::DECL, CatchPad::DECL, CleanupPad::DECL].contains(&ir.decl(op))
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
