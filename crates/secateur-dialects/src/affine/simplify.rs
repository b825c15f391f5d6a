//! Simplifying an expression by flattening it.
//!
//! The canonical form is a sum: multiples of the dimensions and then the symbols, in rising order; multiples of
//! quotients, remainders and products, whose operands are canonical too; and a constant.

use secateur_ir::AffineKind::{Binary, Const, Dim, Symbol};
use secateur_ir::AffineOp::{Add, CeilDiv, FloorDiv, Mod, Mul};
use secateur_ir::{Affine, AffineOp, Body, Context, List, gcd};

use super::form::Form;
use super::ranges::{self, Operands, Range};

/// The canonical form of a result of `form`. `None` if a coefficient overflows.
pub(super) fn simplify(ir: &Body, form: &Form, expr: Affine) -> Option<Affine> {
    Simplifier { ir, operands: &|variable| form.operand(variable) }.expr(expr)
}

/// Multiples of distinct expressions that are neither sums nor multiples, and a constant.
#[derive(Clone, Default)]
pub(super) struct Sum {
    pub terms: List<(Affine, i64)>,
    pub constant: i64,
}

impl Sum {
    pub fn of(cx: &Context, expr: Affine) -> Option<Self> {
        let mut sum = Self::default();
        sum.add(cx, expr, 1).map(|()| sum)
    }

    /// Adds `expr * factor`.
    fn add(&mut self, cx: &Context, expr: Affine, factor: i64) -> Option<()> {
        match (cx[expr], cx.affine_with_const(Mul, expr)) {
            (Const(value), _) => self.constant = self.constant.checked_add(value.checked_mul(factor)?)?,
            (Binary(Add, a, b, _), _) => self.add(cx, a, factor).and_then(|()| self.add(cx, b, factor))?,
            (_, Some((x, inner))) => self.add(cx, x, inner.checked_mul(factor)?)?,
            _ => match self.terms.iter_mut().find(|(term, _)| *term == expr) {
                Some((_, coefficient)) => *coefficient = coefficient.checked_add(factor)?,
                None => self.terms.push((expr, factor)),
            },
        }
        self.terms.retain(|&mut (_, coefficient)| coefficient != 0);
        Some(())
    }

    fn to_expr(&self, cx: &Context) -> Affine {
        let mut terms = self.terms.clone();
        terms.sort_by_key(|&(term, _)| match cx[term] {
            Dim(number) => (0, number),
            Symbol(number) => (1, number),
            _ => (2, 0),
        });
        let multiples = terms.into_iter().map(|(term, coefficient)| cx.affine_op_const(Mul, term, coefficient));
        match multiples.reduce(|sum, multiple| cx.affine_op(Add, sum, multiple)) {
            Some(sum) => cx.affine_op_const(Add, sum, self.constant),
            None => cx.affine(Const(self.constant)),
        }
    }
}

struct Simplifier<'a> {
    ir: &'a Body,
    operands: Operands<'a>,
}

