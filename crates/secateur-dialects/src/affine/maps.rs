//! Where an op keeps its maps, and which of its operands each takes.

use secateur_ir::{Affine, AffineKind, AffineMap, Attr, AttrKind, Body, Context, Op, Scalar, Value, recurse};

/// An op whose first attributes are maps or sets.
pub(super) struct Maps {
    /// For each, how many other operands stand between those of the one before and its own.
    pub gaps: &'static [usize],
    pub demand: Demand,
}

/// What an op asks of the [roles](super::roles) of its maps' operands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Demand {
    Nothing,
    /// What can be a dimension and no symbol is not given as a symbol.
    NoDimensionAsSymbol,
    /// Each can be a dimension.
    Dimensions,
    /// Each can be what it is given as.
    DimensionsAndSymbols,
}

/// A map of an op, with its operands.
#[derive(Clone, Copy)]
pub struct Applied<'a> {
    /// The position of the map among the attributes of the op.
    pub slot: usize,
    /// The position of the first operand among those of the op.
    pub start: usize,
    /// The map, or the expressions of a set.
    pub map: &'a AffineMap,
    /// Its dimensions, and then its symbols.
    pub operands: &'a [Value],
}

/// The expressions of a map or a set.
#[inline]
pub(super) fn map_of(cx: &Context, attr: Attr) -> Option<&AffineMap> {
    match &cx[attr] {
        AttrKind::Map(map) => Some(map),
        AttrKind::Set(set) => Some(&set.map),
        _ => None,
    }
}

/// The maps of `op`, up to the first that lacks operands.
#[inline]
pub(super) fn each(ir: &Body, op: Op) -> impl Iterator<Item = Applied<'_>> {
    let mut end = 0;
    ir.interface::<Maps>(op).map_or(&[][..], |maps| maps.gaps).iter().enumerate().map_while(move |(slot, gap)| {
        let (map, start) = (map_of(ir, ir.slot(op, slot)?)?, end + gap);
        end = start + map.dims as usize + map.symbols as usize;
        Some(Applied { slot, start, map, operands: ir.operands(op).get(start..end)? })
    })
}

/// The number of results in each of the lower bounds, in slot 0, or upper bounds, in slot 1, of an `affine.parallel`.
pub(super) fn group_sizes(ir: &Body, op: Op, slot: usize) -> impl Iterator<Item = usize> {
    let attr = ir.slot(op, slot + 2).unwrap_or(Attr::UNIT);
    let count = ir.attr_type(attr).and_then(|ty| ir.element_count(ty)).unwrap_or(0);
    (0..count).map(move |at| match ir.elements(attr).map(|sizes| sizes.get(at)) {
        Some(Scalar::Int(size)) => size.to_u64().map_or(0, |size| size as usize),
        _ => 0,
    })
}

/// The results of the map in `slot` of an `affine.parallel`, for each induction variable.
pub fn groups(ir: &Body, op: Op, slot: usize) -> impl Iterator<Item = &[Affine]> {
    let mut exprs = &Applied::of(ir, op, slot).map.results[..];
    group_sizes(ir, op, slot).map_while(move |size| exprs.split_off(..size))
}

impl<'a> Applied<'a> {
    /// The map in `slot` of a verified op.
    #[inline]
    pub fn of(ir: &'a Body, op: Op, slot: usize) -> Self {
        each(ir, op).nth(slot).expect("the verifier has counted the operands")
    }

    pub(super) fn end(self) -> usize {
        self.start + self.operands.len()
    }

    pub(super) fn dims(self) -> &'a [Value] {
        &self.operands[..self.map.dims as usize]
    }

    pub(super) fn symbols(self) -> &'a [Value] {
        &self.operands[self.map.dims as usize..]
    }

    /// Each operand, and whether it is given as a symbol.
    pub(super) fn variables(self) -> impl Iterator<Item = (Value, bool)> {
        self.operands.iter().enumerate().map(move |(at, &value)| (value, at >= self.map.dims as usize))
    }

    /// The position among the operands of a dimension or a symbol.
    #[inline]
    pub fn position(self, variable: AffineKind) -> Option<usize> {
        match variable {
            AffineKind::Dim(number) => Some(number as usize),
            AffineKind::Symbol(number) => Some((self.map.dims + number) as usize),
            _ => None,
        }
    }

    /// The operand that a dimension or a symbol stands for.
    #[inline]
    pub(super) fn operand(self, variable: AffineKind) -> Option<Value> {
        self.position(variable).map(|at| self.operands[at])
    }

    /// The value of `expr`, if it is defined and `known` gives the operand at each position that it uses.
    pub(super) fn evaluate(self, cx: &Context, expr: Affine, known: &dyn Fn(usize) -> Option<i64>) -> Option<i64> {
        match cx[expr] {
            AffineKind::Const(value) => Some(value),
            AffineKind::Binary(op, a, b, _) => {
                recurse(|| op.apply(self.evaluate(cx, a, known)?, self.evaluate(cx, b, known)?))
            }
            variable => known(self.position(variable)?),
        }
    }

    /// The value of each result, where `constant` tells enough of the operands.
    pub(super) fn values(
        self,
        cx: &Context,
        constant: impl Fn(Value) -> Option<Attr>,
    ) -> impl Iterator<Item = Option<i64>> {
        let known = move |at: usize| cx.as_i64(constant(self.operands[at])?);
        self.map.results.iter().map(move |&expr| self.evaluate(cx, expr, &known))
    }
}
