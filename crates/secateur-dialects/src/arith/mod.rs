//! The `arith` dialect: integer and float arithmetic on scalars, vectors and tensors.

mod extended;
mod family;
mod fields;
mod index_casts;
mod syntax;
pub(crate) mod verify;

pub use family::Arith;
pub(crate) use family::{INT_PREDICATES, int_case};
pub use fields::*;
use secateur_ir::rule::*;
use secateur_ir::{Dialect, Traits, Type, ops, rules};
use secateur_mlir::Names;
pub(crate) use syntax::FIELD_NAMES;

use crate::numeric::{SIGNED_DIVISION, UNSIGNED_DIVISION, elementwise, float, fold, int, rule};

/// The `arith` dialect.
pub static DIALECT: Dialect = Dialect {
    name: "arith",
    ops: &[OPS],
    enums: &[&OVERFLOW, &FASTMATH],
    constant: Some(|cx, value, ty| {
        verify::is_constant(cx, value, ty).then(|| Constant::new().with("value", value).result(ty))
    }),
    ..Dialect::EMPTY
};

ops! {
    /// A number, or a vector or tensor of them.
    Constant "arith.constant" () -> (result: one ANY) attrs(value: one ANY_ATTR) {
        traits: &[Traits::PURE, Traits::CONSTANT],
        syntax: "attr-dict $value",
        infer: |ir, new| Some([ir.attr_type(new.slot(0)?)?][..].into()),
        verify: verify::constant,
        implements: &[&Names { results: syntax::name_constant, ..Names::NONE }],
    }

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

    family (input: one FIXED_INT_LIKE) -> (result: one FIXED_INT_LIKE) {
        traits: &[Traits::PURE],
        syntax: CAST,
        verify: verify::widens,
    } [
        /// Widens an integer with zeros.
        ExtUI "arith.extui" {
            implements: &[&elementwise!(Arith, int::resize_unsigned)],
            fold: fold::constants,
            rules: rules![rule::extend_extension::<Arith>],
        }
        /// Widens an integer with its sign.
        ExtSI "arith.extsi" {
            implements: &[&elementwise!(Arith, int::resize_signed)],
            fold: fold::constants,
            rules: rules![rule::extend_extension::<Arith>],
        }
    ]

    /// Drops the high bits of an integer.
    TruncI "arith.trunci" (input: one FIXED_INT_LIKE) -> (result: one FIXED_INT_LIKE)
        attrs(overflow: maybe OVERFLOW_FLAGS)
    {
        traits: &[Traits::PURE],
        syntax: "$input (`overflow` `` $overflow^)? attr-dict `:` type($input) `to` type($result)",
        verify: verify::narrows,
        implements: &[&elementwise!(Arith, int::truncate)],
        fold: fold::truncate::<Arith>,
        rules: rules![
            rule::truncate_extension::<Arith>,
            rule::merge_casts::<Arith>,
            rule::truncate_signed_shift::<Arith>,
        ],
    }

    /// Widens a float.
    ExtF "arith.extf" (input: one FLOAT_LIKE) -> (result: one FLOAT_LIKE) attrs(fastmath: maybe CAST_FASTMATH) {
        traits: &[Traits::PURE],
        syntax: "$input (`fastmath` `` $fastmath^)? attr-dict `:` type($input) `to` type($result)",
        verify: verify::widens,
        implements: &[&elementwise!(Arith, float::convert)],
        fold: fold::extend_float::<Arith>,
    }

    /// Rounds a float to a narrower format.
    TruncF "arith.truncf" (input: one FLOAT_LIKE) -> (result: one FLOAT_LIKE)
        attrs(fastmath: maybe CAST_FASTMATH, rounding: maybe ROUNDING_MODE)
    {
        traits: &[Traits::PURE],
        syntax: "$input ($rounding^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($input) `to` type($result)",
        verify: verify::narrows,
        implements: &[&elementwise!(Arith, float::convert)],
        fold: fold::truncate_float::<Arith>,
        rules: rules![rule::truncate_extended_float::<Arith>, rule::truncate_converted_integer::<Arith>],
    }

    /// Widens a float, and multiplies it by a power of two.
    ScalingExtF "arith.scaling_extf" (input: one FLOAT_LIKE, scale: one FLOAT_LIKE) -> (result: one FLOAT_LIKE)
        attrs(fastmath: maybe CAST_FASTMATH)
    {
        traits: &[Traits::PURE],
        syntax: "$input `,` $scale (`fastmath` `` $fastmath^)? attr-dict \
                 `:` type($input) `,` type($scale) `to` type($result)",
        verify: verify::widens,
        implements: &[&elementwise!(Arith, float::convert_and_scale)],
    }

    /// Divides a float by a power of two, and rounds it to a narrower format.
    ScalingTruncF "arith.scaling_truncf" (input: one FLOAT_LIKE, scale: one FLOAT_LIKE) -> (result: one FLOAT_LIKE)
        attrs(fastmath: maybe CAST_FASTMATH, rounding: maybe ROUNDING_MODE)
    {
        traits: &[Traits::PURE],
        syntax: "$input `,` $scale ($rounding^)? (`fastmath` `` $fastmath^)? attr-dict \
                 `:` type($input) `,` type($scale) `to` type($result)",
        verify: verify::narrows,
        implements: &[&elementwise!(Arith, float::unscale_and_convert)],
    }

    family (input: one FIXED_INT_LIKE) -> (result: one FLOAT_LIKE) {
        traits: &[Traits::PURE],
        syntax: CAST,
        verify: verify::same_shape,
    } [
        /// The float nearest to an unsigned integer.
        UIToFP "arith.uitofp" { implements: &[&elementwise!(Arith, float::from_unsigned)], fold: fold::constants }
        /// The float nearest to a signed integer.
        SIToFP "arith.sitofp" { implements: &[&elementwise!(Arith, float::from_signed)], fold: fold::constants }
    ]

    family (input: one FLOAT_LIKE) -> (result: one FIXED_INT_LIKE) {
        traits: &[Traits::PURE],
        syntax: CAST,
        verify: verify::same_shape,
    } [
        /// A float rounded toward zero, as an unsigned integer. Poison if it does not fit.
        FPToUI "arith.fptoui" { implements: &[&elementwise!(Arith, float::to_unsigned)], fold: fold::constants }
        /// A float rounded toward zero, as a signed integer. Poison if it does not fit.
        FPToSI "arith.fptosi" { implements: &[&elementwise!(Arith, float::to_signed)], fold: fold::constants }
    ]

    family (input: one INT_ELEMENTS) -> (result: one INT_ELEMENTS) {
        traits: &[Traits::PURE],
        syntax: CAST,
        verify: verify::index_cast,
    } [
        /// Casts to or from `index`, widening with the sign.
        IndexCast "arith.index_cast" {
            implements: &[&elementwise!(Arith, int::resize_signed)],
            fold: index_casts::fold,
            rules: rules![index_casts::index_cast_of_extension],
        }
        /// Casts to or from `index`, widening with zeros.
        IndexCastUI "arith.index_castui" {
            implements: &[&elementwise!(Arith, int::resize_unsigned)],
            fold: index_casts::fold,
            rules: rules![index_casts::index_cast_of_extension],
        }
    ]

    /// The same bits as another type.
    Bitcast "arith.bitcast" (input: one BIT_ELEMENTS) -> (result: one BIT_ELEMENTS) {
        traits: &[Traits::PURE],
        syntax: CAST,
        verify: verify::keeps_width,
        implements: &[&elementwise!(Arith, float::bitcast)],
        fold: fold::bitcast::<Arith>,
        rules: rules![rule::merge_casts::<Arith>],
    }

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

pub(crate) const CAST: &str = "$input attr-dict `:` type($input) `to` type($result)";
