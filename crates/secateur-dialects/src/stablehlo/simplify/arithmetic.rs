//! Folding elementwise ops.
//!
//! Floats are computed only where IEEE 754 fixes every bit: never from or to a NaN, a subnormal, which accelerators
//! flush to zero, or a format below 16 bits, whose overflow differs among devices.

use std::cmp::Ordering;

use secateur_ir::{Attr, Body, Float, Folded, Int, Op, Rounding, Scalar, Sign, Signedness, Type, TypeKind, folded};

use super::forward;
use super::layout::unchanged;
use crate::stablehlo::attrs::{COMPARISON, DIRECTION};

type Constants<'a> = &'a [Option<Attr>];

fn is_portable(float: Float) -> bool {
    float.is_zero() || (float.format().width() >= 16 && (float.is_normal() || float.is_infinite()))
}

fn operand_element(ir: &Body, op: Op, at: usize) -> Type {
    ir.element(ir.ty(ir.operands(op)[at]))
}

/// The number that fills the operand at `at`. What a quantized constant stores is not its value.
#[inline]
fn splat(ir: &Body, op: Op, constants: Constants, at: usize) -> Option<Scalar> {
    match ir.splat(constants[at]?).filter(|_| !ir.is_opaque(operand_element(ir, op, at)))? {
        Scalar::Float(float) => is_portable(float).then_some(float.into()),
        Scalar::Int(int) => Some(int.into()),
        Scalar::Poison => None,
    }
}

/// How the integers of `element` are read. Signless ones have a sign, except for truths.
fn sign(ir: &Body, element: Type) -> Sign {
    match ir[element] {
        TypeKind::Int(1, _) | TypeKind::Int(_, Signedness::Unsigned) => Sign::Unsigned,
        _ => Sign::Signed,
    }
}

/// Folds `op` to a splat of `scalar`.
fn fill(ir: &Body, op: Op, scalar: impl Into<Scalar>) -> Option<Folded> {
    let (scalar, ty) = (scalar.into(), ir.ty(ir.result(op)));
    (!ir.is_opaque(ir.element(ty)) && scalar.float().is_none_or(is_portable)).then_some(())?;
    folded(ir.splat_attr(ty, scalar)?)
}

/// The arithmetic of an op with two operands.
struct Binary {
    ints: fn(&Int, &Int, Sign) -> Option<Int>,
    floats: fn(Float, Float) -> Option<Float>,
    /// Whether a second operand leaves the first as it is.
    neutral_int: fn(&Int) -> bool,
    neutral_float: fn(Float) -> bool,
    /// Whether a second operand is the result, whatever the first.
    absorbing_int: fn(&Int) -> bool,
    /// Whether `op(x, x)` is `x`.
    is_idempotent: bool,
}

const NOTHING: Binary = Binary {
    ints: |_, _, _| None,
    floats: |_, _| None,
    neutral_int: |_| false,
    neutral_float: |_| false,
    absorbing_int: |_| false,
    is_idempotent: false,
};

impl Binary {
    #[inline]
    fn fold(&self, ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
        let [lhs, rhs] = ir.operand_array(op)?;
        if self.is_idempotent && lhs == rhs {
            return unchanged(ir, op);
        }
        match (splat(ir, op, constants, 1)?, splat(ir, op, constants, 0)) {
            (Scalar::Int(b), Some(Scalar::Int(a))) => {
                fill(ir, op, (self.ints)(&a, &b, sign(ir, operand_element(ir, op, 0)))?)
            }
            (Scalar::Float(b), Some(Scalar::Float(a))) => fill(ir, op, (self.floats)(a, b)?),
            (Scalar::Int(b), _) if (self.absorbing_int)(&b) => forward(ir, op, rhs),
            (Scalar::Int(b), _) if (self.neutral_int)(&b) => unchanged(ir, op),
            (Scalar::Float(b), _) if (self.neutral_float)(b) => unchanged(ir, op),
            _ => None,
        }
    }
}

