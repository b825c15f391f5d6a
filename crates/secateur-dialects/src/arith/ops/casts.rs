//! Conversions.

use secateur_ir::{Traits, ops, rules};

use crate::arith::fields::*;
use crate::arith::{Arith, DIALECT, index_casts, verify};
use crate::numeric::{elementwise, float, fold, int, rule};

ops! {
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
        rules: rules![
            rule::merge_casts::<Arith>,
            #[cfg(feature = "complex")]
            crate::complex::merge_bitcasts,
        ],
    }
}

pub(crate) const CAST: &str = "$input attr-dict `:` type($input) `to` type($result)";
