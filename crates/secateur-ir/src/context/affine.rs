//! Affine expressions, maps and sets. Expressions are simplified as they are built, to the forms that MLIR prints.

use super::{Attr, AttrKind, Context};
use crate::handle::handles;
use crate::{Handle, recurse};

handles! {
    /// An interned affine expression.
    Affine,
}

/// What an [`Affine`] expression is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineKind {
    /// `d0`.
    Dim(u32),
    /// `s0`.
    Symbol(u32),
    /// `7`.
    Const(i64),
    /// An operator, its operands, and facts about the result. Build it with [`Context::affine_op`].
    Binary(AffineOp, Affine, Affine, Facts),
}

/// What is known of an expression, stored with it so that no question walks the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Facts {
    has_dims: bool,
    size: u32,
    /// The largest number known to divide it.
    divisor: i64,
}

/// An operator of affine expressions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineOp {
    /// `+`.
    Add,
    /// `*`.
    Mul,
    /// `mod`, whose result is never negative.
    Mod,
    /// `floordiv`.
    FloorDiv,
    /// `ceildiv`.
    CeilDiv,
}

impl AffineOp {
    /// The result on two numbers, unless it overflows or is undefined.
    pub fn apply(self, a: i64, b: i64) -> Option<i64> {
        let inexact = || a % b != 0;
        match self {
            Self::Add => a.checked_add(b),
            Self::Mul => a.checked_mul(b),
            Self::Mod => (b >= 1).then(|| a.rem_euclid(b)),
            Self::FloorDiv => Some(a.checked_div(b)? - i64::from(inexact() && (a < 0) != (b < 0))),
            Self::CeilDiv => Some(a.checked_div(b)? + i64::from(inexact() && (a < 0) == (b < 0))),
        }
    }
}

/// The greatest common divisor. It is 1 where no `i64` can hold it.
pub fn gcd(a: i64, b: i64) -> i64 {
    let (mut a, mut b) = (a.unsigned_abs(), b.unsigned_abs());
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a.try_into().unwrap_or(1)
}

/// A function from dimensions and symbols to a list of affine expressions.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AffineMap {
    /// The number of dimensions.
    pub dims: u32,
    /// The number of symbols.
    pub symbols: u32,
    /// The expressions.
    pub results: Box<[Affine]>,
}

/// The points at which some affine expressions are zero and others are not negative.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct IntegerSet {
    /// The expressions.
    pub map: AffineMap,
    /// For each, whether it must be zero.
    pub equalities: Box<[bool]>,
}

use AffineKind::{Binary, Const};
use AffineOp::{Add, CeilDiv, FloorDiv, Mod, Mul};

impl Context {
    /// The handle of a dimension, symbol or constant.
    pub fn affine(&self, kind: AffineKind) -> Affine {
        Affine::at(self.affines.intern::<AffineKind, _>(kind))
    }

    /// `map` as an attribute.
    pub fn map_attr(&self, map: AffineMap) -> Attr {
        self.intern_attr(AttrKind::Map(map))
    }

    /// Whether `map` returns its dimensions in order.
    pub fn is_identity_map(&self, map: &AffineMap) -> bool {
        map.results.iter().map(|&result| self[result]).eq((0..map.dims).map(AffineKind::Dim))
    }

    /// The value of `expr`, if it is a constant.
    pub fn affine_const(&self, expr: Affine) -> Option<i64> {
        if let Const(value) = self[expr] { Some(value) } else { None }
    }

    /// Whether `expr` mentions no dimension.
    pub fn is_symbolic(&self, expr: Affine) -> bool {
        !self.facts(expr).has_dims
    }

    /// The largest number known to divide `expr`.
    pub fn known_divisor(&self, expr: Affine) -> i64 {
        self.facts(expr).divisor
    }

    /// The number of operators and leaves that `expr` has when it is written out.
    pub fn affine_size(&self, expr: Affine) -> u32 {
        self.facts(expr).size
    }

    /// `a op b`, simplified.
    pub fn affine_op(&self, op: AffineOp, a: Affine, b: Affine) -> Affine {
        let simpler = recurse(|| match (self.affine_const(a), self.affine_const(b), op) {
            (Some(a), Some(b), _) => op.apply(a, b).map(|value| self.affine(Const(value))),
            (_, _, Add) => self.simpler_sum(a, b),
            (_, _, Mul) => self.simpler_product(a, b),
            (_, divisor, Mod) => self.simpler_remainder(a, divisor.filter(|&divisor| divisor >= 1)?),
            (_, divisor, FloorDiv | CeilDiv) => self.simpler_quotient(op, a, divisor.filter(|&divisor| divisor != 0)?),
        });
        simpler.unwrap_or_else(|| self.affine(Binary(op, a, b, self.combine_facts(op, a, b))))
    }

    /// `a op b` for a constant `b`, simplified.
    pub fn affine_op_const(&self, op: AffineOp, a: Affine, b: i64) -> Affine {
        self.affine_op(op, a, self.affine(Const(b)))
    }

    fn facts(&self, expr: Affine) -> Facts {
        match self[expr] {
            AffineKind::Dim(_) => Facts { has_dims: true, size: 1, divisor: 1 },
            AffineKind::Symbol(_) => Facts { has_dims: false, size: 1, divisor: 1 },
            Const(value) => Facts { has_dims: false, size: 1, divisor: value.checked_abs().unwrap_or(1) },
            Binary(.., facts) => facts,
        }
    }

