//! The `cf` dialect: branches between blocks.

mod switch;

use secateur_ir::interface::Branch;
use secateur_ir::rule::*;
use secateur_ir::{Body, Dialect, Effects, Op, Result, Traits, View, ensure, ops};
use secateur_mlir::EdgeSizes;

/// The `cf` dialect.
pub static DIALECT: Dialect = Dialect { name: "cf", ops: &[OPS], ..Dialect::EMPTY };

ops! {
    /// Stops the program with a message unless a condition holds.
    Assert "cf.assert" (condition: one I1) attrs(msg: one STRING) {
        effects: &[Effects::OTHER],
        syntax: "$condition `,` $msg attr-dict",
    }

    /// Goes to a block.
    Br "cf.br" () edges(dest: one) {
        traits: &[Traits::PURE, Traits::TERMINATOR, Traits::JUMP],
        syntax: "$dest attr-dict",
    }

    /// Goes to one of two blocks.
    CondBr "cf.cond_br" (condition: one I1) attrs(branch_weights: maybe I32_LIST) edges(if_true: one, if_false: one) {
        traits: &[Traits::PURE, Traits::TERMINATOR],
        syntax: "$condition (`weights` `(` $branch_weights^ `)`)? `,` $if_true `,` $if_false attr-dict",
        verify: verify_weights,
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
        implements: &[
            &switch::CASES,
            &EdgeSizes("case_operand_segments"),
            &Branch { taken: switch::taken, jump: Br::DECL },
        ],
    }
}

fn verify_weights(ir: &Body, op: Op) -> Result {
    let Some(weights @ [_, ..]) = ir.slot(op, 0).and_then(|weights| ir.as_i64s(weights)) else { return Ok(()) };
    ensure!(weights.len() == 2, "has 2 successors, but {} weights", weights.len());
    ensure!(weights != [0, 0], "needs a weight that is not zero");
    Ok(())
}
