//! Affine expressions, maps and sets.

use rustc_hash::FxHashMap;
use secateur_ir::{Affine, AffineKind, AffineMap, AffineOp, Diagnostic, IntegerSet, Result};

use super::Parser;

/// Reads a dimension or a symbol.
type Variable<'r, 'a> = &'r mut dyn FnMut(&mut Parser<'a>) -> Result<Affine>;

impl<'a> Parser<'a> {
    /// Takes `(d0)[s0] -> (d0 + s0)`.
    pub fn affine_map(&mut self) -> Result<AffineMap> {
        let (dims, symbols, mut variable) = self.affine_variables()?;
        self.expect("->")?;
        Ok(AffineMap { dims, symbols, results: self.list("(", ")", |p| p.affine_expr(&mut variable))?.into() })
    }

    /// Takes `(d0)[s0] : (d0 - s0 >= 0)`.
    pub fn integer_set(&mut self) -> Result<IntegerSet> {
        let (dims, symbols, mut variable) = self.affine_variables()?;
        self.expect(":")?;
        let mut constraints = self.list("(", ")", |p| {
            let left = p.affine_expr(&mut variable)?;
            let relation = ["=", ">", "<"].into_iter().find(|relation| p.eat(relation)).filter(|_| p.eat("="));
            let relation = relation.ok_or_else(|| p.error("expected '==', '>=' or '<='"))?;
            let right = p.affine_expr(&mut variable)?;
            Ok((if relation == "<" { p.difference(right, left) } else { p.difference(left, right) }, relation == "="))
        })?;
        if constraints.is_empty() {
            constraints.push((self.cx.affine(AffineKind::Const(0)), true));
        }
        let (results, equalities): (Vec<_>, Vec<_>) = constraints.into_iter().unzip();
        Ok(IntegerSet { map: AffineMap { dims, symbols, results: results.into() }, equalities: equalities.into() })
    }

    /// Takes the lists of dimensions and symbols. Gives their lengths, and a reader of their names.
    fn affine_variables(&mut self) -> Result<(u32, u32, impl FnMut(&mut Self) -> Result<Affine> + use<'a>)> {
        let mut variables = FxHashMap::default();
        let mut declare = |p: &mut Self, open, close, kind: fn(u32) -> AffineKind| {
            let mut count = 0;
            p.list(open, close, |p| {
                if variables.insert(p.peek_keyword(), p.cx.affine(kind(count))).is_some() {
                    return Err(p.error("this name is declared twice"));
                }
                count += 1;
                p.keyword()
            })?;
            Ok::<_, Diagnostic>(count)
        };
        let dims = declare(self, "(", ")", AffineKind::Dim)?;
        let symbols = if self.next_is("[") { declare(self, "[", "]", AffineKind::Symbol)? } else { 0 };
        let variable = move |p: &mut Self| match variables.get(p.peek_keyword()) {
            Some(&variable) => p.keyword().map(|_| variable),
            None => Err(p.error("expected a declared dimension or symbol, a number or '('")),
        };
        Ok((dims, symbols, variable))
    }

    /// Takes an expression. `variable` reads whatever is not a number, a sign or a parenthesis.
    pub fn affine_expr(&mut self, variable: Variable<'_, 'a>) -> Result<Affine> {
        let mut sum = self.affine_term(variable)?;
        loop {
            let subtract = self.next_is("-") && !self.next_is("->");
            if !subtract && !self.next_is("+") {
                return Ok(sum);
            }
            self.advance(1);
            let term = self.affine_term(variable)?;
            sum = if subtract { self.difference(sum, term) } else { self.cx.affine_op(AffineOp::Add, sum, term) };
        }
    }

    fn difference(&self, a: Affine, b: Affine) -> Affine {
        self.cx.affine_op(AffineOp::Add, a, self.cx.affine_op_const(AffineOp::Mul, b, -1))
    }

    fn affine_term(&mut self, variable: Variable<'_, 'a>) -> Result<Affine> {
        use AffineOp::{CeilDiv, FloorDiv, Mod, Mul};
        let mut term = self.affine_factor(variable)?;
        loop {
            let operators = [("*", Mul), ("floordiv", FloorDiv), ("ceildiv", CeilDiv), ("mod", Mod)];
            let start = self.pos;
            let Some((_, op)) = operators.into_iter().find(|(token, _)| self.eat(token)) else { return Ok(term) };
            let factor = self.affine_factor(variable)?;
            if !(self.cx.is_symbolic(factor) || (op == Mul && self.cx.is_symbolic(term))) {
                return Err(Diagnostic::new("not affine: a factor or divisor must be free of dimensions").at(start));
            }
            term = self.cx.affine_op(op, term, factor);
        }
    }

    fn affine_factor(&mut self, variable: Variable<'_, 'a>) -> Result<Affine> {
        match self.peek() {
            b'(' => self.nested(|p| p.between("(", ")", |p| p.affine_expr(variable))),
            b'-' if !self.byte(self.pos + 1).is_ascii_digit() => {
                self.advance(1);
                Ok(self.cx.affine_op_const(AffineOp::Mul, self.nested(|p| p.affine_factor(variable))?, -1))
            }
            b'-' | b'0'..=b'9' => Ok(self.cx.affine(AffineKind::Const(self.integer()?))),
            _ => variable(self),
        }
    }
}
