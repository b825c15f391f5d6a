//! The folds and rules of `affine.linearize_index` and `affine.delinearize_index`.

use std::ops::Range;

use secateur_ir::{
    AffineKind, AffineMap, AffineOp, Attr, Body, Def, Folded, Known, List, Op, Rewriter, Type, Value, Values, folded,
};

use super::basis::{self, Bound, bounds, delinearize, linearize};
use super::form::WIDEST;
use super::roles::any_dimension;
use super::{Apply, Delinearize, Linearize};
use crate::shaped::Index;

const ONE: Bound = Some(Index::Static(1));

/// Each digit of `op` with its bound.
fn digits(ir: &Body, op: Op) -> List<(Value, Bound)> {
    basis::digits(ir, op).iter().copied().zip(bounds(ir, op)).collect()
}

fn is_disjoint(ir: &Body, op: Op) -> bool {
    ir.slot(op, 1).is_some()
}

/// An only digit is the index, and the digits of a constant are constants.
pub(super) fn fold_delinearize(ir: &Body, op: Op, constants: &[Option<Attr>]) -> Option<Folded> {
    if ir.results(op).len() == 1 {
        return folded(ir.operands(op)[0]);
    }
    let (mut rest, mut digits) = (ir.as_i64(constants[0]?)?, List::new());
    for bound in bounds(ir, op)[1..].iter().rev() {
        let bound = (*bound)?.extent()?;
        digits.push(rest.rem_euclid(bound));
        rest = rest.div_euclid(bound);
    }
    digits.push(rest);
    Some(digits.into_iter().rev().map(|digit| Known::Const(ir.int_attr(Type::INDEX, digit))).collect())
}

/// An only digit is the index, and the index with constant digits is a constant.
pub(super) fn fold_linearize(ir: &Body, op: Op, constants: &[Option<Attr>]) -> Option<Folded> {
    if let &[digit] = basis::digits(ir, op) {
        return folded(digit);
    }
    let mut index = ir.as_i64(constants[0]?)?;
    for (bound, &digit) in bounds(ir, op).into_iter().zip(constants).skip(1) {
        index = index.checked_mul(bound?.extent()?)?.checked_add(ir.as_i64(digit?)?)?;
    }
    folded(ir.int_attr(Type::INDEX, index))
}

/// A digit whose bound is 1 is 0.
pub(super) fn drop_unit_results(rw: &mut Rewriter, op: Op) -> Option<()> {
    let old = Some(bounds(rw, op)).filter(|bounds| bounds.contains(&ONE))?;
    let kept: List<_> = old.iter().copied().filter(|&bound| bound != ONE).collect();
    let (index, zero) = (rw.operands(op)[0], rw.make_int(0, Type::INDEX));
    let mut new = if kept.is_empty() { List::new() } else { delinearize(rw, index, &kept) }.into_iter();
    let digits: Values = old.iter().filter_map(|&bound| if bound == ONE { Some(zero) } else { new.next() }).collect();
    rw.replace(op, &digits)
}

/// A 0 adds nothing if it leads, or if its bound is 1. If `disjoint`, any digit with that bound is 0.
pub(super) fn drop_zero_digits(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (old, disjoint) = (digits(rw, op), is_disjoint(rw, op));
    let is_zero = |digit| rw.const_i64(digit) == Some(0);
    let significant = old.iter().copied().skip_while(|&(digit, _)| is_zero(digit));
    let kept: List<_> = significant.filter(|&(digit, bound)| bound != ONE || !(disjoint || is_zero(digit))).collect();
    (kept.len() < old.len()).then_some(())?;
    let index = linearize(rw, &kept, disjoint);
    rw.replace(op, &[index])
}

/// How many of the last of `bounds`, and not all, have the product `whole`.
fn tail_with_product(bounds: &[Bound], whole: Bound) -> Option<usize> {
    let (mut tail, mut product) = (bounds[1..].iter().rev(), 1i64);
    if tail.clone().next() == Some(&whole) {
        return Some(1);
    }
    let whole = whole?.extent()?;
    let last = tail.position(|bound| {
        product = bound.and_then(Index::extent).and_then(|bound| product.checked_mul(bound)).unwrap_or(0);
        product == whole || product == 0
    })?;
    (product != 0).then_some(last + 1)
}

