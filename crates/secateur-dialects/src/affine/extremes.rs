//! The least or the greatest result of a map: `affine.min`, `affine.max`, and the bounds of loops.

use secateur_ir::{AffineKind, Attr, Body, Folded, List, NewOp, Op, Rewriter, Type, View, folded};

use super::compose::canonical;
use super::form::{Form, is_small};
use super::maps::Applied;
use super::ranges::Range;
use super::roles::any_dimension;
use super::simplify::Sum;
use super::{Apply, Min};

/// The extreme of constants is a constant.
pub(super) fn fold(ir: &Body, op: Op, constants: &[Option<Attr>]) -> Option<Folded> {
    let applied = Applied::of(ir, op, 0);
    let values = applied.map.results.iter().map(|&expr| applied.evaluate(ir, expr, &|at| ir.as_i64(constants[at]?)));
    let values = values.collect::<Option<List<_>>>()?.into_iter();
    folded(ir.int_attr(Type::INDEX, if ir.is::<Min>(op) { values.min() } else { values.max() }?))
}

/// `min(a, min(b, c))` is `min(a, b, c)`.
pub(super) fn merge_nested_extremes(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (ir, applied): (&Body, _) = (rw, Applied::of(rw, op, 0));
    let inner = |expr| ir.definer(applied.operand(ir[expr])?).filter(|&inner| ir.decl(inner) == ir.decl(op));
    applied.map.results.iter().find_map(|&expr| inner(expr))?;
    let mut form = Form::of(ir, applied)?;
    form.results.retain(|&mut expr| inner(expr).is_none());
    for inner in applied.map.results.iter().filter_map(|&expr| inner(expr)) {
        let results = form.adopt(ir, Applied::of(ir, inner, 0))?;
        form.results.extend(results);
    }
    canonical(ir, form)?.store(rw, op, 0)
}

/// `min(a, b)` is `a` if `a <= b` throughout the loops around it.
pub(super) fn drop_dominated_results(rw: &mut Rewriter, op: Op) -> Option<()> {
    let is_min = rw.is::<Min>(op);
    drop_dominated(rw, op, 0, is_min)
}

/// The same for the bounds of a loop.
pub(super) fn drop_dominated_bounds(rw: &mut Rewriter, op: Op) -> Option<()> {
    drop_dominated(rw, op, 0, false).or(drop_dominated(rw, op, 1, true))
}

/// Also, a result that has only one value becomes that.
fn drop_dominated(ir: &mut Body, op: Op, slot: usize, is_min: bool) -> Option<()> {
    let applied = Applied::of(ir, op, slot);
    let old = &applied.map.results[..];
    ((old.len() > 1 || !applied.operands.is_empty()) && is_small(ir, applied.map)).then_some(())?;
    let mut results: List<_> = old.iter().map(|&expr| (expr, Range::of(ir, &|it| applied.operand(it), expr))).collect();
    for at in (0..results.len()).rev() {
        let (expr, range) = results[at];
        let wins = |other: Range| if is_min { other.is_at_most(range) } else { range.is_at_most(other) };
        if results.iter().enumerate().any(|(rival, &(same, other))| rival != at && (same == expr || wins(other))) {
            results.remove(at);
        } else if let Some(value) = range.only() {
            results[at].0 = ir.affine(AffineKind::Const(value));
        }
    }
    let results: List<_> = results.into_iter().map(|(expr, _)| expr).collect();
    (*results != *old).then_some(())?;
    Form { results, ..Form::of(ir, applied)? }.tidy(ir)?.store(ir, op, slot)
}

/// `min(a)` is `apply(a)`.
pub(super) fn apply_only_result(rw: &mut Rewriter, op: Op) -> Option<()> {
    let applied = Applied::of(rw, op, 0);
    (applied.map.results.len() == 1 && !any_dimension(rw, applied.symbols())).then_some(())?;
    let apply = NewOp { decl: Apply::DECL, ..rw.describe(op) };
    rw.replace_with(op, apply)
}

/// Linear results stand in the order of their coefficients, so that equal ops look alike.
pub(super) fn sort_results(rw: &mut Rewriter, op: Op) -> Option<()> {
    let applied = Applied::of(rw, op, 0);
    let mut form = Form::of(rw, applied)?;
    let with_coefficients = |&expr| {
        let (sum, mut row) = (Sum::of(rw, expr)?, List::from_elem(0, applied.operands.len()));
        for (term, coefficient) in sum.terms {
            row[applied.position(rw[term])?] = coefficient;
        }
        Some(((row, sum.constant), expr))
    };
    let mut rows: List<_> = form.results.iter().map(with_coefficients).collect::<Option<_>>()?;
    rows.sort_by(|a, b| a.0.cmp(&b.0));
    form.results = rows.into_iter().map(|(_, expr)| expr).collect();
    form.store(rw, op, 0)
}
