//! Making what unwinds out of a copy reach the handler of the `invoke` that it replaces.

use secateur_ir::{Block, Body, NewOp, Op, Place, Traits, Values, View};

use crate::ll::{Br, Call, CallSite, Facts, Flags, Invoke, LandingPad, Resume, items, text};

/// The `landingpad` that `invoke` unwinds to, if it is one.
pub(super) fn pad_of(ir: &Body, invoke: Op) -> Option<Op> {
    let mut ops = ir.ops(ir.target(ir.edges(invoke)[1]));
    ops.find(|&op| !ir.traits(op).intersects(Traits::WEAK | Traits::POOLED)).filter(|&op| ir.is::<LandingPad>(op))
}

/// Adapts `ops`, which were copied for `invoke`.
pub(super) fn redirect(ir: &mut Body, invoke: Op, ops: &[Op]) {
    let (pad, unwind) = (pad_of(ir, invoke).expect("the call was admitted"), ir.edges(invoke)[1]);
    let passed = Values::from_slice(ir.edge_args(unwind));
    // Backward, so that each split moves only the ops up to the previous one.
    for &op in ops.iter().rev() {
        if ir.is::<LandingPad>(op) {
            add_clauses(ir, op, pad);
        } else if ir.is::<Resume>(op) {
            let args = [&passed, ir.operands(op)].concat();
            let mut jump = Br::new().edge(past_pad(ir, pad), &args);
            ir.insert(Place::Before(op), &mut jump, ir.loc(op));
            ir.erase(op);
        } else if may_unwind(ir, op) {
            let next = ir.split_block(ir.next_op(op).expect("a call does not end a block"));
            let mut new = NewOp { decl: Invoke::DECL, ..ir.describe(op) }.with("flags", None);
            new = new.edge(next, &[]).edge(ir.block_of(pad), &passed);
            let new = ir.insert(Place::Before(op), &mut new, ir.loc(op));
            if let &[result] = ir.results(op) {
                ir.value_name(result).into_iter().for_each(|name| ir.set_value_name(ir.result(new), name));
                ir.replace_uses(result, ir.result(new));
            }
            ir.erase(op);
        }
    }
}

fn may_unwind(ir: &Body, op: Op) -> bool {
    let Some(call) = CallSite::of(ir, op).filter(|_| ir.is::<Call>(op)) else { return false };
    // Inline assembly unwinds only if a keyword before its text says so.
    let assembly = ir.slot(op, CallSite::CALLEE).filter(|_| call.callee.is_none()).map(|spelling| text(ir, spelling));
    let keywords = assembly.and_then(|assembly| assembly.split(|&byte| byte == b'"').next());
    !call.facts.intersects(Facts::NO_UNWIND | Facts::INTRINSIC)
        && keywords.is_none_or(|keywords| keywords.trim_ascii_end().ends_with(b"unwind"))
}

/// Makes `inner` stop for all that `outer` does, because its `resume` no longer unwinds.
fn add_clauses(ir: &mut Body, inner: Op, outer: Op) {
    let [own, added] = [inner, outer].map(|pad| items(ir, ir.attr(pad, "clauses")));
    let is_new = |clause: &&[_]| !own.chunks(3).any(|other| other == *clause);
    let clauses: Vec<_> = own.iter().chain(added.chunks(3).filter(is_new).flatten()).copied().collect();
    ir.set_attr(inner, "clauses", (!clauses.is_empty()).then(|| ir.array_attr(clauses)));
    ir.set_attr(inner, "flags", (Flags::of(ir, inner) | Flags::of(ir, outer)).attr(ir));
}

/// The block that goes on after `pad`, and takes the arguments of its block and then the exception.
fn past_pad(ir: &mut Body, pad: Op) -> Block {
    let (handler, exception) = (ir.block_of(pad), ir.result(pad));
    if let Some(next) = only_forwards(ir, pad) {
        return next;
    }
    let (region, loc) = (ir.region_of(handler), ir.loc(pad));
    let landing = ir.add_block(region);
    ir.move_block(landing, region, Some(handler));
    let mut args: Values = ir.types(ir.args(handler)).into_iter().map(|ty| ir.add_arg(landing, ty, loc)).collect();
    for edge in ir.incoming(handler).collect::<Vec<_>>() {
        ir.redirect(edge, landing, &Values::from_slice(ir.edge_args(edge)));
    }
    let caught = ir.add_arg(handler, ir.ty(exception), loc);
    ir.replace_uses(exception, caught);
    ir.move_op(pad, Place::End(landing));
    args.push(exception);
    ir.insert(Place::End(landing), &mut Br::new().edge(handler, &args), loc);
    handler
}

/// Where the block of `pad` jumps, if it only passes on its arguments and the exception.
fn only_forwards(ir: &Body, pad: Op) -> Option<Block> {
    let jump: Br = ir.view(ir.next_op(pad).filter(|_| ir.prev_op(pad).is_none())?)?;
    let (args, passed) = (ir.args(ir.block_of(pad)).iter().chain(ir.results(pad)), ir.edge_args(jump.dest));
    let is_private = |&value| ir.only_use(value).is_some() && ir.weak_uses(value).next().is_none();
    (args.eq(passed) && passed.iter().all(is_private)).then(|| ir.target(jump.dest))
}
