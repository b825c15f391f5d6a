//! What the bounds and steps of loops tell of affine expressions.

use secateur_ir::{Affine, AffineKind, AffineOp, Body, Def, Op, Value, gcd};

use super::For;
use super::control::step;
use super::maps::Applied;

/// Gives the operand that a dimension or a symbol stands for.
pub(super) type Operands<'a> = &'a dyn Fn(AffineKind) -> Option<Value>;

/// The least and the greatest value that something can have, as far as they are known.
#[derive(Clone, Copy, Default)]
pub(super) struct Range {
    pub least: Option<i64>,
    pub greatest: Option<i64>,
}

/// The loop that `value` is the induction variable of.
fn counted_by(ir: &Body, value: Value) -> Option<Op> {
    let Def::Arg(block, 0) = ir.origin(value) else { return None };
    ir.region_op(ir.region_of(block)).filter(|&op| ir.is::<For>(op))
}

/// The greatest number that is known to divide `expr`.
pub(super) fn divisor(ir: &Body, operands: Operands, expr: Affine) -> i64 {
    let Some(op) = operands(ir[expr]).and_then(|value| counted_by(ir, value)) else { return ir.known_divisor(expr) };
    Applied::of(ir, op, 0).map.results.iter().map(|&start| ir.known_divisor(start)).fold(step(ir, op), gcd)
}

impl Range {
    /// Of an expression that is [small](super::form::is_small).
    pub fn of(ir: &Body, operands: Operands, expr: Affine) -> Self {
        let (op, a, b) = match ir[expr] {
            AffineKind::Const(value) => return Self { least: Some(value), greatest: Some(value) },
            AffineKind::Binary(op, a, b, _) => (op, Self::of(ir, operands, a), Self::of(ir, operands, b)),
            variable => return operands(variable).and_then(|value| Self::of_counter(ir, value)).unwrap_or_default(),
        };
        let apply = |a: Option<i64>, b: Option<i64>| op.apply(a?, b?);
        let ends = Self { least: apply(a.least, b.least), greatest: apply(a.greatest, b.greatest) };
        match (op, b.only()) {
            (AffineOp::Add, _) => ends,
            (AffineOp::Mod, Some(modulus @ 1..)) if a.quotient(AffineOp::FloorDiv, modulus).is_none() => {
                Self { least: Some(0), greatest: Some(modulus - 1) }
            }
            (_, Some(1..)) => ends,
            (AffineOp::Mul, Some(_)) => Self { least: ends.greatest, greatest: ends.least },
            _ => Self::default(),
        }
    }

    /// `None` also if the loop never runs.
    fn of_counter(ir: &Body, value: Value) -> Option<Self> {
        let op = counted_by(ir, value)?;
        let results = |slot| &Applied::of(ir, op, slot).map.results;
        let constants = |slot| results(slot).iter().filter_map(|&bound| ir.affine_const(bound));
        let (least, last) = (constants(0).max(), constants(1).min().and_then(|end| end.checked_sub(1)));
        let greatest = match least.zip(last) {
            Some((first, last)) if first > last => return None,
            Some((first, last)) if results(0).len() == 1 => Some(last - last.checked_sub(first)? % step(ir, op)),
            _ => last,
        };
        Some(Self { least, greatest })
    }

    /// Its value, if it has only one.
    pub fn only(self) -> Option<i64> {
        self.least.filter(|_| self.least == self.greatest)
    }

    /// The quotient that all its values have, if they have the same.
    pub fn quotient(self, op: AffineOp, divisor: i64) -> Option<i64> {
        let quotient = op.apply(self.least?, divisor)?;
        (op.apply(self.greatest?, divisor)? == quotient).then_some(quotient)
    }

    /// Whether none of its values is above one of `other`.
    pub fn is_at_most(self, other: Self) -> bool {
        self.greatest.zip(other.least).is_some_and(|(a, b)| a <= b)
    }
}