/// The last digits of `linearize disjoint [..., x] by (..., n)`, whose bounds multiply to `n`, are those of `x`.
pub(super) fn delinearize_linearized(rw: &mut Rewriter, op: Op) -> Option<()> {
    let inner = rw.definer(rw.operands(op)[0]).filter(|&it| rw.is::<Linearize>(it) && is_disjoint(rw, it))?;
    let (mut given, all, mut tails) = (digits(rw, inner), bounds(rw, op), List::new());
    let mut wanted = &all[..];
    while let [.., (digit, bound)] = given[..]
        && let Some(count) = tail_with_product(wanted, bound)
    {
        tails.push((digit, wanted.split_off(wanted.len() - count..)?));
        given.pop();
    }
    tails.first()?;
    tails.push((linearize(rw, &given, true), wanted));
    let digits: Values = tails.into_iter().rev().flat_map(|(index, bounds)| delinearize(rw, index, bounds)).collect();
    rw.replace(op, &digits)
}

/// The product of some bounds.
struct Product {
    number: i64,
    values: Values,
}

impl Product {
    /// The inner `None` is for bounds of which one is absent, the outer for a product that no `apply` can give.
    fn of(ir: &Body, bounds: impl Iterator<Item = Bound>) -> Option<Option<Self>> {
        let mut product = Self { number: 1, values: Values::new() };
        for bound in bounds {
            match bound {
                Some(Index::Static(number)) => {
                    product.number = product.number.checked_mul(number).filter(|&n| n > 0)?
                }
                Some(Index::Dynamic(value)) => product.values.push(value),
                None => return Some(None),
            }
        }
        (!any_dimension(ir, &product.values)).then_some(Some(product))
    }

    fn create(self, rw: &mut Rewriter) -> Index {
        let (symbols, number) = (self.values.len() as u32, rw.affine(AffineKind::Const(self.number)));
        if symbols == 0 {
            return Index::Static(self.number);
        }
        let factors = (0..symbols).map(|at| rw.affine(AffineKind::Symbol(at)));
        let expr = factors.fold(number, |product, factor| rw.affine_op(AffineOp::Mul, product, factor));
        let map = rw.map_attr(AffineMap { dims: 0, symbols, results: [expr].into() });
        Index::Dynamic(rw.value(Apply::new(&self.values).with("map", map)))
    }
}

/// Digits in a row of one `delinearize_index`, which a `linearize_index` takes with the same bounds.
struct Run {
    source: Op,
    /// Their positions among the results of the one, and the operands of the other.
    results: Range<usize>,
    taken: Range<usize>,
}

impl Run {
    /// The one that starts at the digit number `at` of `op`, if joining it leaves no more ops than there are.
    fn at(ir: &Body, op: Op, taken: &[(Value, Bound)], at: usize) -> Option<Self> {
        let Def::Result(source, first) = ir.origin(taken[at].0) else { return None };
        (ir.is::<Delinearize>(source) && ir.results(source).len() <= WIDEST).then_some(())?;
        let given = digits(ir, source);
        let is_outermost = first == 0 && (at == 0 || (given[0].1.is_none() && is_disjoint(ir, op)));
        (is_outermost || given[first] == taken[at]).then_some(())?;
        let len = 1 + given[first + 1..].iter().zip(&taken[at + 1..]).take_while(|(a, b)| a == b).count();
        let is_only_user = || given.iter().all(|&(digit, _)| ir.users(digit).all(|user| user == op));
        (len > 1 && (len == given.len() || is_only_user())).then_some(Self {
            source,
            results: first..first + len,
            taken: at..at + len,
        })
    }
}

/// Digits that are split and then joined again by the same bounds are one digit, whose bound is their product.
pub(super) fn linearize_delinearized(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (mut taken, disjoint) = (Some(digits(rw, op)).filter(|digits| digits.len() <= WIDEST)?, is_disjoint(rw, op));
    let run = (0..taken.len()).find_map(|at| Run::at(rw, op, &taken, at))?;
    let (mut given, index) = (digits(rw, run.source), rw.operands(run.source)[0]);
    let product = Product::of(rw, taken[run.taken.clone()].iter().map(|&(_, bound)| bound))?;
    let bound = product.map(|product| product.create(rw));
    // Only `disjoint` vouches for a bound that the source does not have.
    let is_known = disjoint || given[run.results.start] == taken[run.taken.start];
    given[run.results.start].1 = bound.filter(|_| is_known);
    taken[run.taken.start].1 = bound;
    given.drain(run.results.start + 1..run.results.end);
    taken.drain(run.taken.start + 1..run.taken.end);

    let new = delinearize(rw, index, &given.iter().map(|&(_, bound)| bound).collect::<List<_>>());
    for (at, (digit, _)) in taken.iter_mut().enumerate() {
        let position = given.iter().position(|&(old, _)| old == *digit);
        if let Some(position) = position.filter(|&position| position != run.results.start || at == run.taken.start) {
            *digit = new[position];
        }
    }
    let index = linearize(rw, &taken, disjoint);
    rw.replace(op, &[index])
}
