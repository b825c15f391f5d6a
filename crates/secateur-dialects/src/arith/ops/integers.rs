//! Integer arithmetic and comparison.

use secateur_ir::rule::*;
use secateur_ir::{Traits, Type, ops, rules};

use crate::arith::fields::*;
use crate::arith::{Arith, DIALECT, FIELD_NAMES, extended, syntax};
use crate::numeric::{SIGNED_DIVISION, UNSIGNED_DIVISION, elementwise, fold, int, rule};

ops! {
    family (lhs: one INT_LIKE, rhs: one same(lhs)) -> (result: one same(lhs)) attrs(overflow: maybe OVERFLOW_FLAGS) {
        traits: &[Traits::PURE],
        syntax: "$lhs `,` $rhs (`overflow` `` $overflow^)? attr-dict `:` type($result)",
    } [
        /// The sum.
        AddI "arith.addi" {
            traits: &[Traits::COMMUTATIVE],
            implements: &[&elementwise!(Arith, int::add)],
            fold: fold::add::<Arith>,
            rules: rules![rule::merge_constant_terms::<Arith>, rule::add_mul_negative_one::<Arith>],
        }
        /// The difference.
        SubI "arith.subi" {
            implements: &[&elementwise!(Arith, int::sub)],
            fold: fold::sub::<Arith>,
            rules: rules![rule::merge_constant_terms::<Arith>, rule::sub_sub_lhs::<Arith>],
        }
        /// The product.
        MulI "arith.muli" {
            traits: &[Traits::COMMUTATIVE],
            implements: &[&elementwise!(Arith, int::mul), &syntax::SCALED_VSCALE],
            fold: fold::mul::<Arith>,
            rules: rules![rule::merge_constant_factors::<Arith>],
        }
        /// Shifts left. Poison if the amount is the width or more.
        ShLI "arith.shli" { implements: &[&elementwise!(Arith, int::shl)], fold: fold::shift::<Arith> }
    ]

    family (lhs: one INT_LIKE, rhs: one same(lhs)) -> (result: one same(lhs))
        attrs(exact: maybe UNIT.named("isExact"))
    {
        effects: &[],
        syntax: "$lhs `,` $rhs (`exact` $exact^)? attr-dict `:` type($result)",
    } [
        /// The unsigned quotient, rounded down.
        DivUI "arith.divui" {
            implements: &[&elementwise!(Arith, int::div_unsigned), &UNSIGNED_DIVISION],
            fold: fold::div_unsigned::<Arith>,
        }
        /// The signed quotient, rounded toward zero.
        DivSI "arith.divsi" {
            implements: &[&elementwise!(Arith, int::div_signed), &SIGNED_DIVISION],
            fold: fold::div_signed::<Arith>,
        }
        /// Shifts right, with zeros coming in. Poison if the amount is the width or more.
        ShRUI "arith.shrui" {
            traits: &[Traits::PURE],
            implements: &[&elementwise!(Arith, int::shr_unsigned)],
            fold: fold::shift::<Arith>,
        }
        /// Shifts right, with the sign coming in. Poison if the amount is the width or more.
        ShRSI "arith.shrsi" {
            traits: &[Traits::PURE],
            implements: &[&elementwise!(Arith, int::shr_signed)],
            fold: fold::shift::<Arith>,
        }
    ]

    family (lhs: one INT_LIKE, rhs: one same(lhs)) -> (result: one same(lhs)) {
        effects: &[],
        syntax: "$lhs `,` $rhs attr-dict `:` type($result)",
    } [
        /// The unsigned quotient, rounded up.
        CeilDivUI "arith.ceildivui" {
            implements: &[&elementwise!(Arith, int::ceil_div_unsigned), &UNSIGNED_DIVISION],
            fold: fold::div_unsigned::<Arith>,
        }
        /// The signed quotient, rounded up.
        CeilDivSI "arith.ceildivsi" {
            implements: &[&elementwise!(Arith, int::ceil_div_signed), &SIGNED_DIVISION],
            fold: fold::div_signed::<Arith>,
        }
        /// The signed quotient, rounded down.
        FloorDivSI "arith.floordivsi" {
            implements: &[&elementwise!(Arith, int::floor_div_signed), &SIGNED_DIVISION],
            fold: fold::div_signed::<Arith>,
        }
        /// The unsigned remainder.
        RemUI "arith.remui" {
            implements: &[&elementwise!(Arith, int::rem_unsigned), &UNSIGNED_DIVISION],
            fold: fold::rem::<Arith>,
        }
        /// The signed remainder, which has the sign of `lhs`.
        RemSI "arith.remsi" {
            implements: &[&elementwise!(Arith, int::wrapping_rem_signed), &SIGNED_DIVISION],
            fold: fold::rem::<Arith>,
        }
    ]

    family (lhs: one INT_LIKE, rhs: one same(lhs)) -> (result: one same(lhs)) {
        traits: &[Traits::PURE, Traits::COMMUTATIVE],
        syntax: "$lhs `,` $rhs attr-dict `:` type($result)",
    } [
        /// The bits set in both.
        AndI "arith.andi" {
            implements: &[&elementwise!(Arith, int::and)],
            fold: fold::and::<Arith>,
            rules: rules![rule::and_complement::<Arith>, rule::bitwise_of_extensions::<Arith>],
        }
        /// The bits set in either.
        OrI "arith.ori" {
            implements: &[&elementwise!(Arith, int::or)],
            fold: fold::or::<Arith>,
            rules: rules![rule::or_complement::<Arith>, rule::bitwise_of_extensions::<Arith>],
        }
        /// The bits set in exactly one.
        XOrI "arith.xori" {
            implements: &[&elementwise!(Arith, int::xor)],
            fold: fold::xor::<Arith>,
            rules: rules![rule::not_compare::<Arith>, rule::bitwise_of_extensions::<Arith>],
        }
        /// The greater, read as signed.
        MaxSI "arith.maxsi" { implements: &[&elementwise!(Arith, int::max_signed)], fold: fold::max_signed::<Arith> }
        /// The greater, read as unsigned.
        MaxUI "arith.maxui" {
            implements: &[&elementwise!(Arith, int::max_unsigned)],
            fold: fold::max_unsigned::<Arith>,
        }
        /// The lesser, read as signed.
        MinSI "arith.minsi" { implements: &[&elementwise!(Arith, int::min_signed)], fold: fold::min_signed::<Arith> }
        /// The lesser, read as unsigned.
        MinUI "arith.minui" {
            implements: &[&elementwise!(Arith, int::min_unsigned)],
            fold: fold::min_unsigned::<Arith>,
        }
    ]

    /// The sum, and whether it wrapped when read as unsigned.
    AddUIExtended "arith.addui_extended" (lhs: one INT_LIKE, rhs: one same(lhs))
        -> (sum: one same(lhs), overflow: one bool_like(lhs))
    {
        traits: &[Traits::PURE, Traits::COMMUTATIVE],
        syntax: "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)",
        implements: &[&elementwise!(Arith, int::add_extended), &FIELD_NAMES],
        fold: extended::fold,
        rules: rules![extended::drop_unused_half],
    }

    family (lhs: one INT_LIKE, rhs: one same(lhs)) -> (low: one same(lhs), high: one same(lhs)) {
        traits: &[Traits::PURE, Traits::COMMUTATIVE],
        syntax: "$lhs `,` $rhs attr-dict `:` type($lhs)",
        implements: &[&FIELD_NAMES],
    } [
        /// Both halves of the signed product.
        MulSIExtended "arith.mulsi_extended" {
            implements: &[&elementwise!(Arith, int::mul_extended_signed)],
            fold: extended::fold,
            rules: rules![extended::drop_unused_half, extended::signed_product_with_one],
        }
        /// Both halves of the unsigned product.
        MulUIExtended "arith.mului_extended" {
            implements: &[&elementwise!(Arith, int::mul_extended_unsigned)],
            fold: extended::fold,
            rules: rules![extended::drop_unused_half],
        }
    ]

    /// Compares integers.
    CmpI "arith.cmpi" (lhs: one INT_LIKE, rhs: one same(lhs)) -> (result: one bool_like(lhs))
        attrs(predicate: one AttrRule::keyword(&INT_PREDICATE, Type::I64))
    {
        traits: &[Traits::PURE],
        syntax: "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)",
        implements: &[&elementwise!(Arith, int::compare)],
        fold: fold::compare::<Arith>,
        rules: rules![rule::compare_constant_last::<Arith>, rule::compare_extensions::<Arith>],
    }
}
