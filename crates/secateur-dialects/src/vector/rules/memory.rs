//! Loads and stores whose masks or offsets are plain.

use secateur_ir::{Body, NewOp, Op, Rewriter, Value, Values};

use super::{is_masked, masks};
use crate::memref::MemRefs;
use crate::shaped::Kind;
use crate::tensor::Tensors;
use crate::vector::verify::memory::has_dense_rows;
use crate::vector::{Load, MaskedLoad, MaskedStore, Step, Store, dims};

/// An access through a cast that only forgets sizes goes to its source.
pub fn skip_cast(rw: &mut Rewriter, op: Op) -> Option<()> {
    let at = usize::from(rw.is_vector(rw.ty(rw.operands(op)[0])));
    let base = rw.operands(op)[at];
    let source = MemRefs::finer_source(rw, base).or_else(|| Tensors::finer_source(rw, base))?;
    let updated = rw.results(op).first().copied().filter(|&result| rw.ty(result) == rw.ty(base));
    (updated.is_none() || !is_masked(rw, op)).then(|| rw.set_operand(op, at, source))?;
    updated.map_or(Some(()), |updated| Tensors::retype(rw, updated, rw.ty(source)))
}

/// The operands of an op that takes a base, indices, perhaps offsets, a mask, and what it stores or passes through.
struct Access {
    base: Value,
    indices: Values,
    mask: Value,
    vector: Value,
}

impl Access {
    /// The operands of `op`, unless that is in a `vector.mask`.
    fn of(ir: &Body, op: Op) -> Option<Self> {
        let [base, .., mask, vector] = *ir.operands(op) else { return None };
        let indices = ir.operands(op)[ir.operand_range(op, 1)].into();
        (!is_masked(ir, op)).then_some(Self { base, indices, mask, vector })
    }
}

/// Replaces `op` by the access `new`, which gets its alignment and the types of its results.
fn replace_access(rw: &mut Rewriter, op: Op, new: NewOp) -> Option<()> {
    rw.replace_with(op, new.with("alignment", rw.slot(op, 0)).results(rw.types(rw.results(op))))
}

/// With a mask that is false everywhere, a load gives what passes through and a store does nothing.
pub fn drop_masked_off(rw: &mut Rewriter, op: Op) -> Option<()> {
    let Access { base, vector, .. } =
        Access::of(rw, op).filter(|access| masks::uniform(rw, access.mask) == Some(false))?;
    let result = rw.results(op).first().map(|&result| if rw.ty(result) == rw.ty(base) { base } else { vector });
    rw.replace(op, result.as_slice())
}

/// With a mask that is true everywhere, an access to one row is a plain load or store.
pub fn drop_full_mask(rw: &mut Rewriter, op: Op) -> Option<()> {
    let Access { base, indices, mask, vector } = Access::of(rw, op)?;
    (masks::uniform(rw, mask)? && dims::of(rw, vector).len() == 1 && has_dense_rows(rw, base)).then_some(())?;
    let new = if rw.results(op).is_empty() { Store::new(vector, base, &indices) } else { Load::new(base, &indices) };
    replace_access(rw, op, new)
}

/// Whether `offsets` is a row that counts up from zero.
fn counts_up(ir: &Body, offsets: Value) -> bool {
    let listed = |constant| {
        let [row] = dims::of(ir, offsets)[..] else { return None };
        let elements = ir.elements(constant).filter(|_| !row.scalable)?;
        Some((0..row.size).all(|at| elements.get(at as usize).int().and_then(|int| int.to_i64()) == Some(at)))
    };
    ir.def::<Step>(offsets).is_some() || ir.constant(offsets).and_then(listed) == Some(true)
}

/// A gather or scatter of neighbouring elements of a memref is a masked load or store.
pub fn drop_counting_offsets(rw: &mut Rewriter, op: Op) -> Option<()> {
    let Access { base, indices, mask, vector } = Access::of(rw, op)?;
    (counts_up(rw, rw.operands(op)[indices.len() + 1]) && has_dense_rows(rw, base)).then_some(())?;
    let new = if rw.results(op).is_empty() { MaskedStore::new } else { MaskedLoad::new };
    replace_access(rw, op, new(base, &indices, mask, vector))
}
