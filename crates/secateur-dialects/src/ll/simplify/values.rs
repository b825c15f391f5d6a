//! Comparisons, conversions and `freeze`.

use std::cmp::Ordering;

use secateur_ir::{Attr, Body, Folded, Int, Op, Rewriter, Sign, Value, folded};

use crate::ll::{self, Const, Freeze, Ll, SExt, Ty, ZExt};
use crate::numeric::fold::{self, Constants};
use crate::numeric::{Integers, Predicate, int_like, width};

/// The shared fold, and also for equal constant pointers, and for a bound that no value passes.
pub fn fold_compare(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    fold::compare::<Ll>(ir, op, constants).or_else(|| {
        let (bound, asks) = (constants[1]?, Ll::predicate(ir, op));
        let possible = match Const::of(ir, bound) {
            Const::Zero | Const::Global(_) if constants[0] == Some(bound) => Predicate::EQUAL,
            _ => possible_outcomes(ir, ir.operands(op)[0], ir.as_int(bound)?, asks.sign())?,
        };
        let is_decided = asks.contains(possible) || !asks.intersects(possible);
        folded(int_like(ir, is_decided.then(|| ir.result(op))?, asks.contains(possible).into())?)
    })
}

/// The input of the extension that defines `value`, and how that reads it.
#[inline]
fn extension(ir: &Body, value: Value) -> Option<(Value, Sign)> {
    let zeros = ir.def::<ZExt>(value).map(|it| (it.operand, Sign::Unsigned));
    zeros.or_else(|| ir.def::<SExt>(value).map(|it| (it.operand, Sign::Signed)))
}

/// How `value` can compare with `bound`, going by its width and by what it was extended from.
#[inline]
fn possible_outcomes(ir: &Body, value: Value, bound: &Int, sign: Sign) -> Option<Predicate> {
    let (least, greatest) = match extension(ir, value) {
        Some((narrow, own)) if own == Sign::Unsigned || own == sign => {
            let (least, greatest) = Int::limits(width(ir, narrow)?, own);
            (least.resize(bound.width(), own), greatest.resize(bound.width(), own))
        }
        _ => Int::limits(bound.width(), sign),
    };
    let (low, high) = (least.compare(bound, sign), greatest.compare(bound, sign));
    let mut possible = Predicate::empty();
    possible.set(Predicate::LESS, low == Ordering::Less);
    possible.set(Predicate::EQUAL, low.is_le() && high.is_ge());
    possible.set(Predicate::GREATER, high == Ordering::Greater);
    Some(possible)
}

/// `(extend(x) < c) = (x < c)`, if `c` fits in `x` and nothing else needs the extension.
pub fn compare_narrow(rw: &mut Rewriter, op: Op) -> Option<()> {
    let [wide, bound] = rw.operand_array(op)?;
    let ((x, sign), bound) = (extension(rw, wide)?, rw.const_int(bound)?);
    let narrow = bound.resize(width(rw, x)?, sign);
    (rw.only_use(wide).is_some() && narrow.resize(bound.width(), sign) == bound).then_some(())?;
    let asks = Ll::predicate(rw, op);
    let asks = if sign == Sign::Unsigned { Predicate::of_integers(asks, sign) } else { asks };
    let narrow = rw.make_splat(narrow, rw.ty(x));
    rw.replace_with(op, Ll::compare(rw, asks, x, narrow))
}

/// A float constant is rounded to the nearest.
pub fn fold_truncate_float(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    fold::constants(ir, op, constants).or_else(|| fold::truncate_float::<Ll>(ir, op, constants))
}

/// What is fixed already stays, and what is wholly open becomes zero.
pub fn fold_freeze(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    let operand = ir.operands(op)[0];
    match constants[0].map(|constant| Const::of(ir, constant)) {
        Some(Const::Number(_) | Const::Zero | Const::Global(_)) => folded(operand),
        Some(Const::Poison | Const::Undef) if !matches!(Ty::of(ir, ir.ty(operand)), Ty::Other(_)) => {
            folded(ll::zero(ir, ir.ty(operand)))
        }
        _ => ir.def::<Freeze>(operand).and_then(|_| folded(operand)),
    }
}

/// `select(c, c, x) = select(c, true, x)`, `select(c, x, c) = select(c, x, false)`
pub fn select_of_condition(rw: &mut Rewriter, op: Op) -> Option<()> {
    let [condition, if_true, if_false] = rw.operand_array(op)?;
    let side = [if_true, if_false].iter().position(|&value| value == condition)?;
    (rw.ty(condition) == secateur_ir::Type::I1 && rw.constant(condition).is_none()).then_some(())?;
    let known = rw.make_constant(Attr::from(side == 0), rw.ty(condition));
    rw.set_operand(op, side + 1, known);
    Some(())
}
