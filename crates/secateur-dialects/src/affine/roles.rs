//! Which values may be the dimensions and the symbols of a map.
//!
//! A symbol stays the same throughout its function's loops: it is defined at the top level, or computed from symbols
//! without effects. A dimension is a symbol, an induction variable, or an affine function of dimensions.

use secateur_ir::interface::{Portable, Speculatable};
use secateur_ir::{Body, Def, Op, Result, Traits, Type, Value, bail};

use super::maps::{self, Demand, Maps};
use super::{Apply, Delinearize, For, Linearize, Parallel};
use crate::shaped::{Index, sizes};

/// How many ops are looked through for one value, so that a long chain of them takes linear time in all.
const REACH: usize = 64;

/// What a value may be given as. A function of several has the greatest of their roles.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Symbol,
    Dimension,
    /// It depends on an unknown op, or on too many others.
    Uncertain,
    Neither,
}

impl Role {
    #[inline]
    pub fn of(ir: &Body, value: Value) -> Self {
        Search { ir, call: None, reach: REACH }.role(value)
    }

    fn meets(self, demand: Demand, as_symbol: bool) -> bool {
        match demand {
            Demand::Nothing => true,
            Demand::NoDimensionAsSymbol => !as_symbol || self != Self::Dimension,
            Demand::DimensionsAndSymbols if as_symbol => self == Self::Symbol,
            Demand::Dimensions | Demand::DimensionsAndSymbols => self <= Self::Dimension,
        }
    }
}

/// Whether one of `values` is a dimension and no symbol.
pub(super) fn any_dimension(ir: &Body, values: &[Value]) -> bool {
    values.iter().any(|&value| Role::of(ir, value) == Role::Dimension)
}

struct Search<'a> {
    ir: &'a Body,
    /// The nested call that the body is supposed to stand in place of.
    call: Option<(&'a Body, Op)>,
    reach: usize,
}

fn is_top_level(ir: &Body, value: Value) -> bool {
    ir.region_of(ir.value_block(value)) == ir.root()
}

fn is_dim_op(ir: &Body, op: Op) -> bool {
    #[cfg(feature = "tensor")]
    if ir.is::<crate::tensor::Dim>(op) {
        return true;
    }
    ir.is::<crate::memref::Dim>(op)
}

impl<'a> Search<'a> {
    /// What the caller passes for `value`, if that is a parameter of a body that stands in place of a call.
    fn passed(&self, value: Value) -> Option<(&'a Body, Value)> {
        let ((caller, call), Def::Arg(block, at)) = (self.call?, self.ir.origin(value)) else { return None };
        (self.ir.entry(self.ir.root()) == Some(block)).then(|| (caller, caller.call_args(call)[at]))
    }

    fn is_top_level(&self, value: Value) -> bool {
        match self.call {
            None => is_top_level(self.ir, value),
            Some(_) => self.passed(value).is_some_and(|(caller, passed)| is_top_level(caller, passed)),
        }
    }

    fn role(&mut self, value: Value) -> Role {
        let ir = self.ir;
        match ir.origin(value) {
            _ if ir.ty(value) != Type::INDEX => Role::Neither,
            _ if self.is_top_level(value) => Role::Symbol,
            Def::Arg(block, at) => match ir.region_op(ir.region_of(block)) {
                Some(holder) if (at == 0 && ir.is::<For>(holder)) || ir.is::<Parallel>(holder) => Role::Dimension,
                _ => self.passed(value).map_or(Role::Neither, |(caller, passed)| Role::of(caller, passed)),
            },
            Def::Result(op, _) if ir.has(op, Traits::CONSTANT) => Role::Symbol,
            Def::Result(op, _) if self.reach > ir.operands(op).len() => {
                self.reach -= ir.operands(op).len() + 1;
                self.role_of_result(op)
            }
            Def::Result(..) => Role::Uncertain,
        }
    }

    fn role_of_result(&mut self, op: Op) -> Role {
        let ir = self.ir;
        if is_dim_op(ir, op) {
            return self.role_of_size(op);
        }
        let role = ir.operands(op).iter().map(|&operand| self.role(operand)).max().unwrap_or(Role::Symbol);
        let is_defined = ir.has(op, Traits::PURE) || ir.interface::<Speculatable>(op).is_some_and(|it| it.0(ir, op));
        match role {
            _ if ir.is::<Apply>(op) || ir.is::<Linearize>(op) || ir.is::<Delinearize>(op) => role,
            Role::Dimension | Role::Neither => Role::Neither,
            _ if ir.has(op, Traits::UNKNOWN) || !ir.regions(op).is_empty() => Role::Uncertain,
            _ if is_defined && ir.effects(op).is_empty() => role,
            _ => Role::Neither,
        }
    }

    /// Of a `dim` op. Only some of the ops that know their sizes lend them a role, so a rule must not count on it.
    fn role_of_size(&mut self, op: Op) -> Role {
        let (ir, source) = (self.ir, self.ir.operands(op)[0]);
        if self.is_top_level(source) {
            return Role::Symbol;
        }
        let dim = ir.const_i64(ir.operands(op)[1]).and_then(|dim| usize::try_from(dim).ok());
        match ir.definer(source).and(dim).map(|dim| sizes::size(ir, source, dim)) {
            Some(Some(Index::Dynamic(size))) if !matches!(self.role(size), Role::Symbol | Role::Uncertain) => {
                Role::Neither
            }
            Some(_) => Role::Uncertain,
            None => Role::Neither,
        }
    }
}

fn demand(ir: &Body, op: Op) -> Demand {
    ir.interface::<Maps>(op).map_or(Demand::Nothing, |maps| maps.demand)
}

/// Checks the operands of the maps of `op`. Inside an unknown op anything passes, since that may start a new top level.
pub(super) fn verify(ir: &Body, op: Op) -> Result {
    let demand = demand(ir, op);
    for applied in maps::each(ir, op) {
        for (at, (value, as_symbol)) in (applied.start..).zip(applied.variables()) {
            let role = Role::of(ir, value);
            if role.meets(demand, as_symbol) || role == Role::Uncertain {
                continue;
            }
            if ir.ancestors(op).any(|outer| ir.has(outer, Traits::UNKNOWN)) {
                return Ok(());
            }
            bail!("operand #{at} cannot be a {} of an affine map", if as_symbol { "symbol" } else { "dimension" });
        }
    }
    Ok(())
}

/// What is at the top level of a callee is no longer there when the call is nested.
pub(super) const PORTABLE: Portable = Portable(|ir, op, caller, call| {
    maps::each(ir, op).flat_map(|applied| applied.variables()).all(|(value, as_symbol)| {
        Search { ir, call: Some((caller, call)), reach: REACH }.role(value).meets(demand(ir, op), as_symbol)
    })
});
