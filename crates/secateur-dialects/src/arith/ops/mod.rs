//! The ops. The two that take any type are here.

mod casts;
mod floats;
mod integers;

pub use casts::*;
pub use floats::*;
pub use integers::*;
use secateur_ir::rule::*;
use secateur_ir::{OpDecl, Traits, ops, rules};
use secateur_mlir::Names;

use super::fields::BOOL_LIKE;
use super::{Arith, DIALECT, syntax, verify};
use crate::numeric::{elementwise, fold, int, rule};

pub(super) const ALL: &[&[&OpDecl]] = &[OPS, integers::OPS, floats::OPS, casts::OPS];

ops! {
    /// A number, or a vector or tensor of them.
    Constant "arith.constant" () -> (result: one ANY) attrs(value: one ANY_ATTR) {
        traits: &[Traits::PURE, Traits::CONSTANT],
        syntax: "attr-dict $value",
        infer: |ir, new| Some([ir.attr_type(new.slot(0)?)?][..].into()),
        verify: verify::constant,
        implements: &[&Names { results: syntax::name_constant, ..Names::NONE }],
    }

    /// One of two values. Poison in the other does no harm.
    Select "arith.select" (condition: one BOOL_LIKE, true_value: one ANY, false_value: one same(true_value))
        -> (result: one same(true_value))
    {
        traits: &[Traits::PURE],
        syntax: "$condition `,` $true_value `,` $false_value attr-dict `:` custom<SelectTypes>($condition)",
        verify: verify::select,
        implements: &[&elementwise!(Arith, int::select), &syntax::SELECT_TYPES],
        fold: fold::select::<Arith>,
        rules: rules![rule::redundant_select, rule::select_not_cond::<Arith>, rule::select_to_extension::<Arith>],
    }
}