macro_rules! binary_folds {
    ($($(#[$doc:meta])* $name:ident { $($key:ident: $value:expr,)* })*) => {$(
        $(#[$doc])*
        pub fn $name(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
            Binary { $($key: $value,)* ..NOTHING }.fold(ir, op, constants)
        }
    )*};
}

binary_folds! {
    /// `x + 0` is `x`, but among floats only `x + -0.0` is.
    add {
        ints: |a, b, _| Some(if a.width() == 1 { a.or(b) } else { a.add(b) }),
        floats: |a, b| Some(a.plus(b)),
        neutral_int: Int::is_zero,
        neutral_float: |b| b.is_zero() && b.is_negative(),
    }
    /// `x - 0` is `x`.
    subtract {
        ints: |a, b, _| Some(a.sub(b)),
        floats: |a, b| Some(a.minus(b)),
        neutral_int: Int::is_zero,
        neutral_float: |b| b.is_zero() && !b.is_negative(),
    }
    /// `x * 1` is `x`, and among integers `x * 0` is 0.
    multiply {
        ints: |a, b, _| Some(a.mul(b)),
        floats: |a, b| Some(a.times(b)),
        neutral_int: Int::is_one,
        neutral_float: |b| b.is(1.0),
        absorbing_int: Int::is_zero,
    }
    /// `x / 1` is `x`.
    divide {
        ints: |a, b, sign| Some(a.div_rem(b, sign)?.0),
        floats: |a, b| Some(a.over(b)),
        neutral_int: Int::is_one,
        neutral_float: |b| b.is(1.0),
    }
    /// `maximum(x, -inf)` is `x`.
    maximum {
        ints: |a, b, sign| Some(if a.compare(b, sign).is_ge() { a } else { b }.clone()),
        floats: |a, b| Some(if a.compare(b).filter(|order| order.is_ne())?.is_gt() { a } else { b }),
        neutral_float: |b| b.is_infinite() && b.is_negative(),
        is_idempotent: true,
    }
    /// `minimum(x, inf)` is `x`.
    minimum {
        ints: |a, b, sign| Some(if a.compare(b, sign).is_le() { a } else { b }.clone()),
        floats: |a, b| Some(if a.compare(b).filter(|order| order.is_ne())?.is_lt() { a } else { b }),
        neutral_float: |b| b.is_infinite() && !b.is_negative(),
        is_idempotent: true,
    }
    /// `x & -1` is `x`, and `x & 0` is 0.
    and {
        ints: |a, b, _| Some(a.and(b)),
        neutral_int: Int::is_all_ones,
        absorbing_int: Int::is_zero,
        is_idempotent: true,
    }
    /// `x | 0` is `x`, and `x | -1` is -1.
    or {
        ints: |a, b, _| Some(a.or(b)),
        neutral_int: Int::is_zero,
        absorbing_int: Int::is_all_ones,
        is_idempotent: true,
    }
    /// `x ^ 0` is `x`.
    xor {
        ints: |a, b, _| Some(a.xor(b)),
        neutral_int: Int::is_zero,
    }
}

/// `op(op(x))` is `x`, for an op that undoes itself.
fn undone(ir: &Body, op: Op) -> Option<Folded> {
    let inner = ir.definer(ir.operands(op)[0]).filter(|&inner| ir.decl(inner) == ir.decl(op))?;
    forward(ir, op, ir.operands(inner)[0]).filter(|_| !ir.is_opaque(operand_element(ir, op, 0)))
}

pub fn not(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    undone(ir, op).or_else(|| fill(ir, op, splat(ir, op, constants, 0)?.int()?.not()))
}

pub fn negate(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    match splat(ir, op, constants, 0) {
        Some(Scalar::Int(int)) => fill(ir, op, int.neg()),
        Some(Scalar::Float(float)) => fill(ir, op, float.with_sign(!float.is_negative())),
        _ => undone(ir, op),
    }
}

/// A number that the new type holds exactly stays the same, and any but zero is true. The rest is not specified.
pub fn convert(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    unchanged(ir, op).or_else(|| {
        let (scalar, from) = (splat(ir, op, constants, 0)?, sign(ir, operand_element(ir, op, 0)));
        let element = ir.element(ir.ty(ir.result(op)));
        match (scalar, ir.float_format(element)) {
            (Scalar::Int(int), None) if element == Type::I1 => fill(ir, op, Int::new(1, (!int.is_zero()).into())),
            (Scalar::Int(int), None) => {
                let (new, to) = (int.resize(ir.int_width(element)?, from), sign(ir, element));
                let wide = int.width().max(new.width()) + 1;
                (new.resize(wide, to) == int.resize(wide, from)).then(|| fill(ir, op, new))?
            }
            (Scalar::Int(int), Some(format)) => {
                let new = Float::from_int(format, &int, from);
                (new.to_int(int.width(), from) == Some(int)).then(|| fill(ir, op, new))?
            }
            (Scalar::Float(float), Some(format)) => {
                let new = float.convert(format, Rounding::NearestEven);
                (new.convert(float.format(), Rounding::NearestEven) == float).then(|| fill(ir, op, new))?
            }
            _ => None,
        }
    })
}

pub fn compare(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    let (b, a) = (splat(ir, op, constants, 1)?, splat(ir, op, constants, 0)?);
    let kind = COMPARISON.keywords(ir.enum_value(ir.slot(op, 1))).next()?;
    let order: Ordering = match (a, b, kind, sign(ir, operand_element(ir, op, 0))) {
        (Scalar::Float(a), Scalar::Float(b), "NOTYPE" | "FLOAT", _) => a.compare(b)?,
        (Scalar::Int(a), Scalar::Int(b), "NOTYPE" | "SIGNED", Sign::Signed) => a.cmp_signed(&b),
        (Scalar::Int(a), Scalar::Int(b), "NOTYPE" | "UNSIGNED", Sign::Unsigned) => a.cmp_unsigned(&b),
        _ => return None,
    };
    let holds = match DIRECTION.keywords(ir.enum_value(ir.slot(op, 0))).next()? {
        "EQ" => order.is_eq(),
        "NE" => order.is_ne(),
        "GE" => order.is_ge(),
        "GT" => order.is_gt(),
        "LE" => order.is_le(),
        _ => order.is_lt(),
    };
    fill(ir, op, Int::new(1, holds.into()))
}

/// A choice that is the same everywhere, or between equals, is no choice.
pub fn select(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    let [_, on_true, on_false] = ir.operand_array(op)?;
    let is_false = on_true == on_false || splat(ir, op, constants, 0)?.int()?.is_zero();
    forward(ir, op, if is_false { on_false } else { on_true })
}
