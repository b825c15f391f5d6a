//! Calls, and what their attributes say about the code after them.

use secateur_ir::{Attr, Op, Place, Rewriter, Traits, Values, View};

use crate::ll::meaning::calls::CALL;
use crate::ll::{Br, Call, CallSite, Const, Facts, Func, LandingPad, Resume, Ty, Unreachable, items};

/// A call through the address of a function of the call's type is direct.
pub fn call_known_function(rw: &mut Rewriter, op: Op) -> Option<()> {
    let call = rw.slot(op, CallSite::CALLEE).is_none().then(|| CallSite::of(rw, op))??;
    let callee = rw.constant(call.pointer?)?;
    let (module, function) = rw.symbols.get(rw.as_symbol(callee)?)?;
    let Func { function_type, variadic, facts: promised, .. } = module.view(function)?;
    let (params, results) = rw.signature(rw.as_type(function_type)?)?;
    let fixed = rw.slot(op, CallSite::FIXED_ARGS).and_then(|count| rw.as_i64(count));
    let args = &call.args[..fixed.map_or(call.args.len(), |count| count as usize)];
    let is_alike = rw.types(args)[..] == *params && rw.types(rw.results(op))[..] == *results;
    let is_plain = rw.slot(op, CallSite::SPACE).is_none() && rw.slot(op, CallSite::BUNDLES).is_none();
    let in_first_space = Ty::of(rw, rw.ty(call.pointer?)) == Ty::Pointer { space: 0 };
    (is_alike && is_plain && in_first_space && fixed.is_some() == variadic.is_some()).then_some(())?;
    // The reader weighs promises about memory against copied arguments and the caller. Here they are left out.
    let facts = (call.facts | (Facts::from_attr(rw, promised) - Facts::MEMORY)).attr(rw);
    let pointer = rw.operands(op).len() - 1;
    rw.retain_operands(op, |at| at != pointer);
    rw.set_slot(op, CallSite::CALLEE, Some(callee));
    rw.set_slot(op, CallSite::FACTS, facts);
    Some(())
}

/// `assume(true)` says nothing, nor does a lifetime marker whose slot has gone.
pub fn drop_empty_hint(rw: &mut Rewriter, op: Op) -> Option<()> {
    let [operand] = rw.operand_array(op)?;
    let (constant, facts) = (rw.constant(operand)?, Facts::of_call(rw, op));
    let is_empty = facts.contains(Facts::ASSUME) && constant == Attr::TRUE && rw.slot(op, CallSite::BUNDLES).is_none();
    let is_orphan = facts.contains(Facts::LIFETIME) && Const::of(rw, constant) == Const::Poison;
    ((is_empty || is_orphan) && rw.results(op).is_empty()).then_some(())?;
    rw.replace(op, &[])
}

/// Nothing runs after a call that does not return.
pub fn cut_after_no_return(rw: &mut Rewriter, op: Op) -> Option<()> {
    Facts::of_call(rw, op).contains(Facts::NO_RETURN).then_some(())?;
    let rest = || rw.walk_from(rw.next_op(op));
    let next = rest().find(|&next| !rw.has(next, Traits::WEAK))?;
    (!rw.is::<Unreachable>(next) && !(CALL.must_tail)(rw, op)).then_some(())?;
    let rest: Vec<_> = rest().filter(|&later| !rw.has(later, Traits::CONSTANT)).collect();
    for result in rest.iter().flat_map(|&later| rw.results(later)).copied().collect::<Vec<_>>() {
        let poison = rw.make_constant(Attr::POISON, rw.ty(result));
        rw.replace_uses(result, poison);
    }
    let end = Place::End(rw.block_of(op));
    rw.erase_all(&rest, &[]);
    rw.at(end).create(Unreachable::new());
    Some(())
}

/// An `invoke` is a call if it cannot unwind, or if its handler does nothing but go on unwinding.
pub fn invoke_to_call(rw: &mut Rewriter, op: Op) -> Option<()> {
    let &[normal, unwind] = rw.edges(op) else { return None };
    let mut handler = rw.ops(rw.target(unwind)).filter(|&op| !rw.traits(op).intersects(Traits::WEAK | Traits::POOLED));
    // Other kinds of pad also catch faults, which `nounwind` does not rule out.
    let pad: LandingPad = rw.view(handler.next()?)?;
    let resumes = |resume: Resume| resume.exception == pad.result && items(rw, pad.clauses).is_empty();
    let is_idle = handler.next().and_then(|next| rw.view(next)).is_some_and(resumes);
    drop(handler);
    (is_idle || Facts::of_call(rw, op).contains(Facts::NO_UNWIND)).then_some(())?;
    // The weights of an `invoke` are those of its edges.
    let metadata = rw.as_dict(rw.dict(op))?.iter().copied().filter(|&(kind, _)| &rw[kind] != b"prof");
    let mut call = rw.describe(op).dict(rw.dict_attr(metadata));
    (call.decl, call.edges) = (Call::DECL, Vec::new());
    let call = rw.create(call);
    if let (&[old], &[new]) = (rw.results(op), rw.results(call)) {
        rw.value_name(old).into_iter().for_each(|name| rw.set_value_name(new, name));
        rw.replace_uses(old, new);
    }
    let jump = Br::new().edge(rw.target(normal), &Values::from_slice(rw.edge_args(normal)));
    rw.create(jump);
    rw.erase(op);
    Some(())
}
