//! Simplifying the users of a tensor that `fill` has given one value everywhere.

use secateur_ir::{Body, Known, Op, Rewriter, Value, Values};

use super::{Fill, Pack, copies};
use crate::shaped::slice::Slice;
use crate::shaped::{Index, Indices, Kind, shape};
use crate::tensor::pad::{self, sum};
use crate::tensor::{Empty, InsertSlice, Pad, Tensors};

/// How many insertions are searched for the `fill` below them, so that a long chain costs linear time.
const MAX_INSERTIONS: usize = 16;

/// The value that `tensor` is filled with, and the tensor that was filled.
fn filled(ir: &Body, tensor: Value) -> Option<(Value, Value)> {
    let [value, dest] = ir.operand_array(ir.definer(tensor).filter(|&op| ir.is::<Fill>(op))?)?;
    (ir.ty(value) == ir.element(ir.ty(dest))).then_some((value, dest))
}

fn known(ir: &Body, value: Value) -> Known {
    ir.constant(value).map_or(value.into(), Known::Const)
}

fn replace_by_fill(rw: &mut Rewriter, op: Op, value: Value, dest: Value) -> Option<()> {
    let fill = copies::create(rw, Fill::new(&[value], &[dest]));
    Tensors::replace(rw, op, fill)
}

/// `extract(fill(x))` is `x`.
pub(crate) fn extract_of_fill(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (value, _) = filled(rw, rw.operands(op)[0])?;
    rw.replace(op, &[value])
}

/// `op(fill(x, t), fill(x, u))` is `fill(x, op(t, u))`, for an op that reshapes or joins its tensors.
pub(crate) fn fill_last(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (value, _) = filled(rw, rw.operands(op)[0])?;
    let unfilled = |&operand: &Value| match rw.is_tensor(rw.ty(operand)) {
        true => filled(rw, operand).filter(|&(other, _)| known(rw, other) == known(rw, value)).map(|(_, dest)| dest),
        false => Some(operand),
    };
    let operands: Values = rw.operands(op).iter().map(unfilled).collect::<Option<_>>()?;
    let mut new = rw.describe(op);
    new.operands.copy_from_slice(&operands);
    let dest = rw.value(new);
    replace_by_fill(rw, op, value, dest)
}

/// A copy or a transpose of `fill(x)` into `t` is `fill(x, t)`.
pub(super) fn copy_of_fill(rw: &mut Rewriter, op: Op) -> Option<()> {
    let [input, output] = rw.operand_array(op)?;
    let (value, _) = filled(rw, input).filter(|&(value, _)| rw.ty(value) == rw.element(rw.ty(output)))?;
    replace_by_fill(rw, op, value, output)
}

/// An op that writes every element of `fill(x, t)` may as well write `t`.
pub(super) fn skip_overwritten_fill(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (_, dest) = filled(rw, rw.operands(op)[1])?;
    rw.set_operand(op, 1, dest);
    Some(())
}

/// `pack(fill(x))` into `t` is `fill(x, t)`, if it pads with `x` or not at all.
pub(super) fn pack_of_fill(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (value, _) = filled(rw, rw.operands(op)[0])?;
    let Pack { dest, padding, .. } = rw.view(op)?;
    padding
        .is_none_or(|padding| known(rw, padding) == known(rw, value))
        .then(|| replace_by_fill(rw, op, value, dest))?
}

/// `fill(x)` padded with `x` is a larger `fill(x)`.
pub(crate) fn pad_of_fill(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (value, dest) = filled(rw, rw.operands(op)[0])?;
    let padded = rw.view::<Pad>(op).filter(|padded| pad::filler(rw, padded) == Some(known(rw, value)))?;
    let ([low, high], ty) = (pad::lists(rw, op).map(|widths| widths.to_list()), rw.ty(padded.result));
    let mut sizes = Values::new();
    for dim in 0..low.len() {
        if shape::of_type(rw, ty)[dim].is_none() {
            let (inner, border) = (copies::size(rw, dest, dim), sum(rw, low[dim], high[dim]));
            sizes.push(sum(rw, inner, border).materialize(rw));
        }
    }
    let empty = rw.value(Empty::new(&sizes).result(ty));
    replace_by_fill(rw, op, value, empty)
}

/// Whether two windows plainly share no element.
fn are_apart(a: &Slice, b: &Slice) -> bool {
    let span = |slice: &Slice, dim: usize| {
        let start = slice.offsets[dim].extent().filter(|_| slice.strides[dim] == Index::Static(1))?;
        Some(start..start.checked_add(slice.sizes[dim].extent()?)?)
    };
    (0..a.sizes.len())
        .filter_map(|dim| span(a, dim).zip(span(b, dim)))
        .any(|(a, b)| a.end <= b.start || b.end <= a.start)
}

/// Inserting `t` padded with `x`, where there is only `fill(x)`, is inserting `t`.
pub(crate) fn insert_pad_into_fill(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (padded, mut below) = (rw.def::<Pad>(rw.operands(op)[0])?, rw.operands(op)[1]);
    let low: Indices = pad::lists(rw, padded.op)[0].iter().map(|width| width.resolved(rw)).collect();
    let mut slice = Slice::of(rw, op);
    (slice.sizes.len() == low.len() && slice.strides.iter().all(|&stride| stride == Index::Static(1))).then_some(())?;
    for _ in 0..MAX_INSERTIONS {
        let Some(earlier) = rw.def::<InsertSlice>(below) else { break };
        below = are_apart(&slice, &Slice::of(rw, earlier.op)).then_some(earlier.dest)?;
    }
    (pad::filler(rw, &padded)? == known(rw, filled(rw, below)?.0)).then_some(())?;

    // Static bounds are verified, so the new window must be inside them even if the old one only is at run time.
    let (inner, whole) = (shape::of(rw, padded.source), shape::of(rw, below));
    let fits = |dim: usize| match shape::add(slice.offsets[dim].extent(), low[dim].extent()) {
        Some(start) => start >= 0 && whole[dim].is_none_or(|all| inner[dim].unwrap_or(1).max(1) <= all - start),
        None => true,
    };
    (0..low.len()).all(fits).then_some(())?;
    slice.offsets = slice.offsets.iter().zip(low).map(|(&offset, low)| sum(rw, offset, low)).collect();
    slice.sizes = (0..slice.sizes.len()).map(|dim| copies::size(rw, padded.source, dim)).collect();
    rw.set_operand(op, 0, padded.source);
    slice.store(rw, op);
    Some(())
}
