//! Cancelling trips between tensors and buffers.

use secateur_ir::{Body, NewOp, Op, OpDecl, Rewriter, Type, Value, Values};

use super::{AllocTensor, ToBuffer, ToTensor, writers_after};
use crate::memref::{self, MemRefs};
use crate::shaped::{self, Kind, layout, shape, sizes};

/// An op of the `tensor` dialect, which a build may lack.
fn tensor_op(ir: &Body, name: &str) -> Option<&'static OpDecl> {
    ir.dialect(b"tensor")?.all_ops().find(|decl| decl.name == name)
}

/// Whether `later` closely follows `op` in its block, and nothing between them changes memory.
fn is_undisturbed(ir: &Body, op: Op, later: Op) -> bool {
    ir.block_of(op) == ir.block_of(later) && writers_after(ir, op, Some(later)).next() == Some(later)
}

/// The tensor whose elements `buffer` still holds when `reader` runs.
fn held_tensor(ir: &Body, buffer: Value, reader: Op) -> Option<Value> {
    let ToBuffer { op, tensor, read_only, .. } = ir.def(buffer)?;
    (read_only.is_some() || is_undisturbed(ir, op, reader)).then_some(tensor)
}

/// `to_tensor(to_buffer(t))` is `t`.
pub(super) fn tensor_round_trip(rw: &mut Rewriter, op: Op) -> Option<()> {
    let tensor = held_tensor(rw, rw.operands(op)[0], op).filter(|&tensor| rw.ty(tensor) == rw.ty(rw.result(op)))?;
    rw.replace(op, &[tensor])
}

/// `to_buffer(to_tensor(m))` is `m`, or a copy of it if no cast is sure to give the layout and the memory space.
pub(super) fn buffer_round_trip(rw: &mut Rewriter, op: Op) -> Option<()> {
    let ToTensor { op: inner, buffer, .. } = rw.def(rw.operands(op)[0])?;
    let (from, to) = (rw.ty(buffer), rw.ty(rw.result(op)));
    is_undisturbed(rw, inner, op).then_some(())?;
    let has_layout =
        || layout::Strided::of(rw, from).zip(layout::Strided::of(rw, to)).is_some_and(|(a, b)| a.covers(&b));
    if from == to || (rw.is_memref(to) && memref::can_cast(rw, from, to) && (rw.rank(to).is_none() || has_layout())) {
        return MemRefs::replace(rw, op, buffer);
    }
    let sizes = shape::Shape::from_slice(rw.shape(to)?);
    (shape::agree(rw.shape(from)?, &sizes) && layout::symbol_count(rw, to) == Some(0)).then_some(())?;
    let size = |dim: usize| {
        let dim = rw.make_int(dim as i64, Type::INDEX);
        rw.value(memref::Dim::new(buffer, dim))
    };
    let sizes: Values = (0..sizes.len()).filter(|&dim| sizes[dim].is_none()).map(size).collect();
    let copy = rw.value(memref::Alloc::new(&sizes, &[]).result(to));
    rw.create(memref::MemCopy::new(buffer, copy));
    rw.replace(op, &[copy])
}

/// `to_buffer(tensor.cast(t))` is `memref.cast(to_buffer(t))`.
pub(super) fn buffer_of_cast(rw: &mut Rewriter, op: Op) -> Option<()> {
    let ToBuffer { tensor, buffer, .. } = rw.view(op)?;
    let source = shaped::source_of(rw, tensor, tensor_op(rw, "tensor.cast")?)?;
    let (old, sizes) = (rw.ty(buffer), rw.shape(rw.ty(source))?);
    (rw.is_memref(old) && rw.shape(old).is_none_or(|old| shape::covers(sizes, old))).then_some(())?;
    let ty = shape::with(rw, old, sizes);
    rw.set_operand(op, 0, source);
    MemRefs::retype(rw, buffer, ty)
}

/// `load(to_buffer(t), i)` is `extract(t, i)`.
pub(crate) fn load_of_tensor(rw: &mut Rewriter, op: Op) -> Option<()> {
    let tensor = held_tensor(rw, rw.operands(op)[0], op).filter(|&tensor| rw.rank(rw.ty(tensor)).is_some())?;
    rw.replace_with(op, NewOp::new(tensor_op(rw, "tensor.extract")?).group(&[tensor]).group(&rw.operands(op)[1..]))
}

/// `memref.dim(to_buffer(t), i)` is `tensor.dim(t, i)`.
pub(crate) fn dim_of_buffer(rw: &mut Rewriter, op: Op) -> Option<()> {
    let [buffer, index] = rw.operand_array(op)?;
    let tensor = rw.def::<ToBuffer>(buffer)?.tensor;
    (rw.is_tensor(rw.ty(tensor)) && rw.rank(rw.ty(tensor)) != Some(0)).then_some(())?;
    rw.replace_with(op, NewOp::new(tensor_op(rw, "tensor.dim")?).group(&[tensor]).group(&[index]))
}

/// `tensor.dim(to_tensor(m), i)` is `memref.dim(m, i)`, and a copy of a tensor has its sizes.
#[cfg(feature = "tensor")]
pub(crate) fn dim_of_tensor(rw: &mut Rewriter, op: Op) -> Option<()> {
    let [tensor, index] = rw.operand_array(op)?;
    if let Some(AllocTensor { copy: Some(original), .. }) = rw.def(tensor) {
        rw.set_operand(op, 0, original);
        return Some(());
    }
    let buffer = rw.def::<ToTensor>(tensor)?.buffer;
    (rw.is_memref(rw.ty(buffer)) && rw.rank(rw.ty(buffer)) != Some(0)).then_some(())?;
    rw.replace_with(op, memref::Dim::new(buffer, index))
}

/// `alloc_tensor(4) : ?xf32` is `cast(alloc_tensor() : 4xf32)`.
pub(super) fn make_tensor_static(rw: &mut Rewriter, op: Op) -> Option<()> {
    let cast = tensor_op(rw, "tensor.cast")?;
    rw.view::<AllocTensor>(op)?.copy.is_none().then(|| sizes::make_static(rw, op, cast))?
}
