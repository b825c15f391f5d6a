//! Sums, differences and products.

use secateur_ir::{Body, Int, Known, Op, Rewriter, Value};

use super::{rebuild, with_all_ones};
use crate::numeric::{Flags, Integers, Numbers, defined_by, int, int_like, operands};

/// How an op combines a value with a constant.
#[derive(Clone, Copy)]
enum Form {
    /// `x + c`
    Plus,
    /// `x - c`
    Minus,
    /// `c - x`
    From,
}

/// The form, the `x` and the `c` of a sum or difference with a constant.
#[inline]
fn term<D: Integers>(ir: &Body, op: Op) -> Option<(Form, Value, Value)> {
    let is_sum = ir.decl(op) == D::ADD;
    let [lhs, rhs] = (is_sum || ir.decl(op) == D::SUB).then(|| operands(ir, op))?;
    if ir.constant(rhs).is_some() {
        return Some((if is_sum { Form::Plus } else { Form::Minus }, lhs, rhs));
    }
    (!is_sum && ir.constant(lhs).is_some()).then_some((Form::From, rhs, lhs))
}

type Arithmetic = fn(&Int, &Int, Flags) -> Option<Int>;

/// The wrapped result, and the promises not to wrap that it keeps.
fn compute(arithmetic: Arithmetic, a: &Int, b: &Int) -> Option<(Int, Flags)> {
    let kept = [Flags::NSW, Flags::NUW].into_iter().filter(|&flag| arithmetic(a, b, flag).is_some());
    Some((arithmetic(a, b, Flags::empty())?, kept.collect()))
}

/// `(x + a) + b = x + (a + b)`, and likewise with a difference for either sum.
pub fn merge_constant_terms<D: Integers>(ir: &mut Rewriter, op: Op) -> Option<()> {
    use Form::{From, Minus, Plus};
    let (outer_form, middle, b) = term::<D>(ir, op)?;
    let inner = ir.definer(middle)?;
    let (inner_form, x, a) = term::<D>(ir, inner)?;
    let (a, b) = (&ir.const_int(a)?, &ir.const_int(b)?);
    // Where both steps go the same way, the constant wraps as unsigned only if one of them does, whatever `x` is.
    let (form, (constant, kept), one_way) = match (inner_form, outer_form) {
        (Plus, Plus) => (Plus, compute(int::add, a, b)?, true),
        // MLIR promises nothing here, and its users' tests expect that.
        (Plus, Minus) => (Plus, (a.sub(b), Flags::empty()), false),
        (Plus, From) => (From, compute(int::sub, b, a)?, true),
        (Minus, Plus) | (From, From) => (Plus, compute(int::sub, b, a)?, false),
        (Minus, Minus) => (Minus, compute(int::add, a, b)?, true),
        (Minus, From) | (From, Plus) => (From, compute(int::add, a, b)?, false),
        (From, Minus) => (From, compute(int::sub, a, b)?, true),
    };
    let flags = D::flags(ir, op) & D::flags(ir, inner) & if one_way { kept | Flags::NUW } else { kept };
    let constant = ir.make_splat(constant, ir.ty(x));
    match form {
        Plus => rebuild::<D>(ir, op, D::ADD, &[x, constant], flags),
        Minus => rebuild::<D>(ir, op, D::SUB, &[x, constant], flags),
        From => rebuild::<D>(ir, op, D::SUB, &[constant, x], flags),
    }
}

/// `(x * a) * b = x * (a * b)`
pub fn merge_constant_factors<D: Integers>(ir: &mut Rewriter, op: Op) -> Option<()> {
    let [middle, b] = operands(ir, op);
    let (inner, [x, a]) = defined_by(ir, middle, D::MUL)?;
    let (product, kept) = compute(int::mul, &ir.const_int(a)?, &ir.const_int(b)?)?;
    let flags = D::flags(ir, op) & D::flags(ir, inner) & kept;
    let product = ir.make_splat(product, ir.ty(x));
    rebuild::<D>(ir, op, D::MUL, &[x, product], flags)
}

/// `op(op(x, a), b) = op(x, op(a, b))`, for an associative op.
pub fn merge_constants<D: Integers>(ir: &mut Rewriter, op: Op) -> Option<()> {
    let ([middle, b], kind) = (operands(ir, op), ir.decl(op));
    let (_, [x, a]) = defined_by(ir, middle, kind)?;
    let [Known::Const(merged)] = D::evaluate(ir, op, &[Some(ir.constant(a)?), Some(ir.constant(b)?)])?[..] else {
        return None;
    };
    let merged = ir.make_constant(merged, ir.ty(x));
    rebuild::<D>(ir, op, kind, &[x, merged], Flags::empty())
}

/// `x + y * -1 = x - y`
pub fn add_mul_negative_one<D: Integers>(ir: &mut Rewriter, op: Op) -> Option<()> {
    let [lhs, rhs] = operands(ir, op);
    let terms = [(lhs, rhs), (rhs, lhs)].into_iter().find_map(|(x, y)| Some([x, with_all_ones(ir, y, D::MUL)?]))?;
    rebuild::<D>(ir, op, D::SUB, &terms, Flags::empty())
}

/// `(x - y) - x = 0 - y`
pub fn sub_sub_lhs<D: Integers>(ir: &mut Rewriter, op: Op) -> Option<()> {
    let [lhs, rhs] = operands(ir, op);
    let (inner, [_, y]) = defined_by(ir, lhs, D::SUB).filter(|&(_, [x, _])| x == rhs)?;
    let flags = D::flags(ir, op) & D::flags(ir, inner);
    let zero = ir.make_constant(int_like(ir, y, 0)?, ir.ty(y));
    rebuild::<D>(ir, op, D::SUB, &[zero, y], flags)
}

/// `-x * -y = x * y`, `-x / -y = x / y`
pub fn cancel_negations<D: Numbers>(ir: &mut Rewriter, op: Op) -> Option<()> {
    let [lhs, rhs] = operands(ir, op);
    let ((_, [x]), (_, [y])) = (defined_by(ir, lhs, D::NEGATE_FLOAT)?, defined_by(ir, rhs, D::NEGATE_FLOAT)?);
    rebuild::<D>(ir, op, ir.decl(op), &[x, y], D::flags(ir, op))
}
