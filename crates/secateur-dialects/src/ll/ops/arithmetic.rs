//! Arithmetic, comparisons and casts.

use std::cmp::Ordering;

use secateur_ir::rule::*;
use secateur_ir::{Body, EnumDecl, Op, Result, Traits, Type, ensure, ops, rules};

use super::{BOOLS, FLAGS, FLOATS, INTEGERS, POINTERS};
use crate::ll::meaning::promises::INTERSECT;
use crate::ll::simplify::{addresses, values};
use crate::ll::{DIALECT, Ll, Ty, is_pointer};
use crate::numeric::{SIGNED_DIVISION, UNSIGNED_DIVISION, elementwise, float, fold, int, rule};

/// The predicates of `icmp`.
pub static INT_PREDICATES: EnumDecl = EnumDecl { name: "ll.icmp", ..crate::arith::INT_PREDICATE };

/// The predicates of `fcmp`. The bits of each number are the outcomes for which it holds.
pub static FLOAT_PREDICATES: EnumDecl = EnumDecl {
    name: "ll.fcmp",
    cases: &[
        ("false", 0),
        ("oeq", 1),
        ("ogt", 2),
        ("oge", 3),
        ("olt", 4),
        ("ole", 5),
        ("one", 6),
        ("ord", 7),
        ("uno", 8),
        ("ueq", 9),
        ("ugt", 10),
        ("uge", 11),
        ("ult", 12),
        ("ule", 13),
        ("une", 14),
        ("true", 15),
    ],
    separator: None,
};

const COMPARABLE: TypeRule =
    TypeRule::new("integers or pointers", |cx, ty| cx.is_signless(cx.element(ty)) || is_pointer(cx, cx.element(ty)));

