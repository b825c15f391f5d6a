//! Telling whether two ops do the same.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};
use secateur_ir::{Body, Handle, Op, Traits, Value};

/// A hash of `context` and of an op with results. [`equal`] ops have the same.
#[inline]
pub fn hash(ir: &Body, op: Op, context: u32) -> u32 {
    let mut hasher = FxHasher::default();
    (ir.decl(op), context, ir.ty(ir.result(op))).hash(&mut hasher);
    if ir.has(op, Traits::IGNORES_ATTRS) {
        ir.slot(op, 0).hash(&mut hasher);
        ir.significant_attrs(op).for_each(|entry| entry.hash(&mut hasher));
    } else if ir.has(op, Traits::PROMISES) {
        ir.slots(op).iter().skip(1).flatten().for_each(|attr| attr.hash(&mut hasher));
    } else {
        ir.dict(op).hash(&mut hasher);
        ir.slots(op).iter().flatten().for_each(|attr| attr.hash(&mut hasher));
    }
    match *ir.operands(op) {
        [a, b] if ir.has(op, Traits::COMMUTATIVE) => unordered(a, b).hash(&mut hasher),
        ref operands => operands.iter().for_each(|operand| operand.hash(&mut hasher)),
    }
    // Only the first level of its regions, and what that takes from outside, so that nesting costs linear time.
    for block in ir.regions(op).iter().flat_map(|&region| ir.blocks(region)) {
        for inner in ir.ops(block) {
            let outside = ir
                .operands(inner)
                .iter()
                .filter(|&&value| ir.region_op(ir.region_of(ir.value_block(value))) != Some(op));
            (
                ir.decl(inner),
                ir.slot(inner, 0),
                outside.map(|&value| unordered(value, value)).fold(0, u64::wrapping_add),
            )
                .hash(&mut hasher);
        }
    }
    hasher.finish() as u32
}

/// A number that is the same for `a, b` and `b, a`. It only places an entry in a table, so it orders nothing.
fn unordered(a: Value, b: Value) -> u64 {
    let (a, b) = (a.index() as u64, b.index() as u64);
    a.min(b) << 32 | a.max(b)
}

/// Whether two ops do the same to the same operands, or will once [`Body::intersect_promises`] has seen them.
#[inline]
pub fn equal(ir: &Body, a: Op, b: Op) -> bool {
    (alike(ir, a, b) || differ_in_promises(ir, a, b))
        && same_operands(ir, a, b, |value| value)
        && (ir.regions(a).is_empty() || equal_regions(ir, a, b))
}

fn differ_in_promises(ir: &Body, a: Op, b: Op) -> bool {
    ir.has(a, Traits::PROMISES)
        && ir.decl(a) == ir.decl(b)
        && (1..ir.decl(a).slot_count()).all(|slot| ir.slot(a, slot) == ir.slot(b, slot))
        && same_types(ir, ir.results(a), ir.results(b))
}

/// Whether two ops agree in all but their operands, their edges and the contents of their regions.
#[inline]
pub fn alike(ir: &Body, a: Op, b: Op) -> bool {
    let same_slots =
        ir.slots(a) == ir.slots(b) || (0..ir.decl(a).slot_count()).all(|slot| ir.slot(a, slot) == ir.slot(b, slot));
    ir.decl(a) == ir.decl(b)
        && ((same_slots && ir.dict(a) == ir.dict(b)) || differ_in_ignored_attrs(ir, a, b))
        && same_types(ir, ir.results(a), ir.results(b))
        && (ir.regions(a).len(), ir.edges(a).len()) == (ir.regions(b).len(), ir.edges(b).len())
        && !ir.has(a, Traits::OWNS_BODY)
}

fn differ_in_ignored_attrs(ir: &Body, a: Op, b: Op) -> bool {
    ir.has(a, Traits::IGNORES_ATTRS)
        && ir.slot(a, 0) == ir.slot(b, 0)
        && ir.significant_attrs(a).eq(ir.significant_attrs(b))
}

#[inline]
fn same_types(ir: &Body, a: &[Value], b: &[Value]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| ir.ty(a) == ir.ty(b))
}

#[inline]
fn same_operands(ir: &Body, a: Op, b: Op, counterpart: impl Fn(Value) -> Value) -> bool {
    let ours = || ir.operands(a).iter().map(|&value| counterpart(value));
    ours().eq(ir.operands(b).iter().copied())
        || (ir.has(a, Traits::COMMUTATIVE) && ours().rev().eq(ir.operands(b).iter().copied()))
}

/// Pairs off the blocks and values of the two, then compares their uses.
fn equal_regions(ir: &Body, a: Op, b: Op) -> bool {
    let (mut values, mut blocks) = (FxHashMap::default(), FxHashMap::default());
    let (mut pairs, mut next) = (vec![(a, b)], 0);
    while let Some(&(a, b)) = pairs.get(next) {
        next += 1;
        for (&a, &b) in ir.regions(a).iter().zip(ir.regions(b)) {
            if ir.blocks(a).count() != ir.blocks(b).count() {
                return false;
            }
            for (a, b) in ir.blocks(a).zip(ir.blocks(b)) {
                let ops = || ir.ops(a).zip(ir.ops(b));
                if !same_types(ir, ir.args(a), ir.args(b))
                    || !ops().all(|(a, b)| alike(ir, a, b))
                    || ir.ops(a).count() != ir.ops(b).count()
                {
                    return false;
                }
                let results = ops().flat_map(|(a, b)| ir.results(a).iter().zip(ir.results(b)));
                values.extend(ir.args(a).iter().zip(ir.args(b)).chain(results));
                blocks.insert(a, b);
                pairs.extend(ops());
            }
        }
    }
    let counterpart = |value: Value| values.get(&value).copied().unwrap_or(value);
    let same_edge = |(&a, &b): (&_, &_)| {
        blocks[&ir.target(a)] == ir.target(b)
            && ir.edge_args(a).iter().map(|&arg| counterpart(arg)).eq(ir.edge_args(b).iter().copied())
    };
    pairs[1..]
        .iter()
        .all(|&(a, b)| same_operands(ir, a, b, counterpart) && ir.edges(a).iter().zip(ir.edges(b)).all(same_edge))
}
