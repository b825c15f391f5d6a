//! How the shared arithmetic finds the ops, flags and predicates of `ll`.

use secateur_ir::{Body, Context, NewOp, Op, Type, Value, View};

use crate::arith::{INT_PREDICATES, int_case};
use crate::ll::{self, Flags};
use crate::numeric::{self, Integers, Kind, Numbers, Predicate};

/// The `ll` dialect, as the shared folds and rules see it.
pub struct Ll;

impl Integers for Ll {
    const ADD: Kind = ll::Add::DECL;
    const SUB: Kind = ll::Sub::DECL;
    const MUL: Kind = ll::Mul::DECL;
    const XOR: Kind = ll::Xor::DECL;
    const COMPARE: Kind = ll::ICmp::DECL;

    #[inline]
    fn flags(ir: &Body, op: Op) -> numeric::Flags {
        numeric::Flags::from_bits_truncate(Flags::of(ir, op).bits())
    }

    fn with_flags(cx: &Context, new: NewOp, flags: numeric::Flags) -> NewOp {
        new.with("flags", Flags::from_bits_retain(flags.bits()).attr(cx))
    }

    #[inline]
    fn predicate(ir: &Body, op: Op) -> Predicate {
        let case = ir.enum_value(ir.slot(op, 1));
        if ir.is::<ll::ICmp>(op) { INT_PREDICATES[case as usize] } else { Predicate::from_bits_retain(case as u8) }
    }

    fn compare(ir: &Body, predicate: Predicate, lhs: Value, rhs: Value) -> NewOp {
        ll::ICmp::new(lhs, rhs).with("predicate", ir.int_attr(Type::I64, int_case(predicate).into()))
    }
}

impl Numbers for Ll {
    const SHIFT_RIGHT_SIGNED: Kind = ll::AShr::DECL;
    const SHIFT_RIGHT_UNSIGNED: Kind = ll::LShr::DECL;
    const EXTEND_SIGNED: Kind = ll::SExt::DECL;
    const EXTEND_UNSIGNED: Kind = ll::ZExt::DECL;
    const SIGNED_TO_FLOAT: Kind = ll::SIToFP::DECL;
    const UNSIGNED_TO_FLOAT: Kind = ll::UIToFP::DECL;
    const EXTEND_FLOAT: Kind = ll::FPExt::DECL;
    const TRUNCATE_FLOAT: Kind = ll::FPTrunc::DECL;
    const NEGATE_FLOAT: Kind = ll::FNeg::DECL;
}

#[test]
fn flags_and_predicates_have_the_shared_numbers() {
    for (name, flag) in numeric::Flags::all().iter_names() {
        assert_eq!(Flags::from_name(name).map(|own| own.bits()), Some(flag.bits()), "{name}");
    }
    for &(keyword, case) in ll::FLOAT_PREDICATES.cases {
        assert_eq!(u32::from(Predicate::named(keyword, true).bits()), case, "{keyword}");
    }
}
