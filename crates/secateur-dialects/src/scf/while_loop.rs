//! The rules of `scf.while`.

use rustc_hash::FxHashMap;
use secateur_ir::{Block, Body, Def, List, Op, Rewriter, Type, Value, Values};

use super::{Condition, If, block_and_exit, is_empty};
use crate::arith::{Arith, CmpI};
use crate::control::{inline_before, operand_slots};
use crate::numeric::Integers;

/// The terminator of the first region, and the block of the second.
fn condition_and_body(ir: &Body, op: Op) -> Option<(Condition, Block)> {
    Some((ir.view(block_and_exit(ir, ir.regions(op)[0])?.1)?, ir.entry(ir.regions(op)[1])?))
}

/// The arguments of `body` that receive `value`.
fn receivers<'a>(ir: &'a Body, exit: &'a Condition, body: Block, value: Value) -> impl Iterator<Item = Value> + 'a {
    exit.args.iter().zip(ir.args(body)).filter(move |&(&passed, _)| passed == value).map(|(_, &arg)| arg)
}

fn replace_by_truths(rw: &mut Rewriter, known: List<(Value, bool)>) -> Option<()> {
    known.first()?;
    for (value, truth) in known {
        let truth = rw.make_int(truth.into(), Type::I1);
        rw.replace_uses(value, truth);
    }
    Some(())
}

/// The condition is true when the second region receives it.
pub(super) fn assume_forwarded_condition(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (exit, body) = condition_and_body(rw, op)?;
    let known =
        receivers(rw, &exit, body, exit.condition).filter(|&arg| rw.is_used(arg)).map(|arg| (arg, true)).collect();
    replace_by_truths(rw, known)
}

/// After `condition(%x < %y) %x`, the same comparison in the second region is true, and its opposite is false.
pub(super) fn assume_forwarded_comparison(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (exit, body) = condition_and_body(rw, op)?;
    let test: CmpI = rw.def(exit.condition)?;
    let tested = Arith::predicate(rw, test.op);
    let outcome = |other: CmpI| {
        let asked = Arith::predicate(rw, other.op);
        ([tested, tested.inverse()].contains(&asked) && rw.is_used(other.result))
            .then_some((other.result, asked == tested))
    };
    let on_left = receivers(rw, &exit, body, test.lhs).map(|arg| (arg, [arg, test.rhs]));
    let on_right = receivers(rw, &exit, body, test.rhs).map(|arg| (arg, [test.lhs, arg]));
    let ir = &**rw;
    let repeats = on_left
        .chain(on_right)
        .flat_map(|(arg, operands)| ir.users(arg).filter(move |&user| ir.operands(user) == operands));
    let known = repeats.filter_map(|user| outcome(rw.view(user)?)).collect();
    replace_by_truths(rw, known)
}

/// A condition that forwards the arguments of its region in another order forwards them in theirs.
pub(super) fn align_forwarded_args(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (exit, body) = condition_and_body(rw, op)?;
    let (head, count) = (rw.block_of(exit.op), exit.args.len());
    (rw.args(head).len() == count && rw.args(head) != &exit.args[..]).then_some(())?;
    let mut positions = List::from_elem(None, count);
    for (position, &value) in exit.args.iter().enumerate() {
        let Def::Arg(block, at) = rw.origin(value) else { return None };
        (block == head && positions[at].replace(position).is_none()).then_some(())?;
    }
    for position in positions.into_iter().flatten() {
        let (new_arg, new_result) = forward_another(rw, op, exit.op, body, exit.args[position]);
        let (arg, result) = (rw.args(body)[position], rw.results(op)[position]);
        rw.replace_uses(arg, new_arg);
        rw.replace_uses(result, new_result);
    }
    rw.retain_operands(exit.op, |at| at == 0 || at > count);
    rw.retain_args(body, |at| at >= count);
    rw.retain_results(op, |at| at >= count);
    Some(())
}

/// Makes the loop `op` forward `value` too, and gives the argument and the result that receive it.
fn forward_another(ir: &mut Body, op: Op, exit: Op, body: Block, value: Value) -> (Value, Value) {
    ir.add_operand(exit, value);
    (ir.add_arg(body, ir.ty(value), ir.value_loc(value)), ir.add_result(op, ir.ty(value)))
}

/// An `if` on the loop's condition, just before that is tested, is the start of the second region.
pub(super) fn move_if_into_body(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (exit, body) = condition_and_body(rw, op)?;
    let guard: If = rw.view(rw.prev_op(exit.op)?)?;
    (guard.condition == exit.condition && is_empty(rw, guard.otherwise) && !rw.is_constrained(guard.op))
        .then_some(())?;
    let (head, (then, then_exit)) = (rw.block_of(exit.op), block_and_exit(rw, guard.then)?);

    let slots = rw.walk_regions(&[guard.then]).flat_map(|inner| operand_slots(rw, inner));
    let captured: Vec<_> = slots.filter(|&(_, _, value)| rw.value_block(value) == head).collect();
    let mut forwarded = FxHashMap::default();
    for (user, at, value) in captured {
        let arg = *forwarded.entry(value).or_insert_with(|| forward_another(rw, op, exit.op, body, value).0);
        let used = rw.use_at(user, at);
        rw.set_use(used, arg);
    }
    for (position, &value) in exit.args.iter().enumerate() {
        if let Def::Result(definer, at) = rw.origin(value)
            && definer == guard.op
        {
            let (arg, computed) = (rw.args(body)[position], rw.operands(then_exit)[at]);
            rw.replace_uses(arg, computed);
        }
    }
    let start = rw.first_op(body).expect("the block has a terminator");
    inline_before(rw, start, then, &[]);
    rw.erase(then_exit);
    let fallbacks = block_and_exit(rw, guard.otherwise).map(|(_, exit)| Values::from_slice(rw.operands(exit)));
    rw.replace(guard.op, &fallbacks.unwrap_or_default())
}
