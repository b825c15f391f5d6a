//! The `cf` dialect: branches between blocks.

mod switch;

use secateur_ir::interface::Branch;
use secateur_ir::rule::*;
use secateur_ir::{Body, Dialect, Effects, Op, Result, Rewriter, Traits, View, ensure, ops, rules};
use secateur_mlir::EdgeSizes;

use crate::{arith, control, ub};

/// The `cf` dialect.
pub static DIALECT: Dialect = Dialect { name: "cf", ops: &[OPS], ..Dialect::EMPTY };

ops! {
    /// Stops the program with a message unless a condition holds.
    Assert "cf.assert" (condition: one I1) attrs(msg: one STRING) {
        effects: &[Effects::OTHER],
        syntax: "$condition `,` $msg attr-dict",
        rules: rules![drop_true_assertion],
    }

    /// Goes to a block.
    Br "cf.br" () edges(dest: one) {
        traits: &[Traits::PURE, Traits::TERMINATOR, Traits::JUMP],
        syntax: "$dest attr-dict",
        rules: rules![control::merge_into_predecessor, control::skip_empty_blocks],
    }

    /// Goes to one of two blocks.
    CondBr "cf.cond_br" (condition: one I1) attrs(branch_weights: maybe I32_LIST) edges(if_true: one, if_false: one) {
        traits: &[Traits::PURE, Traits::TERMINATOR],
        syntax: "$condition (`weights` `(` $branch_weights^ `)`)? `,` $if_true `,` $if_false attr-dict",
        verify: verify_weights,
        rules: rules![
            control::take_known_edge,
            control::skip_empty_blocks,
            control::jump_to_only_destination,
            control::select_edge_args::<arith::Select>,
            control::propagate_branch_condition,
            control::avoid_unreachable::<ub::Unreachable>,
        ],
        implements: &[&Branch {
            taken: |ir, op, constant| Some(ir.as_int(constant(ir.operands(op)[0])?)?.is_zero().into()),
            jump: Br::DECL,
        }],
    }

    /// Goes to the block of the first case that equals an integer, or to the default.
    Switch "cf.switch" (flag: one INTEGER) attrs(case_values: maybe switch::VALUES) edges(default: one, cases: many) {
        traits: &[Traits::PURE, Traits::TERMINATOR],
        syntax: "$flag `:` type($flag) `,` `[` `\\n` custom<Cases>($flag, $case_values) `]` attr-dict",
        verify: switch::verify,
        rules: rules![
            control::take_known_edge,
            control::skip_empty_blocks,
            control::jump_to_only_destination,
            control::drop_default_cases,
            control::narrow_later_switches,
        ],
        implements: &[
            &switch::SYNTAX,
            &switch::CASES,
            &EdgeSizes("case_operand_segments"),
            &Branch { taken: switch::taken, jump: Br::DECL },
        ],
    }
}

/// An assertion of `true` does nothing.
fn drop_true_assertion(rw: &mut Rewriter, op: Op) -> Option<()> {
    rw.const_int(rw.operands(op)[0]).filter(|condition| !condition.is_zero())?;
    rw.replace(op, &[])
}

fn verify_weights(ir: &Body, op: Op) -> Result {
    let Some(weights @ [_, ..]) = ir.slot(op, 0).and_then(|weights| ir.as_i64s(weights)) else { return Ok(()) };
    ensure!(weights.len() == 2, "has 2 successors, but {} weights", weights.len());
    ensure!(weights != [0, 0], "needs a weight that is not zero");
    Ok(())
}
