//! What is true of an index whether it has 32 bits or 64.

use std::cmp::Ordering::{Equal, Greater, Less};

use secateur_ir::interface::{Elementwise, Speculatable};
use secateur_ir::{Body, Folded, Int, List, Op, Rewriter, Scalar, Sign, Type, Value, View};

use super::{Cmp, Index, MaxS, MaxU, MinS, MinU};
use crate::numeric::fold::{self, Constants};
use crate::numeric::{Integers, defined_by, divisor_passes};

const NARROW: u32 = 32;

/// A division is safe if its divisor is a constant that is neither 0 nor -1 at either width.
pub(super) const DIVISION: Speculatable = Speculatable(|ir, op| {
    divisor_passes(ir, op, |divisor| !matches!(divisor.resize_signed(NARROW).to_i64(), Some(0 | -1)))
});

/// What `value`, which is `scalar` on a wide target, is on a narrow one.
fn narrow(ir: &Body, value: Value, scalar: &Scalar) -> Scalar {
    match scalar {
        Scalar::Int(int) if ir.ty(value) == Type::INDEX => int.resize_unsigned(NARROW).into(),
        _ => scalar.clone(),
    }
}

/// Folds an op whose result on a narrow target is that on a wide one, truncated.
pub(super) fn constants(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    fold::evaluate_strictly(ir, op, constants, |operands, wide| {
        let operands: List<_> = ir.operands(op).iter().zip(operands).map(|(&at, it)| narrow(ir, at, it)).collect();
        let result = |results: &[Scalar]| narrow(ir, ir.result(op), &results[0]);
        let agrees = |arithmetic: &Elementwise| match arithmetic.0(ir, op, &operands) {
            Ok(narrow) => result(&narrow) == result(wide),
            // The one quotient that overflows may be anything.
            Err(_) => operands[1].int().is_some_and(Int::is_all_ones),
        };
        wide[0] != Scalar::Poison && ir.interface(op).is_some_and(agrees)
    })
}

/// The fold of a comparison.
pub(super) fn compare(ir: &Body, op: Op, known: Constants) -> Option<Folded> {
    constants(ir, op, known).or_else(|| fold::compare_with_itself::<Index>(ir, op))
}

/// `max(x, 1) > 0`: a maximum or minimum with a constant can decide a comparison with another.
pub(super) fn compare_bounded(ir: &mut Rewriter, op: Op) -> Option<()> {
    let Cmp { lhs, rhs, .. } = ir.view(op)?;
    let (other, predicate) = (ir.const_int(rhs)?, Index::predicate(ir, op));
    let kinds = [
        (MaxS::DECL, Sign::Signed, Greater),
        (MaxU::DECL, Sign::Unsigned, Greater),
        (MinS::DECL, Sign::Signed, Less),
        (MinU::DECL, Sign::Unsigned, Less),
    ];
    let (bound, sign, side) = kinds.into_iter().find_map(|(kind, sign, side)| {
        let (_, [_, bound]) = defined_by(ir, lhs, kind)?;
        Some((ir.const_int(bound)?, sign, side))
    })?;
    (predicate.is_equality() || predicate.sign() == sign).then_some(())?;
    let truth = predicate.holds(Some(side));
    let decided = |width| match bound.resize_unsigned(width).compare(&other.resize_unsigned(width), sign) {
        Equal => predicate.holds(Some(Equal)) == truth,
        order => order == side,
    };
    (decided(NARROW) && decided(bound.width())).then_some(())?;
    let truth = ir.make_constant(truth.into(), Type::I1);
    ir.replace(op, &[truth])
}
