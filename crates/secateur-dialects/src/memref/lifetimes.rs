//! Removing buffers that nothing reads, copies that move nothing, and stack scopes that free nothing.

use secateur_ir::interface::{RegionFlow, Transfer};
use secateur_ir::{Body, Effects, Op, Place, Rewriter, Traits, Values};

use super::{Alloca, AllocaScope, Dealloc, Realloc, Store};

/// A scope runs its region once, and gives what that returns.
pub(super) const SCOPE_FLOW: RegionFlow = RegionFlow(|ir, op, from, _| {
    let to = (from == op).then(|| ir.regions(op)[0]);
    [Transfer { to, operands: 0..ir.operands(from).len(), first_input: 0 }].into_iter().collect()
});

/// A buffer that is only written and freed goes, with its stores. A `realloc` still has to free its source.
pub(super) fn erase_unread_buffer(rw: &mut Rewriter, op: Op) -> Option<()> {
    let buffer = rw.result(op);
    let is_blind = |user| rw.is::<Dealloc>(user) || (rw.is::<Store>(user) && rw.operands(user)[0] != buffer);
    rw.users(buffer).all(is_blind).then_some(())?;
    rw.users(buffer).collect::<Vec<_>>().into_iter().for_each(|user| rw.erase(user));
    if let Some(Realloc { source, .. }) = rw.view(op) {
        rw.create(Dealloc::new(source));
    }
    rw.erase(op);
    Some(())
}

/// A copy onto itself, or of no element, does nothing.
pub(super) fn erase_idle_copy(rw: &mut Rewriter, op: Op) -> Option<()> {
    let [source, target] = rw.operand_array(op)?;
    let is_empty = |memref| rw.shape(rw.ty(memref)).is_some_and(|shape| shape.contains(&Some(0)));
    (source == target || is_empty(source) || is_empty(target)).then(|| rw.erase(op))
}

/// The ops whose stack buffers `scope` would free.
fn scoped_ops(ir: &Body, scope: Op) -> impl Iterator<Item = Op> {
    let firsts = move |op| ir.regions(op).iter().flat_map(|&region| ir.blocks(region)).filter_map(|at| ir.first_op(at));
    let mut pending: Vec<_> = firsts(scope).collect();
    std::iter::from_fn(move || {
        let op = pending.pop()?;
        pending.extend(ir.next_op(op));
        if !ir.has(op, Traits::STACK_SCOPE) {
            pending.extend(firsts(op));
        }
        Some(op)
    })
}

/// Whether only a terminator stands between `op` and the end of its region.
fn ends_region(ir: &Body, op: Op) -> bool {
    let block = ir.block_of(op);
    ir.only_block(ir.region_of(block)).is_some()
        && ir.next_op(op).is_some_and(|next| ir.next_op(next).is_none() && ir.may_have(next, Traits::TERMINATOR))
}

/// Whether `op` is directly in a function or a scope. A loop counts as one in theory, but lowers to none.
fn holder_is_scope(ir: &Body, op: Op) -> bool {
    match ir.parent(op) {
        Some(holder) => ir.is::<AllocaScope>(holder),
        None => ir.owner().traits.contains(Traits::STACK_SCOPE),
    }
}

/// A scope is its contents if they cannot allocate on the stack, or if another scope ends when it does.
pub(super) fn inline_scope(rw: &mut Rewriter, op: Op) -> Option<()> {
    let may_allocate = |inner| rw.is::<Alloca>(inner) || rw.effects(inner) == Effects::ANY;
    ((holder_is_scope(rw, op) && ends_region(rw, op)) || !scoped_ops(rw, op).any(may_allocate)).then_some(())?;
    let body = rw.entry(rw.regions(op)[0])?;
    let exit = rw.last_op(body)?;
    let results = Values::from_slice(rw.operands(exit));
    rw.erase(exit);
    rw.inline_block(body, Place::Before(op), &[]);
    rw.replace(op, &results)
}

/// The buffers of static size in a scope that ends with the scope around it move out to that one.
pub(super) fn hoist_from_scope(rw: &mut Rewriter, op: Op) -> Option<()> {
    let mut outermost = op;
    while ends_region(rw, outermost).then(|| !holder_is_scope(rw, outermost))? {
        // Any other holder may run its region on several threads at once.
        let is_serial =
            |&holder: &Op| rw.interface::<RegionFlow>(holder).is_some() && !rw.has(holder, Traits::STACK_SCOPE);
        outermost = rw.parent(outermost).filter(is_serial)?;
    }
    let is_fixed = |&inner: &Op| rw.is::<Alloca>(inner) && rw.operands(inner).is_empty();
    let buffers: Vec<_> = rw.ops(rw.entry(rw.regions(op)[0])?).filter(is_fixed).collect();
    buffers.into_iter().map(|buffer| rw.move_op(buffer, Place::Before(outermost))).last()
}