    fn combine_facts(&self, op: AffineOp, a: Affine, b: Affine) -> Facts {
        let (left, right) = (self.known_divisor(a), self.known_divisor(b));
        let divisor = match op {
            Mul => left.checked_mul(right).unwrap_or(1),
            Add | Mod => gcd(left, right),
            FloorDiv | CeilDiv if self.affine_const(b).is_some() && right != 0 && left % right == 0 => left / right,
            FloorDiv | CeilDiv => 1,
        };
        let (a, b) = (self.facts(a), self.facts(b));
        Facts { has_dims: a.has_dims || b.has_dims, size: a.size.saturating_add(b.size).saturating_add(1), divisor }
    }

    /// The operands of `expr`, if its operator is `op`.
    pub fn affine_operands(&self, op: AffineOp, expr: Affine) -> Option<(Affine, Affine)> {
        if let Binary(found, a, b, _) = self[expr] { (found == op).then_some((a, b)) } else { None }
    }

    /// `x` and `c`, if `expr` is `x op c` for a constant `c`.
    pub fn affine_with_const(&self, op: AffineOp, expr: Affine) -> Option<(Affine, i64)> {
        let (x, c) = self.affine_operands(op, expr)?;
        Some((x, self.affine_const(c)?))
    }

    /// Constants go last, symbols before them, and plain dimensions or symbols in rising order.
    fn out_of_order(&self, a: Affine, b: Affine) -> bool {
        match (self[a], self[b]) {
            (Const(_), _) => true,
            (AffineKind::Dim(a), AffineKind::Dim(b)) | (AffineKind::Symbol(a), AffineKind::Symbol(b)) => a > b,
            _ => self.is_symbolic(a) && !self.is_symbolic(b),
        }
    }

    /// What sums and products share: ordering, the identity element, and constants gathered at the right.
    fn simpler_commutative(&self, op: AffineOp, identity: i64, a: Affine, b: Affine) -> Option<Affine> {
        if self.out_of_order(a, b) {
            return Some(self.affine_op(op, b, a));
        }
        if self.affine_const(b) == Some(identity) {
            return Some(a);
        }
        let (x, c) = self.affine_with_const(op, a)?;
        Some(match self.affine_const(b) {
            Some(d) => self.affine_op_const(op, x, op.apply(c, d)?),
            None => self.affine_op_const(op, self.affine_op(op, x, b), c),
        })
    }

    fn simpler_sum(&self, a: Affine, b: Affine) -> Option<Affine> {
        let term = |expr| self.affine_with_const(Mul, expr).unwrap_or((expr, 1));
        let ((x, m), (y, n)) = (term(a), term(b));
        if x == y {
            return Some(self.affine_op_const(Mul, x, m.checked_add(n)?));
        }
        self.simpler_commutative(Add, 0, a, b).or_else(|| self.sum_as_remainder(a, b))
    }

    /// `x - (x floordiv q) * q` is `x mod q`, for a `q` that is not known to be below one.
    fn sum_as_remainder(&self, x: Affine, b: Affine) -> Option<Affine> {
        let (product, factor) = self.affine_with_const(Mul, b)?;
        let (quotient, q) = match self.affine_operands(Mul, product) {
            Some(pair) if factor == -1 => pair,
            _ => (product, self.affine(Const(factor.checked_neg().filter(|&q| q > 0)?))),
        };
        (self.affine_operands(FloorDiv, quotient)? == (x, q)).then(|| self.affine_op(Mod, x, q))
    }

    fn simpler_product(&self, a: Affine, b: Affine) -> Option<Affine> {
        if self.affine_const(b) == Some(0) {
            return Some(b);
        }
        (self.is_symbolic(a) || self.is_symbolic(b)).then(|| self.simpler_commutative(Mul, 1, a, b))?
    }

    fn divides(&self, divisor: i64, expr: Affine) -> bool {
        self.known_divisor(expr).checked_rem(divisor) == Some(0)
    }

    fn simpler_quotient(&self, op: AffineOp, a: Affine, divisor: i64) -> Option<Affine> {
        if divisor == 1 {
            return Some(a);
        }
        if let Some((x, factor)) = self.affine_with_const(Mul, a)
            && factor.checked_rem(divisor) == Some(0)
        {
            return Some(self.affine_op_const(Mul, x, factor / divisor));
        }
        let (x, y) = self.affine_operands(Add, a).filter(|_| op == FloorDiv)?;
        let divided = |term| self.affine_op_const(FloorDiv, term, divisor);
        (self.divides(divisor, x) || self.divides(divisor, y)).then(|| self.affine_op(Add, divided(x), divided(y)))
    }

    fn simpler_remainder(&self, a: Affine, divisor: i64) -> Option<Affine> {
        if self.divides(divisor, a) {
            return Some(self.affine(Const(0)));
        }
        let rest = match self[a] {
            Binary(Add, x, y, _) if self.divides(divisor, x) => y,
            Binary(Add, x, y, _) if self.divides(divisor, y) => x,
            Binary(Mod, x, y, _) if self.affine_const(y).is_some_and(|inner| inner >= 1 && inner % divisor == 0) => x,
            _ => return None,
        };
        Some(self.affine_op_const(Mod, rest, divisor))
    }
}