ops! {
    family (lhs: one INTEGERS, rhs: one same(lhs)) -> (result: one same(lhs)) attrs(flags: maybe FLAGS) {
        traits: &[Traits::PROMISES],
        effects: &[],
        implements: &[&INTERSECT],
    } [
        /// The sum.
        Add "ll.add" {
            traits: &[Traits::PURE, Traits::COMMUTATIVE],
            implements: &[&elementwise!(Ll, int::add)],
            fold: fold::add::<Ll>,
            rules: rules![rule::merge_constant_terms::<Ll>, rule::add_mul_negative_one::<Ll>],
        }
        /// The difference.
        Sub "ll.sub" {
            traits: &[Traits::PURE],
            implements: &[&elementwise!(Ll, int::sub)],
            fold: fold::sub::<Ll>,
            rules: rules![rule::merge_constant_terms::<Ll>, rule::sub_sub_lhs::<Ll>],
        }
        /// The product.
        Mul "ll.mul" {
            traits: &[Traits::PURE, Traits::COMMUTATIVE],
            implements: &[&elementwise!(Ll, int::mul)],
            fold: fold::mul::<Ll>,
            rules: rules![rule::merge_constant_factors::<Ll>],
        }
        /// The unsigned quotient.
        UDiv "ll.udiv" {
            implements: &[&elementwise!(Ll, int::div_unsigned), &UNSIGNED_DIVISION],
            fold: fold::div_unsigned::<Ll>,
        }
        /// The signed quotient.
        SDiv "ll.sdiv" {
            implements: &[&elementwise!(Ll, int::div_signed), &SIGNED_DIVISION],
            fold: fold::div_signed::<Ll>,
        }
        /// The unsigned remainder.
        URem "ll.urem" {
            implements: &[&elementwise!(Ll, int::rem_unsigned), &UNSIGNED_DIVISION],
            fold: fold::rem::<Ll>,
        }
        /// The signed remainder.
        SRem "ll.srem" { implements: &[&elementwise!(Ll, int::rem_signed), &SIGNED_DIVISION], fold: fold::rem::<Ll> }
        /// A shift to the left.
        Shl "ll.shl" { traits: &[Traits::PURE], implements: &[&elementwise!(Ll, int::shl)], fold: fold::shift::<Ll> }
        /// A shift to the right that brings in zeros.
        LShr "ll.lshr" {
            traits: &[Traits::PURE],
            implements: &[&elementwise!(Ll, int::shr_unsigned)],
            fold: fold::shift::<Ll>,
        }
        /// A shift to the right that keeps the sign.
        AShr "ll.ashr" {
            traits: &[Traits::PURE],
            implements: &[&elementwise!(Ll, int::shr_signed)],
            fold: fold::shift::<Ll>,
        }
        /// The bits set in both.
        And "ll.and" {
            traits: &[Traits::PURE, Traits::COMMUTATIVE],
            implements: &[&elementwise!(Ll, int::and)],
            fold: fold::and::<Ll>,
            rules: rules![rule::and_complement::<Ll>, rule::merge_constants::<Ll>, rule::bitwise_of_extensions::<Ll>],
        }
        /// The bits set in either.
        Or "ll.or" {
            traits: &[Traits::PURE, Traits::COMMUTATIVE],
            implements: &[&elementwise!(Ll, int::or)],
            fold: fold::or::<Ll>,
            rules: rules![rule::or_complement::<Ll>, rule::merge_constants::<Ll>, rule::bitwise_of_extensions::<Ll>],
        }
        /// The bits set in exactly one.
        Xor "ll.xor" {
            traits: &[Traits::PURE, Traits::COMMUTATIVE],
            implements: &[&elementwise!(Ll, int::xor)],
            fold: fold::xor::<Ll>,
            rules: rules![rule::not_compare::<Ll>, rule::merge_constants::<Ll>, rule::bitwise_of_extensions::<Ll>],
        }
    ]

    family (lhs: one FLOATS, rhs: one same(lhs)) -> (result: one same(lhs)) attrs(flags: maybe FLAGS) {
        traits: &[Traits::PURE, Traits::PROMISES],
        implements: &[&INTERSECT],
    } [
        /// The sum of floats.
        FAdd "ll.fadd" {
            traits: &[Traits::COMMUTATIVE],
            implements: &[&elementwise!(Ll, float::add)],
            fold: fold::add_float::<Ll>,
        }
        /// The difference of floats.
        FSub "ll.fsub" { implements: &[&elementwise!(Ll, float::sub)], fold: fold::sub_float::<Ll> }
        /// The product of floats.
        FMul "ll.fmul" {
            traits: &[Traits::COMMUTATIVE],
            implements: &[&elementwise!(Ll, float::mul)],
            fold: fold::mul_float::<Ll>,
            rules: rules![rule::cancel_negations::<Ll>],
        }
        /// The quotient of floats.
        FDiv "ll.fdiv" {
            implements: &[&elementwise!(Ll, float::div)],
            fold: fold::div_float::<Ll>,
            rules: rules![rule::cancel_negations::<Ll>],
        }
        /// The remainder of floats, with the sign of the first.
        FRem "ll.frem" { implements: &[&elementwise!(Ll, float::rem)], fold: fold::constants }
    ]

    /// A float with the other sign.
    FNeg "ll.fneg" (operand: one FLOATS) -> (result: one same(operand)) attrs(flags: maybe FLAGS) {
        traits: &[Traits::PURE, Traits::PROMISES],
        implements: &[&elementwise!(Ll, float::neg), &INTERSECT],
        fold: fold::neg_float::<Ll>,
    }

    /// Its operand, with any fixed value in place of poison or `undef`.
    Freeze "ll.freeze" (operand: one ANY) -> (result: one same(operand)) {
        traits: &[Traits::PURE],
        fold: values::fold_freeze,
    }

    /// Compares integers or pointers.
    ICmp "ll.icmp" (lhs: one COMPARABLE, rhs: one same(lhs)) -> (result: one bool_like(lhs))
        attrs(flags: maybe FLAGS, predicate: one AttrRule::keyword(&INT_PREDICATES, Type::I64))
    {
        traits: &[Traits::PURE, Traits::PROMISES],
        implements: &[&elementwise!(Ll, int::compare), &INTERSECT],
        fold: values::fold_compare,
        rules: rules![
            rule::compare_constant_last::<Ll>,
            rule::compare_extensions::<Ll>,
            rule::compare_difference::<Ll>,
            values::compare_narrow,
            addresses::compare_with_null,
        ],
    }

    /// Compares floats.
    FCmp "ll.fcmp" (lhs: one FLOATS, rhs: one same(lhs)) -> (result: one bool_like(lhs))
        attrs(flags: maybe FLAGS, predicate: one AttrRule::keyword(&FLOAT_PREDICATES, Type::I64))
    {
        traits: &[Traits::PURE, Traits::PROMISES],
        implements: &[&elementwise!(Ll, float::compare), &INTERSECT],
        fold: fold::compare_floats::<Ll>,
    }

    /// One of two values.
    Select "ll.select" (condition: one BOOLS, if_true: one ANY, if_false: one same(if_true))
        -> (result: one same(if_true)) attrs(flags: maybe FLAGS)
    {
        traits: &[Traits::PURE, Traits::PROMISES],
        verify: verify_select,
        implements: &[&elementwise!(Ll, int::select), &INTERSECT],
        fold: fold::select::<Ll>,
        rules: rules![
            rule::redundant_select,
            rule::select_not_cond::<Ll>,
            rule::select_to_extension::<Ll>,
            values::select_of_condition,
        ],
    }

    family (operand: one ANY) -> (result: one ANY) attrs(flags: maybe FLAGS) {
        traits: &[Traits::PURE, Traits::PROMISES],
        implements: &[&INTERSECT],
    } [
        /// The low bits.
        Trunc "ll.trunc" {
            verify: |ir, op| verify_cast(ir, op, INTEGERS, INTEGERS, Some(Ordering::Greater)),
            implements: &[&elementwise!(Ll, int::truncate)],
            fold: fold::truncate::<Ll>,
            rules: rules![rule::truncate_extension::<Ll>, rule::merge_casts::<Ll>],
        }
        /// Widens with zeros.
        ZExt "ll.zext" {
            verify: |ir, op| verify_cast(ir, op, INTEGERS, INTEGERS, Some(Ordering::Less)),
            implements: &[&elementwise!(Ll, int::resize_unsigned)],
            fold: fold::constants,
            rules: rules![rule::extend_extension::<Ll>],
        }
        /// Widens with the sign.
        SExt "ll.sext" {
            verify: |ir, op| verify_cast(ir, op, INTEGERS, INTEGERS, Some(Ordering::Less)),
            implements: &[&elementwise!(Ll, int::resize_signed)],
            fold: fold::constants,
            rules: rules![rule::extend_extension::<Ll>],
        }
        /// Rounds to a narrower float.
        FPTrunc "ll.fptrunc" {
            verify: |ir, op| verify_cast(ir, op, FLOATS, FLOATS, Some(Ordering::Greater)),
            implements: &[&elementwise!(Ll, float::convert)],
            fold: values::fold_truncate_float,
            rules: rules![rule::truncate_converted_integer::<Ll>],
        }
        /// Widens a float.
        FPExt "ll.fpext" {
            verify: |ir, op| verify_cast(ir, op, FLOATS, FLOATS, Some(Ordering::Less)),
            implements: &[&elementwise!(Ll, float::convert)],
            fold: fold::constants,
        }
        /// A float as an unsigned integer.
        FPToUI "ll.fptoui" {
            verify: |ir, op| verify_cast(ir, op, FLOATS, INTEGERS, None),
            implements: &[&elementwise!(Ll, float::to_unsigned)],
            fold: fold::constants,
        }
        /// A float as a signed integer.
        FPToSI "ll.fptosi" {
            verify: |ir, op| verify_cast(ir, op, FLOATS, INTEGERS, None),
            implements: &[&elementwise!(Ll, float::to_signed)],
            fold: fold::constants,
        }
        /// An unsigned integer as a float.
        UIToFP "ll.uitofp" {
            verify: |ir, op| verify_cast(ir, op, INTEGERS, FLOATS, None),
            implements: &[&elementwise!(Ll, float::from_unsigned)],
            fold: fold::constants,
        }
        /// A signed integer as a float.
        SIToFP "ll.sitofp" {
            verify: |ir, op| verify_cast(ir, op, INTEGERS, FLOATS, None),
            implements: &[&elementwise!(Ll, float::from_signed)],
            fold: fold::constants,
        }
        /// A pointer as an integer.
        PtrToInt "ll.ptrtoint" {
            verify: |ir, op| verify_cast(ir, op, POINTERS, INTEGERS, None),
            fold: addresses::fold_ptr_to_int,
        }
        /// The address in a pointer, without its provenance.
        PtrToAddr "ll.ptrtoaddr" { verify: |ir, op| verify_cast(ir, op, POINTERS, INTEGERS, None) }
        /// An integer as a pointer.
        IntToPtr "ll.inttoptr" {
            verify: |ir, op| verify_cast(ir, op, INTEGERS, POINTERS, None),
            fold: addresses::fold_int_to_ptr,
        }
        /// A pointer in another address space.
        AddrSpaceCast "ll.addrspacecast" { verify: |ir, op| verify_cast(ir, op, POINTERS, POINTERS, None) }
        /// The same bits as another type.
        BitCast "ll.bitcast" {
            verify: verify_bitcast,
            implements: &[&elementwise!(Ll, float::bitcast)],
            fold: fold::bitcast::<Ll>,
            rules: rules![rule::merge_casts::<Ll>],
        }
    ]
}

