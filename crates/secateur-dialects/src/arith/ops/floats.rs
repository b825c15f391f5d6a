//! Float arithmetic and comparison.

use secateur_ir::rule::*;
use secateur_ir::{Traits, Type, ops, rules};

use crate::arith::fields::*;
use crate::arith::{Arith, DIALECT};
use crate::numeric::{elementwise, float, fold, rule};

ops! {
    /// The float with the other sign.
    NegF "arith.negf" (operand: one FLOAT_LIKE) -> (result: one same(operand)) attrs(fastmath: maybe FASTMATH_FLAGS) {
        traits: &[Traits::PURE],
        syntax: "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
        implements: &[&elementwise!(Arith, float::neg)],
        fold: fold::neg_float::<Arith>,
    }

    family (lhs: one FLOAT_LIKE, rhs: one same(lhs)) -> (result: one same(lhs)) attrs(fastmath: maybe FASTMATH_FLAGS) {
        traits: &[Traits::PURE],
        syntax: "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
    } [
        /// The sum.
        AddF "arith.addf" {
            traits: &[Traits::COMMUTATIVE],
            implements: &[&elementwise!(Arith, float::add)],
            fold: fold::add_float::<Arith>,
        }
        /// The difference.
        SubF "arith.subf" { implements: &[&elementwise!(Arith, float::sub)], fold: fold::sub_float::<Arith> }
        /// The product.
        MulF "arith.mulf" {
            traits: &[Traits::COMMUTATIVE],
            implements: &[&elementwise!(Arith, float::mul)],
            fold: fold::mul_float::<Arith>,
            rules: rules![rule::cancel_negations::<Arith>],
        }
        /// The quotient.
        DivF "arith.divf" {
            implements: &[&elementwise!(Arith, float::div)],
            fold: fold::div_float::<Arith>,
            rules: rules![rule::cancel_negations::<Arith>],
        }
        /// The remainder, which has the sign of `lhs`.
        RemF "arith.remf" { implements: &[&elementwise!(Arith, float::rem)], fold: fold::constants }
        /// The greater, or NaN if either is.
        MaximumF "arith.maximumf" {
            traits: &[Traits::COMMUTATIVE],
            implements: &[&elementwise!(Arith, float::maximum)],
            fold: fold::maximum::<Arith>,
        }
        /// The lesser, or NaN if either is.
        MinimumF "arith.minimumf" {
            traits: &[Traits::COMMUTATIVE],
            implements: &[&elementwise!(Arith, float::minimum)],
            fold: fold::minimum::<Arith>,
        }
        /// The greater, or the one that is not NaN.
        MaxNumF "arith.maxnumf" {
            traits: &[Traits::COMMUTATIVE],
            implements: &[&elementwise!(Arith, float::max_num)],
            fold: fold::min_max_num::<Arith>,
        }
        /// The lesser, or the one that is not NaN.
        MinNumF "arith.minnumf" {
            traits: &[Traits::COMMUTATIVE],
            implements: &[&elementwise!(Arith, float::min_num)],
            fold: fold::min_max_num::<Arith>,
        }
    ]

    /// Compares floats. A predicate that starts with `u` also holds if either is NaN.
    CmpF "arith.cmpf" (lhs: one FLOAT_LIKE, rhs: one same(lhs)) -> (result: one bool_like(lhs))
        attrs(fastmath: maybe FASTMATH_FLAGS, predicate: one AttrRule::keyword(&FLOAT_PREDICATE, Type::I64))
    {
        traits: &[Traits::PURE],
        syntax: "$predicate `,` $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)",
        implements: &[&elementwise!(Arith, float::compare)],
        fold: fold::compare_floats::<Arith>,
        rules: rules![rule::compare_converted_integer::<Arith>],
    }
}
