//! How the shared arithmetic finds the ops, flags and predicates of `arith`.

use secateur_ir::{Attr, AttrKind, Body, Context, EnumDecl, NewOp, Op, Rounding, Type, Value, View};

use super::*;
use crate::numeric::{Flags, Integers, Kind, Numbers, Predicate};

/// The `arith` dialect, as the shared folds and rules see it. An op's flags are always its first attribute.
pub struct Arith;

/// Fast-math flags lie this far up in [`Flags`], in the same order.
const FASTMATH_SHIFT: u32 = Flags::REASSOC.bits().trailing_zeros();

/// What the cases of `arith.cmpi` and of `arith.cmpf` ask, by their numbers.
pub(crate) const INT_PREDICATES: [Predicate; 10] = predicates(&INT_PREDICATE, false);
const FLOAT_PREDICATES: [Predicate; 16] = predicates(&FLOAT_PREDICATE, true);

const fn predicates<const N: usize>(decl: &EnumDecl, of_floats: bool) -> [Predicate; N] {
    let (mut table, mut case) = ([Predicate::empty(); N], 0);
    while case < N {
        table[case] = Predicate::named(decl.cases[case].0, of_floats);
        case += 1;
    }
    table
}

/// The number of the case of `arith.cmpi` that asks `predicate`.
pub(crate) fn int_case(predicate: Predicate) -> u32 {
    INT_PREDICATES.iter().position(|&case| case == predicate).expect("a predicate of integers") as u32
}

impl Integers for Arith {
    const ADD: Kind = AddI::DECL;
    const SUB: Kind = SubI::DECL;
    const MUL: Kind = MulI::DECL;
    const XOR: Kind = XOrI::DECL;
    const COMPARE: Kind = CmpI::DECL;

    #[inline]
    fn flags(ir: &Body, op: Op) -> Flags {
        match ir.slot(op, 0).map(|attr| &ir[attr]) {
            Some(&AttrKind::Enum(decl, bits)) if *decl == OVERFLOW => Flags::from_bits_retain(bits),
            Some(&AttrKind::Enum(_, bits)) => Flags::from_bits_retain(bits << FASTMATH_SHIFT),
            Some(AttrKind::Unit) => Flags::EXACT,
            _ => Flags::empty(),
        }
    }

    fn with_flags(cx: &Context, new: NewOp, flags: Flags) -> NewOp {
        match flags.bits() >> FASTMATH_SHIFT {
            _ if flags.is_empty() => new,
            _ if flags == Flags::EXACT => new.with("exact", Attr::UNIT),
            0 => new.with("overflow", cx.enum_attr(&OVERFLOW, flags.bits())),
            bits => new.with("fastmath", cx.enum_attr(&FASTMATH, bits)),
        }
    }

    #[inline]
    fn predicate(ir: &Body, op: Op) -> Predicate {
        let case = |slot| ir.enum_value(ir.slot(op, slot)) as usize;
        if ir.is::<CmpI>(op) { INT_PREDICATES[case(0)] } else { FLOAT_PREDICATES[case(1)] }
    }

    fn compare(ir: &Body, predicate: Predicate, lhs: Value, rhs: Value) -> NewOp {
        CmpI::new(lhs, rhs).with("predicate", ir.int_attr(Type::I64, int_case(predicate).into()))
    }

    fn rounding(ir: &Body, op: Op) -> Option<Rounding> {
        use Rounding::*;
        Some([NearestEven, Down, Up, TowardZero, NearestAway][ir.enum_value(ir.slot(op, 1)?) as usize])
    }
}

impl Numbers for Arith {
    const SHIFT_RIGHT_SIGNED: Kind = ShRSI::DECL;
    const SHIFT_RIGHT_UNSIGNED: Kind = ShRUI::DECL;
    const EXTEND_SIGNED: Kind = ExtSI::DECL;
    const EXTEND_UNSIGNED: Kind = ExtUI::DECL;
    const SIGNED_TO_FLOAT: Kind = SIToFP::DECL;
    const UNSIGNED_TO_FLOAT: Kind = UIToFP::DECL;
    const EXTEND_FLOAT: Kind = ExtF::DECL;
    const TRUNCATE_FLOAT: Kind = TruncF::DECL;
    const NEGATE_FLOAT: Kind = NegF::DECL;
}
