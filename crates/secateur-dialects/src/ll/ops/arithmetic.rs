//! Arithmetic, comparisons and casts.

use std::cmp::Ordering;

use secateur_ir::rule::*;
use secateur_ir::{Body, EnumDecl, Op, Result, Traits, Type, ensure, ops};

use super::{BOOLS, FLAGS, FLOATS, INTEGERS, POINTERS};
use crate::ll::{DIALECT, Ty, is_pointer};

/// The predicates of `icmp`.
pub static INT_PREDICATES: EnumDecl = EnumDecl {
    name: "ll.icmp",
    cases: &[
        ("eq", 0),
        ("ne", 1),
        ("slt", 2),
        ("sle", 3),
        ("sgt", 4),
        ("sge", 5),
        ("ult", 6),
        ("ule", 7),
        ("ugt", 8),
        ("uge", 9),
    ],
    separator: None,
};

/// The predicates of `fcmp`.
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
        ("ueq", 8),
        ("ugt", 9),
        ("uge", 10),
        ("ult", 11),
        ("ule", 12),
        ("une", 13),
        ("uno", 14),
        ("true", 15),
    ],
    separator: None,
};

const COMPARABLE: TypeRule =
    TypeRule::new("integers or pointers", |cx, ty| cx.is_signless(cx.element(ty)) || is_pointer(cx, cx.element(ty)));

ops! {
    family (lhs: one INTEGERS, rhs: one same(lhs)) -> (result: one same(lhs)) attrs(flags: maybe FLAGS) {
        effects: &[],
    } [
        /// The sum.
        Add "ll.add" { traits: &[Traits::PURE, Traits::COMMUTATIVE] }
        /// The difference.
        Sub "ll.sub" { traits: &[Traits::PURE] }
        /// The product.
        Mul "ll.mul" { traits: &[Traits::PURE, Traits::COMMUTATIVE] }
        /// The unsigned quotient.
        UDiv "ll.udiv" {}
        /// The signed quotient.
        SDiv "ll.sdiv" {}
        /// The unsigned remainder.
        URem "ll.urem" {}
        /// The signed remainder.
        SRem "ll.srem" {}
        /// A shift to the left.
        Shl "ll.shl" { traits: &[Traits::PURE] }
        /// A shift to the right that brings in zeros.
        LShr "ll.lshr" { traits: &[Traits::PURE] }
        /// A shift to the right that keeps the sign.
        AShr "ll.ashr" { traits: &[Traits::PURE] }
        /// The bits set in both.
        And "ll.and" { traits: &[Traits::PURE, Traits::COMMUTATIVE] }
        /// The bits set in either.
        Or "ll.or" { traits: &[Traits::PURE, Traits::COMMUTATIVE] }
        /// The bits set in exactly one.
        Xor "ll.xor" { traits: &[Traits::PURE, Traits::COMMUTATIVE] }
    ]

    family (lhs: one FLOATS, rhs: one same(lhs)) -> (result: one same(lhs)) attrs(flags: maybe FLAGS) {
        traits: &[Traits::PURE],
    } [
        /// The sum of floats.
        FAdd "ll.fadd" { traits: &[Traits::COMMUTATIVE] }
        /// The difference of floats.
        FSub "ll.fsub" {}
        /// The product of floats.
        FMul "ll.fmul" { traits: &[Traits::COMMUTATIVE] }
        /// The quotient of floats.
        FDiv "ll.fdiv" {}
        /// The remainder of floats, with the sign of the first.
        FRem "ll.frem" {}
    ]

    /// A float with the other sign.
    FNeg "ll.fneg" (operand: one FLOATS) -> (result: one same(operand)) attrs(flags: maybe FLAGS) {
        traits: &[Traits::PURE],
    }

    /// Its operand, with any fixed value in place of poison or `undef`.
    Freeze "ll.freeze" (operand: one ANY) -> (result: one same(operand)) {
        traits: &[Traits::PURE],
    }

    /// Compares integers or pointers.
    ICmp "ll.icmp" (lhs: one COMPARABLE, rhs: one same(lhs)) -> (result: one bool_like(lhs))
        attrs(flags: maybe FLAGS, predicate: one AttrRule::keyword(&INT_PREDICATES, Type::I64))
    {
        traits: &[Traits::PURE],
    }

    /// Compares floats.
    FCmp "ll.fcmp" (lhs: one FLOATS, rhs: one same(lhs)) -> (result: one bool_like(lhs))
        attrs(flags: maybe FLAGS, predicate: one AttrRule::keyword(&FLOAT_PREDICATES, Type::I64))
    {
        traits: &[Traits::PURE],
    }

    /// One of two values.
    Select "ll.select" (condition: one BOOLS, if_true: one ANY, if_false: one same(if_true))
        -> (result: one same(if_true)) attrs(flags: maybe FLAGS)
    {
        traits: &[Traits::PURE],
        verify: verify_select,
    }

    family (operand: one ANY) -> (result: one ANY) attrs(flags: maybe FLAGS) { traits: &[Traits::PURE] } [
        /// The low bits.
        Trunc "ll.trunc" { verify: |ir, op| verify_cast(ir, op, INTEGERS, INTEGERS, Some(Ordering::Greater)) }
        /// Widens with zeros.
        ZExt "ll.zext" { verify: |ir, op| verify_cast(ir, op, INTEGERS, INTEGERS, Some(Ordering::Less)) }
        /// Widens with the sign.
        SExt "ll.sext" { verify: |ir, op| verify_cast(ir, op, INTEGERS, INTEGERS, Some(Ordering::Less)) }
        /// Rounds to a narrower float.
        FPTrunc "ll.fptrunc" { verify: |ir, op| verify_cast(ir, op, FLOATS, FLOATS, Some(Ordering::Greater)) }
        /// Widens a float.
        FPExt "ll.fpext" { verify: |ir, op| verify_cast(ir, op, FLOATS, FLOATS, Some(Ordering::Less)) }
        /// A float as an unsigned integer.
        FPToUI "ll.fptoui" { verify: |ir, op| verify_cast(ir, op, FLOATS, INTEGERS, None) }
        /// A float as a signed integer.
        FPToSI "ll.fptosi" { verify: |ir, op| verify_cast(ir, op, FLOATS, INTEGERS, None) }
        /// An unsigned integer as a float.
        UIToFP "ll.uitofp" { verify: |ir, op| verify_cast(ir, op, INTEGERS, FLOATS, None) }
        /// A signed integer as a float.
        SIToFP "ll.sitofp" { verify: |ir, op| verify_cast(ir, op, INTEGERS, FLOATS, None) }
        /// A pointer as an integer.
        PtrToInt "ll.ptrtoint" { verify: |ir, op| verify_cast(ir, op, POINTERS, INTEGERS, None) }
        /// The address in a pointer, without its provenance.
        PtrToAddr "ll.ptrtoaddr" { verify: |ir, op| verify_cast(ir, op, POINTERS, INTEGERS, None) }
        /// An integer as a pointer.
        IntToPtr "ll.inttoptr" { verify: |ir, op| verify_cast(ir, op, INTEGERS, POINTERS, None) }
        /// A pointer in another address space.
        AddrSpaceCast "ll.addrspacecast" { verify: |ir, op| verify_cast(ir, op, POINTERS, POINTERS, None) }
        /// The same bits as another type.
        BitCast "ll.bitcast" { verify: verify_bitcast }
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
