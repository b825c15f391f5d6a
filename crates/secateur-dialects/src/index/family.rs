//! How the shared arithmetic finds the ops of `index`.

use secateur_ir::{Attr, Body, Context, Folded, NewOp, Op, Value, View};

use super::{Add, Cmp, Mul, PREDICATE, Sub, XOr, portable};
use crate::arith::{INT_PREDICATES, int_case};
use crate::numeric::{Flags, Integers, Kind, Predicate};

/// The `index` dialect, as the shared folds and rules see it. Its ops have no flags.
pub(super) struct Index;

impl Integers for Index {
    const ADD: Kind = Add::DECL;
    const SUB: Kind = Sub::DECL;
    const MUL: Kind = Mul::DECL;
    const XOR: Kind = XOr::DECL;
    const COMPARE: Kind = Cmp::DECL;

    #[inline]
    fn flags(_: &Body, _: Op) -> Flags {
        Flags::empty()
    }

    fn with_flags(_: &Context, new: NewOp, _: Flags) -> NewOp {
        new
    }

    fn predicate(ir: &Body, op: Op) -> Predicate {
        INT_PREDICATES[ir.enum_value(ir.slot(op, 0)) as usize]
    }

    fn compare(ir: &Body, predicate: Predicate, lhs: Value, rhs: Value) -> NewOp {
        Cmp::new(lhs, rhs).with("predicate", ir.enum_attr(&PREDICATE, int_case(predicate)))
    }

    fn evaluate(ir: &Body, op: Op, constants: &[Option<Attr>]) -> Option<Folded> {
        portable::constants(ir, op, constants)
    }
}
