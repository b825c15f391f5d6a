//! Folds and rules. As in `arith`, one that rounding, a signed zero or a NaN would show needs fast-math flags.

use secateur_ir::{Attr, Body, Float, Folded, Op, Rewriter, Value, View, folded};

use super::number::{self, parts};
use super::{Add, Bitcast, Create, Exp, Im, Log, Neg, Re, Sub, part_type};
use crate::arith::{self, Arith};
use crate::numeric::{Flags, Integers, defined_by};
use crate::shaped::source_of;

type Constants<'a> = &'a [Option<Attr>];

/// What it takes to ignore infinities, NaNs and the signs of zeros.
const PLAIN_NUMBERS: Flags = Flags::NNAN.union(Flags::NINF).union(Flags::NSZ);

fn allows(ir: &Body, op: Op, flags: Flags) -> bool {
    Arith::flags(ir, op).contains(flags)
}

fn constant(ir: &Body, op: Op, parts: [Float; 2]) -> Option<Folded> {
    folded(number::from_parts(ir, ir.ty(ir.result(op)), parts)?)
}

fn negated(part: Float) -> Float {
    part.with_sign(!part.is_negative())
}

/// `create(re(z), im(z))` is `z`.
pub(super) fn create(ir: &Body, op: Op, _: Constants) -> Option<Folded> {
    let [re, im] = ir.operand_array(op)?;
    folded(source_of(ir, re, Re::DECL).filter(|&whole| source_of(ir, im, Im::DECL) == Some(whole))?)
}

/// A part of a constant, or of `create(a, b)`.
pub(super) fn part<const PART: usize>(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    match constants[0].and_then(|constant| ir.as_array(constant)) {
        Some(parts) => folded(parts[PART]),
        None => folded(defined_by::<2>(ir, ir.operands(op)[0], Create::DECL)?.1[PART]),
    }
}

/// A part of `-create(a, b)` is `-a` or `-b`.
pub(super) fn part_of_negation<const PART: usize>(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (_, parts) = defined_by::<2>(rw, source_of(rw, rw.operands(op)[0], Neg::DECL)?, Create::DECL)?;
    rw.replace_with(op, arith::NegF::new(parts[PART]))
}

/// `-(-z)` is `z`.
pub(super) fn neg(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    parts(ir, constants[0]).map_or_else(|| undo_itself(ir, op), |parts| constant(ir, op, parts.map(negated)))
}

/// `conj(conj(z))` is `z`.
pub(super) fn conj(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    parts(ir, constants[0]).map_or_else(|| undo_itself(ir, op), |[re, im]| constant(ir, op, [re, negated(im)]))
}

fn undo_itself(ir: &Body, op: Op) -> Option<Folded> {
    folded(source_of(ir, ir.operands(op)[0], ir.decl(op))?)
}

/// `exp(0)` is 1, and with fast math `exp(log(z))` is `z`.
pub(super) fn exp(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    if let Some([re, im]) = parts(ir, constants[0]).filter(|[re, im]| re.is_zero() && im.is_zero()) {
        return constant(ir, op, [Float::from_f64(re.format(), 1.0), im]);
    }
    let (log, [z]) = defined_by(ir, ir.view::<Exp>(op)?.operand, Log::DECL)?;
    may_cancel(ir, op, log).then(|| folded(z))?
}

/// `log(1)` is 0. `log(exp(z))` is not `z`, whose imaginary part may be beyond pi.
pub(super) fn log(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    let [_, im] = parts(ir, constants[0]).filter(|[re, im]| re.is(1.0) && im.is_zero())?;
    constant(ir, op, [im.with_sign(false), im])
}

fn may_cancel(ir: &Body, a: Op, b: Op) -> bool {
    [a, b].into_iter().all(|op| allows(ir, op, PLAIN_NUMBERS | Flags::REASSOC))
}

/// `a`, if `value` is `inverse(a, b)` and `op` may undo that.
fn cancelled<Inverse: View>(ir: &Body, op: Op, value: Value, b: Value) -> Option<Folded> {
    let (inverse, [a, other]) = defined_by(ir, value, Inverse::DECL)?;
    (other == b && may_cancel(ir, op, inverse)).then(|| folded(a))?
}

/// Adds or subtracts constants, or a zero whose parts have the sign that changes nothing.
fn combine(ir: &Body, op: Op, constants: Constants, subtract: bool) -> Option<Folded> {
    let rhs = parts(ir, constants[1])?;
    if let Some(lhs) = parts(ir, constants[0]) {
        let operation = if subtract { Float::minus } else { Float::plus };
        return constant(ir, op, [0, 1].map(|at| operation(lhs[at], rhs[at])));
    }
    let is_neutral = |part: &Float| part.is_zero() && (part.is_negative() != subtract || allows(ir, op, Flags::NSZ));
    rhs.iter().all(is_neutral).then(|| folded(ir.operands(op)[0]))?
}

/// `z + -0` is `z`, and with fast math `(a - b) + b` is `a`.
pub(super) fn add(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    let [lhs, rhs] = ir.operand_array(op)?;
    combine(ir, op, constants, false)
        .or_else(|| cancelled::<Sub>(ir, op, lhs, rhs))
        .or_else(|| cancelled::<Sub>(ir, op, rhs, lhs))
}

/// `z - 0` is `z`, and with fast math `(a + b) - b` is `a`.
pub(super) fn sub(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    let [lhs, rhs] = ir.operand_array(op)?;
    combine(ir, op, constants, true).or_else(|| cancelled::<Add>(ir, op, lhs, rhs))
}

/// `z * 1` and `z / 1` are `z`, unless a part of `z` may be infinite, NaN or a zero whose sign matters.
pub(super) fn by_one(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    parts(ir, constants[1]).filter(|[re, im]| re.is(1.0) && im.is_zero())?;
    let is_plain = parts(ir, constants[0]).is_some_and(|parts| parts.iter().all(|part| part.is_normal()));
    (is_plain || allows(ir, op, PLAIN_NUMBERS)).then(|| folded(ir.operands(op)[0]))?
}

/// `bitcast(bitcast(x))` is one bitcast, of this dialect or of `arith`.
pub(crate) fn merge_bitcasts(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (operand, result) = (rw.operands(op)[0], rw.result(op));
    let source = source_of(rw, operand, Bitcast::DECL).or_else(|| source_of(rw, operand, arith::Bitcast::DECL))?;
    let (from, to) = (rw.ty(source), rw.ty(result));
    let suits_arith = |ty| rw.is_signless(ty) || rw.float_format(ty).is_some();
    match (part_type(rw, from), part_type(rw, to)) {
        _ if from == to => rw.replace(op, &[source]),
        (None, None) if suits_arith(from) && suits_arith(to) => {
            rw.replace_with(op, arith::Bitcast::new(source).result(to))
        }
        (Some(_), None) | (None, Some(_)) => rw.replace_with(op, Bitcast::new(source).result(to)),
        _ => None,
    }
}