impl Simplifier<'_> {
    fn expr(&self, expr: Affine) -> Option<Affine> {
        let (ir, Binary(..)) = (self.ir, self.ir[expr]) else { return Some(expr) };
        let old = Sum::of(ir, expr)?;
        let mut sum = Sum { terms: List::new(), constant: old.constant };
        for (term, coefficient) in old.terms {
            sum.add(ir, self.term(term)?, coefficient)?;
        }
        let expanded = (0..sum.terms.len()).filter_map(|at| self.expand_remainder(&sum, at));
        std::iter::once(sum.to_expr(ir)).chain(expanded).min_by_key(|&expr| ir.affine_size(expr))
    }

    /// `x mod c` is `x - (x floordiv c) * c`, of which other terms may cancel a part.
    fn expand_remainder(&self, sum: &Sum, at: usize) -> Option<Affine> {
        let (ir, (term, coefficient)) = (self.ir, sum.terms[at]);
        let (x, modulus) = ir.affine_with_const(Mod, term).filter(|&(_, modulus)| modulus > 0)?;
        let mut sum = sum.clone();
        sum.terms.remove(at);
        sum.add(ir, x, coefficient)?;
        sum.add(ir, self.quotient(FloorDiv, x, modulus)?, coefficient.checked_mul(-modulus)?)?;
        Some(sum.to_expr(ir))
    }

    fn term(&self, term: Affine) -> Option<Affine> {
        let Binary(op, a, b, _) = self.ir[term] else { return Some(term) };
        let (a, b) = (self.expr(a)?, self.expr(b)?);
        match (op, self.ir.affine_const(b)) {
            (FloorDiv | CeilDiv, Some(divisor @ 1..)) => self.quotient(op, a, divisor),
            (Mod, Some(modulus @ 1..)) => self.remainder(a, modulus),
            (FloorDiv | CeilDiv | Mod, None) => self.by_symbol(op, a, b).or(Some(self.ir.affine_op(op, a, b))),
            _ => Some(self.ir.affine_op(op, a, b)),
        }
    }

    fn range(&self, expr: Affine) -> Range {
        Range::of(self.ir, self.operands, expr)
    }

    /// The greatest divisor of `number` that is known to divide a term.
    fn common_divisor(&self, (term, coefficient): (Affine, i64), number: i64) -> i64 {
        let outer = gcd(number, coefficient);
        outer * gcd(number / outer, ranges::divisor(self.ir, self.operands, term))
    }

    /// The part of `sum` that is known to be a multiple of `number`, and the rest.
    fn split(&self, sum: &Sum, number: i64) -> [Affine; 2] {
        let (multiples, rest) =
            sum.terms.iter().copied().partition(|&term| self.common_divisor(term, number) == number);
        let whole = if sum.constant % number == 0 { sum.constant } else { 0 };
        [(multiples, whole), (rest, sum.constant - whole)]
            .map(|(terms, constant)| Sum { terms, constant }.to_expr(self.ir))
    }

    fn quotient(&self, op: AffineOp, x: Affine, divisor: i64) -> Option<Affine> {
        let ir = self.ir;
        if let Some(quotient) = self.range(x).quotient(op, divisor) {
            return Some(ir.affine(Const(quotient)));
        }
        let mut sum = Sum::of(ir, x)?;
        // `(m + r) floordiv c` is `m floordiv c` if some `d` divides `m` and `c`, and `0 <= r < d`.
        let without_rest = sum.terms.iter().filter(|_| op == FloorDiv).find_map(|&term| {
            let unit = self.common_divisor(term, divisor);
            let [multiples, rest] = self.split(&sum, unit);
            (multiples != x && self.range(rest).quotient(FloorDiv, unit) == Some(0)).then_some(multiples)
        });
        if let Some(multiples) = without_rest {
            sum = Sum::of(ir, multiples)?;
        }
        let common = sum.terms.iter().map(|&(_, coefficient)| coefficient).fold(gcd(divisor, sum.constant), gcd);
        sum.terms.iter_mut().for_each(|(_, coefficient)| *coefficient /= common);
        sum.constant /= common;
        Some(ir.affine_op_const(op, sum.to_expr(ir), divisor / common))
    }

    fn remainder(&self, x: Affine, modulus: i64) -> Option<Affine> {
        let [_, rest] = self.split(&Sum::of(self.ir, x)?, modulus);
        let is_below = self.range(rest).quotient(FloorDiv, modulus) == Some(0);
        Some(if is_below { rest } else { self.ir.affine_op_const(Mod, rest, modulus) })
    }

    /// `x op s`, where `x` is a multiple of `s`: of the form `y * s`, or for a remainder also `y - y mod s`.
    fn by_symbol(&self, op: AffineOp, x: Affine, symbol: Affine) -> Option<Affine> {
        let (ir, old) = (self.ir, Sum::of(self.ir, x)?);
        let (mut quotient, mut rest) = (Sum::default(), Sum { terms: List::new(), constant: old.constant });
        for (term, coefficient) in old.terms {
            match ir[term] {
                _ if term == symbol => quotient.add(ir, ir.affine(Const(1)), coefficient),
                Binary(Mul, y, by, _) | Binary(Mul, by, y, _) if by == symbol => quotient.add(ir, y, coefficient),
                Binary(Mod, y, by, _) if by == symbol && op == Mod => rest.add(ir, y, coefficient),
                _ => rest.add(ir, term, coefficient),
            }?;
        }
        (rest.terms.is_empty() && rest.constant == 0).then(|| if op == Mod { rest } else { quotient }.to_expr(ir))
    }
}
