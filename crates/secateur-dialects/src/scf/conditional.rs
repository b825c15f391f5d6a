//! The rules of `scf.if`.

use std::iter::successors;

use secateur_ir::{Body, Def, List, Op, Place, Region, Rewriter, Type, User, Value, Values};

use super::{If, Yield, block_and_exit, is_empty};
use crate::arith::{Select, XOrI};
use crate::control::{assume_condition, inline_before};

/// `%c` and true for `xori %c, true`, and otherwise the condition itself and false.
fn strip_not(ir: &Body, condition: Value) -> (Value, bool) {
    let not = ir.def::<XOrI>(condition).filter(|xor| ir.const_int(xor.rhs).is_some_and(|rhs| !rhs.is_zero()));
    not.map_or((condition, false), |not| (not.lhs, true))
}

/// What `region` yields.
fn yielded(ir: &Body, region: Region) -> &[Value] {
    block_and_exit(ir, region).map_or(&[], |(_, exit)| ir.operands(exit))
}

/// `if (not %c) A else B` is `if %c B else A`.
pub(super) fn swap_negated_branches(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (condition, true) = strip_not(rw, rw.operands(op)[0]) else { return None };
    rw.entry(rw.regions(op)[1])?;
    let mut new = rw.describe(op).regions(rw.take_regions(op).into_iter().rev());
    new.operands[0] = condition;
    rw.replace_with(op, new)
}

/// Ifs in a row on one condition, or on its negation, are one.
pub(super) fn combine_adjacent_ifs(rw: &mut Rewriter, op: Op) -> Option<()> {
    let tested = |ir: &Body, op: Op| ir.is::<If>(op).then(|| strip_not(ir, ir.operands(op)[0]));
    let before = rw.prev_op(op).filter(|&before| rw.is::<If>(before))?;
    let (condition, _) = tested(rw, op)?;
    let joins =
        |ir: &Body, op: Op| tested(ir, op).is_some_and(|(other, _)| other == condition) && !needs_results(ir, op);
    // The whole row goes into its first, so that each op moves once.
    let first = successors(Some(before), |&op| rw.prev_op(op)).take_while(|&op| joins(rw, op)).last()?;
    joins(rw, op).then_some(())?;
    while let Some(next) = rw.next_op(first).filter(|&next| joins(rw, next)) {
        let crossed = tested(rw, first) != tested(rw, next);
        absorb(rw, first, next, crossed);
    }
    Some(())
}

/// Whether an op inside `op` may rely on the result of an `scf.if` beside it being defined out there.
fn needs_results(ir: &Body, op: Op) -> bool {
    let is_beside = |definer| ir.is::<If>(definer) && ir.block_of(definer) == ir.block_of(op);
    let mut inputs = ir.walk_regions(ir.regions(op)).flat_map(|inner| ir.inputs(inner));
    ir.is_constrained(op) && inputs.any(|input| ir.definer(input).is_some_and(is_beside))
}

/// Appends the branches and results of `next` to those of `first`. If `crossed`, its else goes with the then.
fn absorb(rw: &mut Rewriter, first: Op, next: Op, crossed: bool) {
    for side in 0..2 {
        let (into, from) = (rw.regions(first)[side], rw.regions(next)[side ^ usize::from(crossed)]);
        let Some(block) = rw.entry(from) else { continue };
        let exit = block_and_exit(rw, into).map(|(_, exit)| exit).unwrap_or_else(|| {
            let block = rw.add_block(into);
            rw.at(Place::End(block)).create(Yield::new(&[]))
        });
        for (user, at, result) in uses_of_results(rw, first, from) {
            let (used, value) = (rw.use_at(user, at), rw.operands(exit)[result]);
            rw.set_use(used, value);
        }
        let old_exit = inline_before(rw, exit, block, &[]);
        Values::from_slice(rw.operands(old_exit)).into_iter().for_each(|value| rw.add_operand(exit, value));
        rw.erase(old_exit);
    }
    let results: Values = rw.types(rw.results(next)).into_iter().map(|ty| rw.add_result(first, ty)).collect();
    rw.replace(next, &results);
}

/// Each use in `region` of a result of `op`: the user, the position there, and the result's number.
fn uses_of_results(ir: &Body, op: Op, region: Region) -> Vec<(User, usize, usize)> {
    let searched = if ir.results(op).is_empty() { &[] } else { std::slice::from_ref(&region) };
    let uses = ir.walk_regions(searched).flat_map(|inner| crate::control::operand_slots(ir, inner));
    uses.filter_map(|(user, at, value)| match ir.origin(value) {
        Def::Result(definer, result) if definer == op => Some((user, at, result)),
        _ => None,
    })
    .collect()
}

/// `if %a { if %b X }` is `if (select %a, %b, false) X`. Unlike `andi`, that ignores a poison `%b` where `%a` fails.
pub(super) fn combine_nested_ifs(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (block, exit) = block_and_exit(rw, rw.regions(op)[0])?;
    let inner: If = rw.view(rw.first_op(block).filter(|&first| rw.next_op(first) == Some(exit))?)?;
    let outer: If = rw.view(op)?;
    (is_empty(rw, outer.otherwise) && is_empty(rw, inner.otherwise) && inner.condition != outer.condition)
        .then_some(())?;
    let same_on_failure = |(&value, &fallback): (&Value, &Value)| match rw.origin(value) {
        Def::Result(definer, at) => definer == inner.op && yielded(rw, inner.otherwise)[at] == fallback,
        Def::Arg(..) => false,
    };
    rw.operands(exit).iter().zip(yielded(rw, outer.otherwise)).all(same_on_failure).then_some(())?;
    let (results, never) = (Values::from_slice(rw.operands(exit)), rw.make_int(0, Type::I1));
    let both = rw.value(Select::new(outer.condition, inner.condition, never));
    rw.set_operand(inner.op, 0, both);
    rw.move_op(inner.op, Place::Before(op));
    rw.replace(op, &results)
}

/// Inside `if %c`, `%c` is known.
pub(super) fn propagate_if_condition(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (condition, blocks) = (rw.operands(op)[0], [0, 1].map(|side| rw.entry(rw.regions(op)[side])));
    assume_condition(rw, condition, blocks)
}

/// A result that neither branch computes is a select.
pub(super) fn select_outside_values(rw: &mut Rewriter, op: Op) -> Option<()> {
    let [then, otherwise] = [0, 1].map(|side| yielded(rw, rw.regions(op)[side]));
    let is_outside = |value| rw.region_op(rw.region_of(rw.value_block(value))) != Some(op);
    let choices = rw.results(op).iter().zip(then).zip(otherwise).map(|((&result, &a), &b)| (result, a, b));
    let choices: List<_> =
        choices.filter(|&(result, a, b)| is_outside(a) && is_outside(b) && rw.is_used(result)).collect();
    choices.first()?;
    let condition = rw.operands(op)[0];
    for (result, a, b) in choices {
        let chosen = if a == b { a } else { rw.value(Select::new(condition, a, b)) };
        rw.replace_uses(result, chosen);
    }
    Some(())
}

/// An else that does nothing is left out.
pub(crate) fn drop_empty_else(rw: &mut Rewriter, op: Op) -> Option<()> {
    let otherwise = rw.regions(op)[1];
    let block = rw.entry(otherwise).filter(|_| rw.results(op).is_empty() && is_empty(rw, otherwise))?;
    rw.erase_blocks(&[block]);
    Some(())
}
