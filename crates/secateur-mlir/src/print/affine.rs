//! Affine expressions, maps and sets.

use secateur_ir::{Affine, AffineKind, AffineMap, AffineOp, IntegerSet, recurse};

use super::Writer;

/// Writes a dimension or a symbol.
type Variable<'v> = &'v dyn Fn(&mut Writer, AffineKind);

fn numbered(w: &mut Writer, variable: AffineKind) {
    match variable {
        AffineKind::Dim(number) => w.text("d").int(number),
        AffineKind::Symbol(number) => w.text("s").int(number),
        _ => w,
    };
}

impl Writer<'_> {
    /// Writes `(d0)[s0] -> (d0 + s0)`.
    pub fn affine_map(&mut self, map: &AffineMap) -> &mut Self {
        self.affine_variables(map)
            .text(" -> (")
            .list(&map.results, |w, &result| w.affine_expr(result, &numbered))
            .text(")")
    }

    /// Writes `(d0)[s0] : (d0 - s0 >= 0)`.
    pub fn integer_set(&mut self, set: &IntegerSet) -> &mut Self {
        self.affine_variables(&set.map).text(" : (");
        let constraints = set.map.results.iter().zip(&set.equalities);
        self.list(constraints, |w, (&expr, &equal)| {
            w.affine_expr(expr, &numbered).text(if equal { " == 0" } else { " >= 0" })
        })
        .text(")")
    }

    fn affine_variables(&mut self, map: &AffineMap) -> &mut Self {
        self.text("(").list(0..map.dims, |w, dim| w.text("d").int(dim)).text(")");
        if map.symbols == 0 {
            self
        } else {
            self.text("[").list(0..map.symbols, |w, symbol| w.text("s").int(symbol)).text("]")
        }
    }

    /// Writes an expression. `variable` writes its dimensions and symbols.
    pub fn affine_expr(&mut self, expr: Affine, variable: Variable) -> &mut Self {
        match self.cx[expr] {
            AffineKind::Const(value) => _ = self.int(value),
            AffineKind::Binary(op, a, b, _) => recurse(|| _ = self.affine_binary(op, a, b, variable)),
            kind => variable(self, kind),
        }
        self
    }

    /// Writes an operand of a product or a quotient.
    fn affine_factor(&mut self, expr: Affine, variable: Variable) -> &mut Self {
        match self.cx[expr] {
            AffineKind::Binary(..) => self.text("(").affine_expr(expr, variable).text(")"),
            _ => self.affine_expr(expr, variable),
        }
    }

    fn affine_binary(&mut self, op: AffineOp, a: Affine, b: Affine, variable: Variable) -> &mut Self {
        let operator = match op {
            AffineOp::Add => return self.affine_expr(a, variable).affine_addend(b, variable),
            AffineOp::Mul if self.cx.affine_const(b) == Some(-1) => return self.text("-").affine_factor(a, variable),
            AffineOp::Mul => " * ",
            AffineOp::Mod => " mod ",
            AffineOp::FloorDiv => " floordiv ",
            AffineOp::CeilDiv => " ceildiv ",
        };
        self.affine_factor(a, variable).text(operator).affine_factor(b, variable)
    }

    fn affine_addend(&mut self, term: Affine, variable: Variable) -> &mut Self {
        let cx = self.cx;
        match (cx.affine_with_const(AffineOp::Mul, term), cx.affine_const(term)) {
            (Some((x, -1)), _) if cx.affine_operands(AffineOp::Add, x).is_some() => {
                self.text(" - ").affine_factor(x, variable)
            }
            (Some((x, -1)), _) => self.text(" - ").affine_expr(x, variable),
            (Some((x, factor @ -0x7fff_ffff_ffff_ffff..0)), _) => {
                self.text(" - ").affine_factor(x, variable).text(" * ").int(-factor)
            }
            (_, Some(value @ -0x7fff_ffff_ffff_ffff..0)) => self.text(" - ").int(-value),
            _ => self.text(" + ").affine_expr(term, variable),
        }
    }
}
