//! `arith` and `math`: what goes beyond the arithmetic of one element.

use secateur_dialects::arith::{self, Bitcast, MaxNumF, MinNumF, Select, TruncF};
use secateur_dialects::math;
use secateur_ir::{AttrKind, Body, Float, Op, OpDecl, Scalar, View};

use super::{parts, semantics};
use crate::interpret::{Compiler, Machine, Step};
use crate::value::Datum;

semantics! {
    Select => select,
}

/// A scalar condition picks a whole value, of any type.
fn select(c: &mut Compiler, op: Op) -> Step {
    let Select { condition, true_value, false_value, .. } = parts(c, op);
    if c.ir.shaped(c.ir.ty(condition)).is_some() {
        return c.by_interfaces(op);
    }
    let [condition, yes, no] = [condition, true_value, false_value].map(|value| c.reg(value));
    c.define(op, move |m| {
        Ok(m[condition].int().map_or(Datum::POISON, |bit| m[if bit.is_zero() { no } else { yes }].clone()))
    })
}

/// The ways in which two right implementations of a float op may differ.
#[derive(Clone, Copy, PartialEq, Default)]
pub(crate) struct Latitude {
    /// The last digits of the result.
    rounding: bool,
    /// Whether a conversion rounds at all. It may fuse with the next, and then its own result means nothing.
    fusing: bool,
    /// The sign of any zero.
    zero_sign: bool,
    /// Which of two zeros is the result.
    zero_order: bool,
    /// It shows the bits of a NaN, which arithmetic does not fix.
    nan_bits: bool,
}

/// The functions of `math` on floats that have one right answer.
const EXACT: &[&OpDecl] = &[
    math::AbsF::DECL,
    math::Ceil::DECL,
    math::ClampF::DECL,
    math::CopySign::DECL,
    math::Floor::DECL,
    math::Fma::DECL,
    math::Round::DECL,
    math::RoundEven::DECL,
    math::Sqrt::DECL,
    math::Trunc::DECL,
];

impl Latitude {
    pub fn of(ir: &Body, op: Op) -> Option<Self> {
        let flags = ir.slots(op).iter().flatten().find_map(|&attr| match ir[attr] {
            AttrKind::Enum(decl, flags) if decl == &arith::FASTMATH => Some(flags),
            _ => None,
        });
        let allows = |names: &[&str]| {
            arith::FASTMATH.cases.iter().any(|(name, bit)| names.contains(name) && flags.unwrap_or(0) & bit != 0)
        };
        let decl = ir.decl(op);
        let is_approximate = (decl.dialect)() == &math::DIALECT && !EXACT.contains(&decl);
        let latitude = Self {
            rounding: is_approximate || allows(&["reassoc", "arcp", "contract", "afn"]),
            fusing: ir.is::<TruncF>(op) && allows(&["contract"]),
            zero_sign: allows(&["nsz"]),
            zero_order: ir.is::<MaxNumF>(op) || ir.is::<MinNumF>(op),
            nan_bits: ir.is::<Bitcast>(op) || ir.is::<math::CopySign>(op),
        };
        (latitude != Self::default()).then_some(latitude)
    }

    pub fn vary_operands(self, m: &mut Machine, operands: &mut [Scalar]) {
        for float in floats(operands) {
            let value = float.to_f64();
            if (self.zero_sign && value == 0.0 || self.nan_bits && value.is_nan()) && m.choose() {
                flip_sign(float);
            }
            if self.nan_bits && value.is_nan() && m.choose() {
                // Another payload, where the format has one.
                let other = Float::from_bits(float.format(), float.bits() ^ (u128::MAX >> (130 - precision(*float))));
                *float = if other.to_f64().is_nan() { other } else { *float };
            }
        }
    }

    pub fn vary_results(self, m: &mut Machine, operands: &[Scalar], results: &mut [Scalar]) {
        let number = |scalars: &[Scalar]| scalars[0].float().map(Float::to_f64);
        if self.fusing && number(operands) != number(results) && m.choose() {
            results[0] = Scalar::Poison;
        }
        let zeros = || operands.iter().all(|operand| operand.float().is_some_and(|float| float.to_f64() == 0.0));
        for float in floats(results) {
            let value = float.to_f64();
            if value == 0.0 && (self.zero_sign || self.zero_order && zeros() && operands[0] != operands[1]) {
                if m.choose() {
                    flip_sign(float);
                }
            } else if self.rounding && value.is_finite() && m.choose() {
                let error = 0.5f64.powi(precision(*float).min(53) as i32 - 2) * if m.choose() { 1.0 } else { -1.0 };
                *float = Float::from_f64(float.format(), value * (1.0 + error));
            }
        }
    }
}

fn floats(scalars: &mut [Scalar]) -> impl Iterator<Item = &mut Float> {
    scalars.iter_mut().filter_map(|scalar| if let Scalar::Float(float) = scalar { Some(float) } else { None })
}

fn precision(float: Float) -> u32 {
    float.format().precision().max(3)
}

/// Of a zero or a NaN, in a format that has both signs of it.
fn flip_sign(float: &mut Float) {
    let other = Float::from_bits(float.format(), float.bits() ^ 1 << (float.format().width() - 1));
    let (old, new) = (float.to_f64(), other.to_f64());
    if old == new || old.is_nan() && new.is_nan() {
        *float = other;
    }
}