fn same_shape(ir: &Body, a: Type, b: Type) -> bool {
    let shape = |ty| ir.shaped(ty).map(|shaped| (&shaped.container, &shaped.shape));
    shape(a) == shape(b)
}

fn verify_select(ir: &Body, op: Op) -> Result {
    let (condition, result) = (ir.ty(ir.operands(op)[0]), ir.ty(ir.result(op)));
    ensure!(condition == Type::I1 || same_shape(ir, condition, result), "needs one condition for each element");
    Ok(())
}

fn ensure_cast(ir: &Body, op: Op, is_valid: impl Fn(Type, Type) -> bool) -> Result {
    let (from, to) = (ir.ty(ir.operands(op)[0]), ir.ty(ir.result(op)));
    ensure!(is_valid(from, to), "cannot cast '{}' to '{}'", ir.show(from), ir.show(to));
    Ok(())
}

fn verify_cast(ir: &Body, op: Op, source: TypeRule, target: TypeRule, widths: Option<Ordering>) -> Result {
    let passes = |rule: TypeRule, ty| rule.test.is_none_or(|test| test(ir, ty));
    let width = |ty| ir.bit_width(ir.element(ty)).unwrap_or(128);
    ensure_cast(ir, op, |from, to| {
        let in_order = widths.is_none_or(|order| width(from).cmp(&width(to)) == order);
        passes(source, from) && passes(target, to) && same_shape(ir, from, to) && in_order
    })
}

fn verify_bitcast(ir: &Body, op: Op) -> Result {
    let bits = |ty| Some(u64::from(ir.bit_width(ir.element(ty))?) * ir.element_count(ty).unwrap_or(1) as u64);
    let is_aggregate = |ty| matches!(Ty::of(ir, ty), Ty::Array { .. } | Ty::Struct { .. });
    ensure_cast(ir, op, |from, to| match bits(from).zip(bits(to)) {
        Some((from, to)) => from == to,
        None if is_pointer(ir, ir.element(from)) || is_pointer(ir, ir.element(to)) => {
            ir.element(from) == ir.element(to)
        }
        None => !is_aggregate(from) && !is_aggregate(to),
    })
}

#[test]
fn the_number_of_a_float_predicate_is_its_outcomes() {
    for &(keyword, number) in FLOAT_PREDICATES.cases {
        assert_eq!(u32::from(crate::numeric::Predicate::named(keyword, true).bits()), number, "{keyword}");
    }
}
