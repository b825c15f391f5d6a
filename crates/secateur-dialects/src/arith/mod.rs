//! The `arith` dialect: integer and float arithmetic on scalars, vectors and tensors.

mod fields;
mod syntax;
pub(crate) mod verify;

pub use fields::*;
use secateur_ir::rule::*;
use secateur_ir::{Dialect, Traits, Type, ops};
use secateur_mlir::Names;
pub(crate) use syntax::FIELD_NAMES;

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
        AddI "arith.addi" { traits: &[Traits::COMMUTATIVE] }
        /// The difference.
        SubI "arith.subi" {}
        /// The product.
        MulI "arith.muli" { traits: &[Traits::COMMUTATIVE] }
        /// Shifts left. Poison if the amount is the width or more.
        ShLI "arith.shli" {}
    ]

    family (lhs: one INT_LIKE, rhs: one same(lhs)) -> (result: one same(lhs))
        attrs(exact: maybe UNIT.named("isExact"))
    {
        effects: &[],
        syntax: "$lhs `,` $rhs (`exact` $exact^)? attr-dict `:` type($result)",
    } [
        /// The unsigned quotient, rounded down.
        DivUI "arith.divui" {}
        /// The signed quotient, rounded toward zero.
        DivSI "arith.divsi" {}
        /// Shifts right, with zeros coming in. Poison if the amount is the width or more.
        ShRUI "arith.shrui" { traits: &[Traits::PURE] }
        /// Shifts right, with the sign coming in. Poison if the amount is the width or more.
        ShRSI "arith.shrsi" { traits: &[Traits::PURE] }
    ]

    family (lhs: one INT_LIKE, rhs: one same(lhs)) -> (result: one same(lhs)) {
        effects: &[],
        syntax: "$lhs `,` $rhs attr-dict `:` type($result)",
    } [
        /// The unsigned quotient, rounded up.
        CeilDivUI "arith.ceildivui" {}
        /// The signed quotient, rounded up.
        CeilDivSI "arith.ceildivsi" {}
        /// The signed quotient, rounded down.
        FloorDivSI "arith.floordivsi" {}
        /// The unsigned remainder.
        RemUI "arith.remui" {}
        /// The signed remainder, which has the sign of `lhs`.
        RemSI "arith.remsi" {}
    ]

    family (lhs: one INT_LIKE, rhs: one same(lhs)) -> (result: one same(lhs)) {
        traits: &[Traits::PURE, Traits::COMMUTATIVE],
        syntax: "$lhs `,` $rhs attr-dict `:` type($result)",
    } [
        /// The bits set in both.
        AndI "arith.andi" {}
        /// The bits set in either.
        OrI "arith.ori" {}
        /// The bits set in exactly one.
        XOrI "arith.xori" {}
        /// The greater, read as signed.
        MaxSI "arith.maxsi" {}
        /// The greater, read as unsigned.
        MaxUI "arith.maxui" {}
        /// The lesser, read as signed.
        MinSI "arith.minsi" {}
        /// The lesser, read as unsigned.
        MinUI "arith.minui" {}
    ]

    /// The sum, and whether it wrapped when read as unsigned.
    AddUIExtended "arith.addui_extended" (lhs: one INT_LIKE, rhs: one same(lhs))
        -> (sum: one same(lhs), overflow: one bool_like(lhs))
    {
        traits: &[Traits::PURE, Traits::COMMUTATIVE],
        syntax: "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)",
        implements: &[&FIELD_NAMES],
    }

    family (lhs: one INT_LIKE, rhs: one same(lhs)) -> (low: one same(lhs), high: one same(lhs)) {
        traits: &[Traits::PURE, Traits::COMMUTATIVE],
        syntax: "$lhs `,` $rhs attr-dict `:` type($lhs)",
        implements: &[&FIELD_NAMES],
    } [
        /// Both halves of the signed product.
        MulSIExtended "arith.mulsi_extended" {}
        /// Both halves of the unsigned product.
        MulUIExtended "arith.mului_extended" {}
    ]

    /// The float with the other sign.
    NegF "arith.negf" (operand: one FLOAT_LIKE) -> (result: one same(operand)) attrs(fastmath: maybe FASTMATH_FLAGS) {
        traits: &[Traits::PURE],
        syntax: "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
    }

    family (lhs: one FLOAT_LIKE, rhs: one same(lhs)) -> (result: one same(lhs)) attrs(fastmath: maybe FASTMATH_FLAGS) {
        traits: &[Traits::PURE],
        syntax: "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
    } [
        /// The sum.
        AddF "arith.addf" { traits: &[Traits::COMMUTATIVE] }
        /// The difference.
        SubF "arith.subf" {}
        /// The product.
        MulF "arith.mulf" { traits: &[Traits::COMMUTATIVE] }
        /// The quotient.
        DivF "arith.divf" {}
        /// The remainder, which has the sign of `lhs`.
        RemF "arith.remf" {}
        /// The greater, or NaN if either is.
        MaximumF "arith.maximumf" { traits: &[Traits::COMMUTATIVE] }
        /// The lesser, or NaN if either is.
        MinimumF "arith.minimumf" { traits: &[Traits::COMMUTATIVE] }
        /// The greater, or the one that is not NaN.
        MaxNumF "arith.maxnumf" { traits: &[Traits::COMMUTATIVE] }
        /// The lesser, or the one that is not NaN.
        MinNumF "arith.minnumf" { traits: &[Traits::COMMUTATIVE] }
    ]

    family (input: one FIXED_INT_LIKE) -> (result: one FIXED_INT_LIKE) {
        traits: &[Traits::PURE],
        syntax: CAST,
        verify: verify::widens,
    } [
        /// Widens an integer with zeros.
        ExtUI "arith.extui" {}
        /// Widens an integer with its sign.
        ExtSI "arith.extsi" {}
    ]

    /// Drops the high bits of an integer.
    TruncI "arith.trunci" (input: one FIXED_INT_LIKE) -> (result: one FIXED_INT_LIKE)
        attrs(overflow: maybe OVERFLOW_FLAGS)
    {
        traits: &[Traits::PURE],
        syntax: "$input (`overflow` `` $overflow^)? attr-dict `:` type($input) `to` type($result)",
        verify: verify::narrows,
    }

    /// Widens a float.
    ExtF "arith.extf" (input: one FLOAT_LIKE) -> (result: one FLOAT_LIKE) attrs(fastmath: maybe CAST_FASTMATH) {
        traits: &[Traits::PURE],
        syntax: "$input (`fastmath` `` $fastmath^)? attr-dict `:` type($input) `to` type($result)",
        verify: verify::widens,
    }

    /// Rounds a float to a narrower format.
    TruncF "arith.truncf" (input: one FLOAT_LIKE) -> (result: one FLOAT_LIKE)
        attrs(fastmath: maybe CAST_FASTMATH, rounding: maybe ROUNDING_MODE)
    {
        traits: &[Traits::PURE],
        syntax: "$input ($rounding^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($input) `to` type($result)",
        verify: verify::narrows,
    }

    /// Widens a float, and multiplies it by a power of two.
    ScalingExtF "arith.scaling_extf" (input: one FLOAT_LIKE, scale: one FLOAT_LIKE) -> (result: one FLOAT_LIKE)
        attrs(fastmath: maybe CAST_FASTMATH)
    {
        traits: &[Traits::PURE],
        syntax: "$input `,` $scale (`fastmath` `` $fastmath^)? attr-dict \
                 `:` type($input) `,` type($scale) `to` type($result)",
        verify: verify::widens,
    }

    /// Divides a float by a power of two, and rounds it to a narrower format.
    ScalingTruncF "arith.scaling_truncf" (input: one FLOAT_LIKE, scale: one FLOAT_LIKE) -> (result: one FLOAT_LIKE)
        attrs(fastmath: maybe CAST_FASTMATH, rounding: maybe ROUNDING_MODE)
    {
        traits: &[Traits::PURE],
        syntax: "$input `,` $scale ($rounding^)? (`fastmath` `` $fastmath^)? attr-dict \
                 `:` type($input) `,` type($scale) `to` type($result)",
        verify: verify::narrows,
    }

    family (input: one FIXED_INT_LIKE) -> (result: one FLOAT_LIKE) {
        traits: &[Traits::PURE],
        syntax: CAST,
        verify: verify::same_shape,
    } [
        /// The float nearest to an unsigned integer.
        UIToFP "arith.uitofp" {}
        /// The float nearest to a signed integer.
        SIToFP "arith.sitofp" {}
    ]

    family (input: one FLOAT_LIKE) -> (result: one FIXED_INT_LIKE) {
        traits: &[Traits::PURE],
        syntax: CAST,
        verify: verify::same_shape,
    } [
        /// A float rounded toward zero, as an unsigned integer. Poison if it does not fit.
        FPToUI "arith.fptoui" {}
        /// A float rounded toward zero, as a signed integer. Poison if it does not fit.
        FPToSI "arith.fptosi" {}
    ]

    family (input: one INT_ELEMENTS) -> (result: one INT_ELEMENTS) {
        traits: &[Traits::PURE],
        syntax: CAST,
        verify: verify::index_cast,
    } [
        /// Casts to or from `index`, widening with the sign.
        IndexCast "arith.index_cast" {}
        /// Casts to or from `index`, widening with zeros.
        IndexCastUI "arith.index_castui" {}
    ]

    /// The same bits as another type.
    Bitcast "arith.bitcast" (input: one BIT_ELEMENTS) -> (result: one BIT_ELEMENTS) {
        traits: &[Traits::PURE],
        syntax: CAST,
        verify: verify::keeps_width,
    }

    /// Compares integers.
    CmpI "arith.cmpi" (lhs: one INT_LIKE, rhs: one same(lhs)) -> (result: one bool_like(lhs))
        attrs(predicate: one AttrRule::keyword(&INT_PREDICATE, Type::I64))
    {
        traits: &[Traits::PURE],
        syntax: "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)",
    }

    /// Compares floats. A predicate that starts with `u` also holds if either is NaN.
    CmpF "arith.cmpf" (lhs: one FLOAT_LIKE, rhs: one same(lhs)) -> (result: one bool_like(lhs))
        attrs(fastmath: maybe FASTMATH_FLAGS, predicate: one AttrRule::keyword(&FLOAT_PREDICATE, Type::I64))
    {
        traits: &[Traits::PURE],
        syntax: "$predicate `,` $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)",
    }

    /// One of two values. Poison in the other does no harm.
    Select "arith.select" (condition: one BOOL_LIKE, true_value: one ANY, false_value: one same(true_value))
        -> (result: one same(true_value))
    {
        traits: &[Traits::PURE],
        syntax: "$condition `,` $true_value `,` $false_value attr-dict `:` custom<SelectTypes>($condition)",
        verify: verify::select,
        implements: &[&syntax::SELECT_TYPES],
    }
}

pub(crate) const CAST: &str = "$input attr-dict `:` type($input) `to` type($result)";
