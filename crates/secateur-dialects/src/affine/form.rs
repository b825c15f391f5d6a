//! A map and its operands, while a rule works on them.

use secateur_ir::{
    Affine, AffineKind, AffineMap, AffineOp, AttrKind, Body, Context, IntegerSet, List, Op, Value, Values,
};

use super::maps::Applied;
use super::roles::Role;

/// Rules leave alone, and never make, a map with more operands or results than this.
pub(super) const WIDEST: usize = 64;
/// The same for the nodes of one result. Without it, composing a chain of maps can take exponential time.
const LARGEST: u32 = 255;

/// Whether rules work on `map`.
pub(super) fn is_small(cx: &Context, map: &AffineMap) -> bool {
    fits(cx, (map.dims + map.symbols) as usize, &map.results)
}

fn fits(cx: &Context, operands: usize, results: &[Affine]) -> bool {
    operands.max(results.len()) <= WIDEST && results.iter().all(|&expr| cx.affine_size(expr) <= LARGEST)
}

/// The position of `value` in `list`, to which it is added if need be.
pub(super) fn intern(list: &mut Values, value: Value) -> u32 {
    list.iter().position(|&other| other == value).unwrap_or_else(|| {
        list.push(value);
        list.len() - 1
    }) as u32
}

/// `expr` with what `new` gives for each dimension and symbol, if that is affine.
fn substitute(cx: &Context, expr: Affine, new: &dyn Fn(AffineKind) -> Affine) -> Option<Affine> {
    match cx[expr] {
        AffineKind::Const(_) => Some(expr),
        AffineKind::Binary(op, a, b, _) => {
            let (a, b) = (substitute(cx, a, new)?, substitute(cx, b, new)?);
            let is_affine = op == AffineOp::Add || cx.is_symbolic(b) || (op == AffineOp::Mul && cx.is_symbolic(a));
            is_affine.then(|| cx.affine_op(op, a, b))
        }
        variable => Some(new(variable)),
    }
}

fn mentions(cx: &Context, expr: Affine, variable: AffineKind) -> bool {
    match cx[expr] {
        AffineKind::Binary(_, a, b, _) => mentions(cx, a, variable) || mentions(cx, b, variable),
        kind => kind == variable,
    }
}

#[derive(Clone, Default)]
pub(super) struct Form {
    pub dims: Values,
    pub symbols: Values,
    pub results: List<Affine>,
}

impl Form {
    /// `None` if the map is too large for rules.
    pub fn of(cx: &Context, applied: Applied) -> Option<Self> {
        is_small(cx, applied.map).then(|| Self {
            dims: applied.dims().into(),
            symbols: applied.symbols().into(),
            results: applied.map.results[..].into(),
        })
    }

    /// Each dimension, then each symbol, with its operand.
    pub fn variables(&self) -> impl Iterator<Item = (AffineKind, Value)> {
        let dims = (0..).map(AffineKind::Dim).zip(self.dims.iter().copied());
        dims.chain((0..).map(AffineKind::Symbol).zip(self.symbols.iter().copied()))
    }

    /// The operand that a dimension or a symbol stands for.
    pub fn operand(&self, variable: AffineKind) -> Option<Value> {
        match variable {
            AffineKind::Dim(number) => Some(self.dims[number as usize]),
            AffineKind::Symbol(number) => Some(self.symbols[number as usize]),
            _ => None,
        }
    }

    /// The dimension, or symbol, that stands for `value`. It is added if need be.
    pub fn variable(&mut self, cx: &Context, value: Value, as_symbol: bool) -> Affine {
        cx.affine(match as_symbol {
            true => AffineKind::Symbol(intern(&mut self.symbols, value)),
            false => AffineKind::Dim(intern(&mut self.dims, value)),
        })
    }

    /// Takes on the operands of `inner`, and gives its results in terms of them.
    pub fn adopt(&mut self, cx: &Context, inner: Applied) -> Option<List<Affine>> {
        is_small(cx, inner.map).then_some(())?;
        let new: List<_> = inner.variables().map(|(value, as_symbol)| self.variable(cx, value, as_symbol)).collect();
        let renamed = |variable| new[inner.position(variable).expect("it is a variable")];
        inner.map.results.iter().map(|&expr| substitute(cx, expr, &renamed)).collect()
    }

    /// Puts the expressions in `new` in place of the first of [`Self::variables`], as they were with `dims` dimensions.
    pub fn substitute(&mut self, cx: &Context, dims: usize, new: &[Affine]) -> Option<()> {
        let replacement = |variable| match variable {
            AffineKind::Symbol(number) => new[dims + number as usize],
            AffineKind::Dim(number) => new[number as usize],
            _ => unreachable!("only variables are replaced"),
        };
        self.results = self.results.iter().map(|&expr| substitute(cx, expr, &replacement)).collect::<Option<_>>()?;
        Some(())
    }

    /// The same function, of distinct operands that it uses and that are not constant, each given as its role says.
    /// What is newly a symbol goes last.
    pub fn tidy(&self, ir: &Body) -> Option<Self> {
        let mut tidy = Self { results: self.results.clone(), ..Self::default() };
        let mut new = List::<Affine>::from_elem(ir.affine(AffineKind::Const(0)), self.dims.len() + self.symbols.len());
        let mut used: List<_> = (self.variables().enumerate())
            .filter(|&(_, (variable, _))| self.results.iter().any(|&expr| mentions(ir, expr, variable)))
            .map(|(at, (_, value))| (at, value, at >= self.dims.len(), Role::of(ir, value)))
            .collect();
        used.sort_by_key(|&(_, _, was_symbol, role)| !was_symbol && role == Role::Symbol);
        for (at, value, was_symbol, role) in used {
            new[at] = match ir.const_i64(value) {
                Some(number) => ir.affine(AffineKind::Const(number)),
                None => tidy.variable(ir, value, role == Role::Symbol || (was_symbol && role != Role::Dimension)),
            };
        }
        tidy.substitute(ir, self.dims.len(), &new).map(|()| tidy)
    }

    /// Whether rules may make it.
    pub fn is_small(&self, cx: &Context) -> bool {
        fits(cx, self.dims.len() + self.symbols.len(), &self.results)
    }

    /// Makes it the map in `slot` of `op`. `None` if it is that already.
    pub fn store(&self, ir: &mut Body, op: Op, slot: usize) -> Option<()> {
        let (old, decl) = (Applied::of(ir, op, slot), ir.decl(op));
        let same_operands = old.dims() == &self.dims[..] && old.symbols() == &self.symbols[..];
        (!same_operands || *old.map.results != *self.results).then_some(())?;
        let (dims, symbols) = (self.dims.len() as u32, self.symbols.len() as u32);
        let map = AffineMap { dims, symbols, results: self.results[..].into() };
        let attr = ir.intern_attr(match &ir[ir.slot(op, slot)?] {
            AttrKind::Set(set) => AttrKind::Set(IntegerSet { map, equalities: set.equalities.clone() }),
            _ => AttrKind::Map(map),
        });
        if !same_operands {
            // Each map has a group of operands to itself, or they all share the last.
            let group = if decl.segmented { slot } else { decl.operands.len() - 1 };
            let (all, range) = (ir.operands(op), ir.operand_range(op, group));
            let new = [&all[range.start..old.start], &self.dims, &self.symbols, &all[old.end()..range.end]].concat();
            ir.set_group(op, decl.operands[group].name, &new);
        }
        ir.set_slot(op, slot, Some(attr));
        Some(())
    }
}
