//! The exact values of affine expressions. `None` is poison.

use secateur_ir::{Affine, AffineKind, AffineOp, Body, recurse};

use crate::interpret::{Machine, Reg};

pub fn read(m: &Machine, reg: Reg) -> Option<i128> {
    m[reg].index().map(i128::from)
}

pub fn narrow(value: Option<i128>) -> Option<i64> {
    value?.try_into().ok()
}

pub fn evaluate(ir: &Body, expr: Affine, variable: &dyn Fn(AffineKind) -> Option<i128>) -> Option<i128> {
    let (op, a, b) = match ir[expr] {
        AffineKind::Const(value) => return Some(value.into()),
        AffineKind::Binary(op, a, b, _) => (op, a, b),
        kind => return variable(kind),
    };
    let (a, b) = recurse(|| evaluate(ir, a, variable).zip(evaluate(ir, b, variable)))?;
    let floor = |a: i128| a.checked_mul(b.signum())?.checked_div_euclid(b.checked_abs()?);
    match op {
        AffineOp::Add => a.checked_add(b),
        AffineOp::Mul => a.checked_mul(b),
        AffineOp::Mod => (b > 0).then(|| a.rem_euclid(b)),
        AffineOp::FloorDiv => floor(a),
        AffineOp::CeilDiv => floor(a.checked_neg()?)?.checked_neg(),
    }
}
