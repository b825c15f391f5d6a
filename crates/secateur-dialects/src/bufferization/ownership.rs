//! Removing clones and deallocations that ownership does not need.

use rustc_hash::FxHashMap;
use secateur_ir::{Body, Effects, Op, Rewriter, Type, Value, Values};

use super::{CloneBuffer, Dealloc, writers_after};
use crate::arith::OrI;
use crate::memref::{self, Alloc, ExtractStridedMetadata, MemRefs};
use crate::shaped::Kind;

/// A clone is its input, if one of the two is freed before memory changes. That deallocation goes.
pub(super) fn erase_clone(rw: &mut Rewriter, op: Op) -> Option<()> {
    let CloneBuffer { input, output, .. } = rw.view(op)?;
    (rw.ty(input) == rw.ty(output) || memref::can_cast(rw, rw.ty(input), rw.ty(output))).then_some(())?;
    let frees_clone = |user| rw.is::<memref::Dealloc>(user) && rw.block_of(user) == rw.block_of(op);
    let is_short_lived = rw.users(output).any(frees_clone);
    // What borrows only a clone that is freed later frees nothing: a callee does not own its arguments.
    let borrows_clone = |next| {
        is_short_lived
            && rw.effects(next) == Effects::ANY
            && rw.regions(next).is_empty()
            && rw.operands(next) == [output]
    };
    let next = writers_after(rw, op, None).find(|&next| !borrows_clone(next))?;
    (rw.view::<memref::Dealloc>(next)?.memref == if is_short_lived { output } else { input })
        .then(|| rw.erase(next))?;
    MemRefs::replace(rw, op, input)
}

/// The buffers that a `dealloc` may free, each with its condition.
fn entries(ir: &Body, op: Op) -> impl Iterator<Item = (Value, Value)> {
    let group = |group| ir.operands(op)[ir.operand_range(op, group)].iter().copied();
    group(0).zip(group(1))
}

fn set_entries(rw: &mut Rewriter, op: Op, entries: &[(Value, Value)]) -> Option<()> {
    let (memrefs, conditions): (Values, Values) = entries.iter().copied().unzip();
    rw.set_group(op, "memrefs", &memrefs);
    rw.set_group(op, "conditions", &conditions);
    Some(())
}

/// A `dealloc` of nothing owns nothing.
pub(super) fn erase_empty_dealloc(rw: &mut Rewriter, op: Op) -> Option<()> {
    entries(rw, op).next().is_none().then_some(())?;
    let results: Values = (0..rw.results(op).len()).map(|_| rw.make_int(0, Type::I1)).collect();
    rw.replace(op, &results)
}

/// A buffer that is never freed here, or that exists only to be freed here, leaves the list.
pub(super) fn drop_idle_buffers(rw: &mut Rewriter, op: Op) -> Option<()> {
    let is_idle = |&(memref, condition): &(Value, Value)| {
        rw.const_i64(condition) == Some(0) || (rw.only_use(memref).is_some() && rw.def::<Alloc>(memref).is_some())
    };
    let (idle, kept): (Vec<_>, Vec<_>) = entries(rw, op).partition(is_idle);
    (!idle.is_empty()).then(|| set_entries(rw, op, &kept))?
}

/// The base of a fresh buffer is that buffer.
pub(super) fn free_allocation_itself(rw: &mut Rewriter, op: Op) -> Option<()> {
    let memrefs = rw.operand_range(op, 0);
    let replace = |at| {
        let source = rw.def::<ExtractStridedMetadata>(rw.operands(op)[at])?.source;
        rw.def::<Alloc>(source).map(|_| rw.set_operand(op, at, source))
    };
    memrefs.filter_map(replace).last()
}

/// A buffer that is listed several times is listed once, and freed if any of its conditions holds.
pub(super) fn merge_freed_buffers(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (old, mut merged, mut places): (Vec<_>, Vec<(Value, Value)>, _) =
        (entries(rw, op).collect(), Vec::new(), FxHashMap::default());
    for &(memref, condition) in &old {
        let place = *places.entry(memref).or_insert(merged.len());
        match merged.get_mut(place) {
            None => merged.push((memref, condition)),
            Some((_, earlier)) if *earlier != condition => *earlier = rw.value(OrI::new(*earlier, condition)),
            Some(_) => {}
        }
    }
    (merged.len() < old.len()).then(|| set_entries(rw, op, &merged))?
}

/// A buffer that is retained several times is retained once.
pub(super) fn merge_retained_buffers(rw: &mut Rewriter, op: Op) -> Option<()> {
    let Dealloc { retained, owned, .. } = rw.view(op)?;
    let mut places = FxHashMap::default();
    let firsts: Vec<_> = retained.iter().enumerate().map(|(at, &memref)| *places.entry(memref).or_insert(at)).collect();
    (places.len() < retained.len()).then_some(())?;
    let repeats = firsts.iter().enumerate().filter(|&(at, &first)| at != first);
    repeats.for_each(|(at, &first)| rw.replace_uses(owned[at], owned[first]));
    let kept: Values = (0..retained.len()).filter(|&at| firsts[at] == at).map(|at| retained[at]).collect();
    rw.set_group(op, "retained", &kept);
    rw.retain_results(op, |at| firsts[at] == at);
    Some(())
}
