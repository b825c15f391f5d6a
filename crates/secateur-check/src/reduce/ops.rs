//! Edits that remove ops, or parts of them.

use secateur_ir::{Arity, Attr, Body, Op, Place, Region, Traits, Value, Values};

use super::Edit;
use super::stand_in::StandIns;

/// Functions and globals go.
pub(super) const ERASE_SYMBOLS: Edit<Op> =
    Edit { sites: |ir| ir.walk().filter(|&op| ir.has(op, Traits::SYMBOL)).collect(), apply: erase };

/// Ops go, and their users get stand-ins.
pub(super) const ERASE: Edit<Op> = Edit { sites: |ir| ordinary(ir).collect(), apply: erase };

/// An op's result is replaced by an operand, or by a value just before it.
pub(super) const BYPASS: Edit<Op> = Edit {
    sites: |ir| ordinary(ir).filter(|&op| earlier_value(ir, op).is_some()).collect(),
    apply: |ir, ops| {
        for &op in ops {
            if let Some(value) = earlier_value(ir, op) {
                ir.replace_uses(ir.result(op), value);
                ir.erase(op);
            }
        }
    },
};

/// An op is replaced by the contents of one of its regions.
pub(super) const UNWRAP: Edit<Region> = Edit {
    sites: |ir| ir.walk().flat_map(|op| ir.regions(op).iter().copied()).collect(),
    apply: |ir, regions| regions.iter().rev().for_each(|&region| _ = unwrap(ir, region)),
};

/// An op that takes any number of operands loses one.
pub(super) const DROP_OPERANDS: Edit<(Op, usize)> = Edit {
    sites: |ir| {
        let variable = |&op: &Op| ir.decl(op).operands.iter().any(|group| group.arity != Arity::One);
        ir.walk().filter(variable).flat_map(|op| (0..ir.operands(op).len()).map(move |at| (op, at))).collect()
    },
    apply: |ir, sites| {
        for group in sites.chunk_by(|a, b| a.0 == b.0) {
            ir.retain_operands(group[0].0, |at| group.binary_search_by_key(&at, |site| site.1).is_err());
        }
    },
};

/// An op loses an optional attribute, or those that it does not declare.
pub(super) const DROP_ATTRS: Edit<(Op, Option<usize>)> = Edit {
    sites: |ir| {
        let of = |op| {
            let set = move |&slot: &usize| ir.decl(op).attrs[slot].arity == Arity::Maybe && ir.slot(op, slot).is_some();
            let dict = (ir.dict(op) != Attr::EMPTY_DICT).then_some(None);
            (0..ir.decl(op).attrs.len()).filter(set).map(Some).chain(dict).map(move |slot| (op, slot))
        };
        ir.walk().flat_map(of).collect()
    },
    apply: |ir, sites| {
        for &(op, slot) in sites {
            match slot {
                Some(slot) => ir.set_slot(op, slot, None),
                None => ir.set_dict(op, Attr::EMPTY_DICT),
            }
        }
    },
};

fn ordinary(ir: &Body) -> impl Iterator<Item = Op> {
    ir.walk().filter(|&op| !ir.traits(op).intersects(Traits::TERMINATOR | Traits::SYMBOL) && ir.edges(op).is_empty())
}

fn erase(ir: &mut Body, ops: &[Op]) {
    let mut stand_ins = StandIns::default();
    for &op in ops.iter().rev() {
        let needed = ir.has(op, Traits::CONSTANT) && ir.has_uses(op);
        if !needed && Values::from_slice(ir.results(op)).into_iter().all(|result| stand_ins.replace(ir, result)) {
            ir.erase(op);
        }
    }
    stand_ins.finish(ir);
}

/// How many ops back to look for a value.
const REACH: usize = 16;

fn earlier_value(ir: &Body, op: Op) -> Option<Value> {
    let (&[result], false) = (ir.results(op), ir.is_erased(op)) else { return None };
    let before = std::iter::successors(ir.prev_op(op), |&op| ir.prev_op(op)).take(REACH).flat_map(|op| ir.results(op));
    let mut values = ir.operands(op).iter().chain(before).chain(ir.args(ir.block_of(op))).copied();
    values.find(|&value| value != result && ir.ty(value) == ir.ty(result))
}

fn unwrap(ir: &mut Body, region: Region) -> Option<()> {
    let (op, block) = (ir.region_op(region)?, ir.only_block(region)?);
    (ir.incoming(block).next().is_none() && ir.edges(op).is_empty()).then_some(())?;
    let (outer, mut stand_ins) = (ir.region_of(ir.block_of(op)), StandIns::default());
    let types = ir.types(ir.args(block));
    let args: Values = types.into_iter().map(|ty| stand_ins.get(ir, outer, ty)).collect::<Option<_>>()?;
    let end = ir.last_op(block).filter(|&end| ir.may_have(end, Traits::TERMINATOR) && ir.results(end).is_empty());
    ir.inline_block(block, Place::Before(op), &args);
    if let Some(end) = end {
        for at in 0..ir.results(op).len().min(ir.operands(end).len()) {
            let (result, given) = (ir.results(op)[at], ir.operands(end)[at]);
            if ir.ty(result) == ir.ty(given) && result != given {
                ir.replace_uses(result, given);
            }
        }
        ir.erase(end);
    }
    erase(ir, &[op]);
    stand_ins.finish(ir);
    Some(())
}
