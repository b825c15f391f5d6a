//! Bringing the maps of any op to their canonical form.
//!
//! In that form no operand is a constant, the result of `affine.apply`, unused or given twice; an operand is a symbol
//! if it can be; and each result is [simplified](super::simplify).

use secateur_ir::{
    Affine, AffineKind, AffineOp, Attr, Body, Folded, List, NewOp, Op, Rewriter, Traits, Type, View, folded,
};

use super::form::{Form, WIDEST};
use super::maps::{self, Applied};
use super::roles::{Role, any_dimension};
use super::simplify::simplify;
use super::{Apply, Delinearize, Min, basis};

/// `apply` of a lone variable is its operand, and of constants a constant.
pub(super) fn fold_apply(ir: &Body, op: Op, constants: &[Option<Attr>]) -> Option<Folded> {
    let applied = Applied::of(ir, op, 0);
    let expr = applied.map.results[0];
    match applied.operand(ir[expr]) {
        Some(value) => folded(value),
        None => folded(ir.int_attr(Type::INDEX, applied.evaluate(ir, expr, &|at| ir.as_i64(constants[at]?))?)),
    }
}

/// `f(apply g(x))` is `(f ∘ g)(x)`, in canonical form.
pub(super) fn simplify_maps(rw: &mut Rewriter, op: Op) -> Option<()> {
    let slots: List<_> = maps::each(rw, op).filter(|&it| !is_plainly_canonical(rw, it)).map(|it| it.slot).collect();
    let mut simplify = |slot| canonical(rw, Form::of(rw, Applied::of(rw, op, slot))?)?.store(rw, op, slot);
    slots.into_iter().fold(None, |changed, slot| simplify(slot).or(changed))
}

/// An `apply` may not take a dimension as a symbol, which it comes to do when an operand is replaced. Where a
/// dimension in that place would not be affine, it becomes a `min` of its one result, which takes anything.
pub(super) fn keep_dimensions_from_symbols(rw: &mut Rewriter, op: Op) -> Option<()> {
    let is_valid = |ir: &Body| !any_dimension(ir, Applied::of(ir, op, 0).symbols());
    (!is_valid(rw)).then_some(())?;
    if simplify_maps(rw, op).is_some() && is_valid(rw) {
        return Some(());
    }
    let min = NewOp { decl: Min::DECL, ..rw.describe(op) };
    rw.replace_with(op, min)
}

/// A test that most canonical maps pass, and that interns nothing.
fn is_plainly_canonical(ir: &Body, applied: Applied) -> bool {
    let is_absorbed = |op| ir.has(op, Traits::CONSTANT) || ir.is::<Apply>(op) || ir.is::<Delinearize>(op);
    let stays = |(at, (value, as_symbol))| {
        !ir.definer(value).is_some_and(is_absorbed)
            && Role::of(ir, value) != if as_symbol { Role::Dimension } else { Role::Symbol }
            && !applied.operands[..at].contains(&value)
    };
    let used = || applied.map.results.iter().try_fold(0, |used, &expr| Some(used | linear_terms(ir, applied, expr)?));
    applied.operands.len() <= WIDEST
        && used().is_some_and(|used: u64| used.count_ones() as usize == applied.operands.len())
        && applied.variables().enumerate().all(stays)
}

/// The positions of the operands in `expr`, if it is a sum of multiples of them in rising order, and then a constant.
fn linear_terms(ir: &Body, applied: Applied, expr: Affine) -> Option<u64> {
    let term = |expr| match ir[expr] {
        AffineKind::Binary(AffineOp::Mul, x, factor, _) => ir.affine_const(factor).and(applied.position(ir[x])),
        kind => applied.position(kind),
    };
    let mut rest = match ir[expr] {
        AffineKind::Const(_) => return Some(0),
        AffineKind::Binary(AffineOp::Add, rest, last, _) if ir.affine_const(last).is_some() => Some(rest),
        _ => Some(expr),
    };
    let mut used = 0u64;
    while let Some(sum) = rest {
        let pair = ir.affine_operands(AffineOp::Add, sum);
        let at = term(pair.map_or(sum, |(_, last)| last)).filter(|&at| at < used.trailing_zeros() as usize)?;
        (used, rest) = (used | 1 << at, pair.map(|(rest, _)| rest));
    }
    Some(used)
}

/// `form` with the `apply` ops that it takes composed into it, if that is affine and small, and simplified.
pub(super) fn canonical(ir: &Body, form: Form) -> Option<Form> {
    let form = composed(ir, &form).and_then(|composed| settled(ir, &composed)).or_else(|| settled(ir, &form))?;
    let recombined = form.variables().find_map(|(variable, _)| recombined(ir, &form, variable));
    recombined.or(Some(form))
}

fn settled(ir: &Body, form: &Form) -> Option<Form> {
    let mut form = form.tidy(ir).filter(|form| form.is_small(ir))?;
    let simpler: List<_> = form.results.iter().map(|&expr| simplify(ir, &form, expr).unwrap_or(expr)).collect();
    form.results = simpler;
    form.tidy(ir).filter(|form| form.is_small(ir))
}

/// `None` if no operand comes from an `apply`.
fn composed(ir: &Body, form: &Form) -> Option<Form> {
    let inner = |value| ir.definer(value).filter(|&op| ir.is::<Apply>(op)).map(|op| Applied::of(ir, op, 0));
    form.variables().find_map(|(_, value)| inner(value))?;
    let mut composed = form.clone();
    let new = form.variables().map(|(variable, value)| match inner(value) {
        Some(inner) => Some(composed.adopt(ir, inner)?[0]),
        None => Some(ir.affine(variable)),
    });
    let new: List<_> = new.collect::<Option<_>>()?;
    composed.substitute(ir, form.dims.len(), &new).map(|()| composed)
}

/// If `variable` is the last digit of a `delinearize_index`, it is the index less the worth of the other digits.
/// Gives that form if all the digits then cancel.
fn recombined(ir: &Body, form: &Form, variable: AffineKind) -> Option<Form> {
    let last = form.operand(variable)?;
    let op = ir.definer(last).filter(|&op| ir.is::<Delinearize>(op) && ir.results(op).len() <= WIDEST)?;
    let (_, others) = ir.results(op).split_last().filter(|&(&digit, _)| digit == last)?;
    let (mut recombined, as_symbol) = (form.clone(), matches!(variable, AffineKind::Symbol(_)));
    let (mut rest, mut worth) = (recombined.variable(ir, ir.operands(op)[0], as_symbol), -1i64);
    for (&digit, bound) in others.iter().zip(&basis::bounds(ir, op)[1..]).rev() {
        worth = worth.checked_mul((*bound)?.extent()?)?;
        let term = ir.affine_op_const(AffineOp::Mul, recombined.variable(ir, digit, as_symbol), worth);
        rest = ir.affine_op(AffineOp::Add, rest, term);
    }
    let new: List<_> = form.variables().map(|(it, _)| if it == variable { rest } else { ir.affine(it) }).collect();
    recombined.substitute(ir, form.dims.len(), &new)?;
    settled(ir, &recombined).filter(|form| form.variables().all(|(_, value)| ir.definer(value) != Some(op)))
}
