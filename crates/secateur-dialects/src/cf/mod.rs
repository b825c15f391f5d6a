//! The `cf` dialect: branches between blocks.

use secateur_ir::interface::Branch;
use secateur_ir::rule::*;
use secateur_ir::{Dialect, Effects, Traits, View, ops};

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
        implements: &[&Branch {
            taken: |ir, op, constant| Some(ir.as_int(constant(ir.operands(op)[0])?)?.is_zero().into()),
            jump: Br::DECL,
        }],
    }
}
