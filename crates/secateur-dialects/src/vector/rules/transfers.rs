//! Proving transfers in bounds, and forwarding vectors through tensors.

use secateur_ir::{Attr, Body, List, Op, Rewriter, Type, Value};

use super::{LOOKBACK, broadcast, is_masked, masks};
use crate::shaped::shape;
use crate::vector::dims::{self, Dim, Dims};
use crate::vector::transfer::Transfer;
use crate::vector::{TransferRead, TransferWrite, Transpose};

/// A dimension that constants show to fit is in bounds. So is one that repeats, once all the others are.
pub fn prove_in_bounds(rw: &mut Rewriter, op: Op) -> Option<()> {
    let transfer = Transfer::of(rw, op);
    (transfer.in_bounds.contains(&Attr::FALSE) && transfer.keeps_elements(rw)).then_some(())?;
    let (axes, sizes) = (transfer.axes(rw), dims::of(rw, transfer.vector));
    let is_known = |at: usize| transfer.in_bounds[at] == Attr::TRUE;
    let fits = |at: usize| axes[at].map(|axis| is_known(at) || transfer.fits(rw, axis, sizes[at]));
    let all_fit = (0..axes.len()).all(|at| fits(at) != Some(false));
    let proven: List<_> = (0..axes.len()).map(|at| Attr::from(fits(at).unwrap_or(all_fit || is_known(at)))).collect();
    let in_bounds = (proven[..] != *transfer.in_bounds).then(|| rw.array_attr(proven))?;
    rw.set_attr(op, "in_bounds", in_bounds);
    Some(())
}

/// A mask that is true everywhere goes.
pub fn drop_full_transfer_mask(rw: &mut Rewriter, op: Op) -> Option<()> {
    masks::uniform(rw, Transfer::of(rw, op).mask?)?.then(|| rw.set_group(op, "mask", &[]))
}

/// The parts of the transfer `op`, if it moves the elements of a tensor as they are, under no mask.
fn unmasked(ir: &Body, op: Op) -> Option<Transfer<'_>> {
    let transfer = Transfer::of(ir, op);
    let is_plain = transfer.mask.is_none() && ir.is_tensor(ir.ty(transfer.base)) && transfer.keeps_elements(ir);
    (is_plain && !is_masked(ir, op)).then_some(transfer)
}

/// The write that gives `tensor`, then the write that gives what that one updates, and so on.
fn writes(ir: &Body, tensor: Value) -> impl Iterator<Item = Op> {
    let write = |tensor| ir.definer(tensor).filter(|&op| ir.is::<TransferWrite>(op));
    std::iter::successors(write(tensor), move |&later| write(ir.operands(later)[1])).take(LOOKBACK)
}

/// Whether two transfers start at the same place, and have the same elements in the same order.
fn is_same_window(ir: &Body, a: &Transfer, b: &Transfer) -> bool {
    a.indices == b.indices && a.map == b.map && ir.ty(a.vector) == ir.ty(b.vector)
}

/// Whether constant indices show that `write` has no element of `read`, which reaches as far as `extent`.
fn misses(ir: &Body, write: &Transfer, read: &Transfer, extent: &[Dim]) -> bool {
    let is_alike = write.map == read.map && ir.ty(write.vector) == ir.ty(read.vector);
    let written = if is_alike { Dims::from_slice(extent) } else { write.extent(ir) };
    let span =
        |transfer: &Transfer, extent: &[Dim], axis: usize| Some((ir.const_i64(transfer.indices[axis])?, extent[axis]));
    let is_apart = |axis| Some(dims::are_apart(span(write, &written, axis)?, span(read, extent, axis)?));
    write.keeps_elements(ir) && (0..extent.len()).any(|axis| is_apart(axis) == Some(true))
}

/// Whether `transfer` is promised to stay within its base.
fn is_in_bounds(ir: &Body, transfer: &Transfer) -> bool {
    transfer.axes(ir).iter().zip(transfer.in_bounds).all(|(axis, &promise)| axis.is_none() || promise == Attr::TRUE)
}

/// `read(write(v, t, i), i)` is `v`, broadcast and transposed as the two maps say. Writes elsewhere may come between.
pub fn read_of_write(rw: &mut Rewriter, op: Op) -> Option<()> {
    let read = unmasked(rw, op).filter(|read| writes(rw, read.base).next().is_some())?;
    let extent = read.extent(rw);
    let write = writes(rw, read.base).find(|&write| !misses(rw, &Transfer::of(rw, write), &read, &extent))?;
    let write = unmasked(rw, write).filter(|write| write.indices == read.indices)?;
    let (wanted, written) = (read.axes(rw), write.axes(rw));
    let is_same = wanted.iter().flatten().count() == written.len() && extent == write.extent(rw);
    (is_same && is_in_bounds(rw, &read) && is_in_bounds(rw, &write)).then_some(())?;

    // The dimensions that repeat are added in front, and then moved to their places.
    let (sizes, value, ty) = (dims::of(rw, read.vector), write.vector, rw.ty(read.vector));
    let mut wide: Dims = wanted.iter().zip(sizes).filter(|(axis, _)| axis.is_none()).map(|(_, dim)| dim).collect();
    let (added, mut next_added) = (wide.len(), 0..);
    let place = |axis: &Option<usize>| match axis {
        Some(_) => Some((added + written.iter().position(|other| other == axis)?) as i64),
        None => next_added.next(),
    };
    let order: List<i64> = wanted.iter().map(place).collect::<Option<_>>()?;
    wide.extend(dims::of(rw, value));
    let value = broadcast(rw, value, dims::vector(rw, &wide, rw.element(ty)));
    if order.is_sorted() {
        return rw.replace(op, &[value]);
    }
    rw.replace_with(op, Transpose::new(value).with("permutation", rw.dense_array_attr(Type::I64, order)).result(ty))
}

/// `write(read(t, i), t, i)` is `t`. So is a write of all of `t` over all of another tensor of its type.
pub fn write_of_read(rw: &mut Rewriter, op: Op) -> Option<()> {
    let read = rw.definer(rw.operands(op)[0]).filter(|&read| rw.is::<TransferRead>(read))?;
    let (read, write) = (unmasked(rw, read)?, unmasked(rw, op)?);
    let is_whole = || {
        let whole = shape::of(rw, write.base).iter().map(|&size| size.map(Dim::fixed));
        whole.eq(write.extent(rw).into_iter().map(Some)) && write.indices.iter().all(|&at| rw.const_i64(at) == Some(0))
    };
    let is_copy = read.base == write.base || (rw.ty(read.base) == rw.ty(write.base) && is_whole());
    let tensor = (is_copy && is_same_window(rw, &read, &write)).then_some(read.base)?;
    rw.replace(op, &[tensor])
}

/// A write that a later one overwrites goes, if nothing looks at the tensors between the two.
pub fn skip_overwritten_write(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (write, mut later) = (unmasked(rw, op)?, op);
    let mut overwritten = None;
    for earlier in writes(rw, write.base) {
        if is_same_window(rw, &write, &Transfer::of(rw, earlier)) {
            overwritten = Some(rw.operands(earlier)[1]);
            break;
        }
        later = rw.only_use(rw.result(earlier)).map(|_| earlier)?;
    }
    overwritten.map(|base| rw.set_operand(later, 1, base))
}
