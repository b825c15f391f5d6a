//! Simplifying the ops that only move elements.

use secateur_ir::{Attr, Body, Def, Folded, List, NewOp, Op, Rewriter, Type, Value, Values, folded};

use super::loops::{Loops, other_dims};
use super::payload::Payload;
use super::{Broadcast, Transpose, Yield, outputs};
use crate::shaped::{Index, Indices, Kind, index_list, shape};
use crate::tensor::{Dim, Empty, Tensors};

/// Creates `new`, which copies elements of its first operand into the tensor that is its second.
pub(super) fn create(rw: &mut Rewriter, new: NewOp) -> Value {
    let (loc, ty) = (rw.loc, rw.ty(new.operands[1]));
    let region = Payload::new(rw, &new.operands, loc).copy();
    rw.value(new.regions([region]).result(ty))
}

/// The size of the dimension `dim` of `tensor`.
pub(super) fn size(rw: &mut Rewriter, tensor: Value, dim: usize) -> Index {
    shape::of(rw, tensor)[dim].map(Index::Static).unwrap_or_else(|| {
        let dim = rw.make_int(dim as i64, Type::INDEX);
        Index::Dynamic(rw.value(Dim::new(tensor, dim)))
    })
}

/// The dimensions that a `transpose` or a `broadcast` lists.
fn listed(ir: &Body, list: Attr) -> List<usize> {
    ir.as_i64s(list).unwrap_or_default().iter().map(|&dim| dim as usize).collect()
}

fn list(ir: &Body, dims: impl IntoIterator<Item = usize>) -> Attr {
    ir.dense_array_attr(Type::I64, dims.into_iter().map(|dim| dim as i64))
}

/// A splat stays one, wherever its elements go.
pub(super) fn fold_splat(ir: &Body, op: Op, constants: &[Option<Attr>]) -> Option<Folded> {
    let (scalar, &result) = (ir.splat(constants[0]?)?, ir.results(op).first()?);
    folded(ir.splat_attr(ir.ty(result), scalar)?)
}

/// A copy of an array into itself does nothing.
pub(super) fn erase_self_copy(rw: &mut Rewriter, op: Op) -> Option<()> {
    let [input, output] = rw.operand_array(op)?;
    (input == output).then(|| rw.replace(op, &[input][..rw.results(op).len()]))?
}

/// An op that leaves each element where it is gives its inputs, or does nothing if it copies memrefs to themselves.
pub(super) fn erase_identity(rw: &mut Rewriter, op: Op) -> Option<()> {
    let block = rw.entry(rw.regions(op)[0])?;
    let end = rw.first_op(block).filter(|&first| rw.next_op(first).is_none() && rw.is::<Yield>(first))?;
    let (loops, operands) = (Loops::of(rw, op).ok()?, rw.operands(op));
    let &map = loops.maps.first()?;
    (loops.maps.iter().all(|&other| other == map) && loops.is_projection(map)).then_some(())?;
    drop(loops);
    let source = |(&element, &output): (&Value, &Value)| {
        let Def::Arg(owner, at) = rw.origin(element) else { return None };
        let source = *operands.get(at).filter(|_| owner == block)?;
        let (from, to) = (rw.shaped(rw.ty(source))?, rw.shaped(rw.ty(output))?);
        let can_cast = from.container == to.container && shape::types_agree(rw, rw.ty(source), rw.ty(output));
        (source == output || (rw.is_tensor(rw.ty(output)) && can_cast)).then_some(source)
    };
    let mut sources: Values =
        rw.operands(end).iter().zip(&operands[outputs(rw, op)]).map(source).collect::<Option<_>>()?;
    sources.truncate(rw.results(op).len());
    for (at, source) in sources.iter_mut().enumerate() {
        *source = Tensors::cast(rw, *source, rw.ty(rw.results(op)[at]));
    }
    rw.replace(op, &sources)
}

/// `transpose(transpose(t))` is one `transpose(t)`.
pub(super) fn merge_transposes(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (inner, outer) = (rw.def::<Transpose>(rw.operands(op)[0])?, rw.view::<Transpose>(op)?);
    let first = listed(rw, inner.permutation);
    let both = list(rw, listed(rw, outer.permutation).into_iter().map(|dim| first[dim]));
    rw.set_attr(op, "permutation", both);
    rw.set_operand(op, 0, inner.input);
    Some(())
}

/// `broadcast(broadcast(t))` is one `broadcast(t)`.
pub(super) fn merge_broadcasts(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (inner, outer) = (rw.def::<Broadcast>(rw.operands(op)[0])?, rw.view::<Broadcast>(op)?);
    let mut added = listed(rw, outer.dimensions);
    let kept = other_dims(&added, shape::of(rw, outer.init).len());
    added.extend(listed(rw, inner.dimensions).into_iter().map(|dim| kept[dim]));
    added.sort_unstable();
    let added = list(rw, added);
    rw.set_attr(op, "dimensions", added);
    rw.set_operand(op, 0, inner.input);
    Some(())
}

/// `transpose(broadcast(t))` is `broadcast(transpose(t))`, which moves fewer elements.
pub(super) fn transpose_before_broadcast(rw: &mut Rewriter, op: Op) -> Option<()> {
    let broadcast = rw.def::<Broadcast>(rw.operands(op)[0])?;
    let Transpose { input, init, permutation, .. } = rw.view(op)?;
    rw.only_use(input)?;
    let (order, added) = (listed(rw, permutation), listed(rw, broadcast.dimensions));
    let kept = other_dims(&added, order.len());
    let small_order: List<_> = order.iter().filter_map(|dim| kept.binary_search(dim).ok()).collect();
    let mut moved_to = order.clone();
    order.iter().enumerate().for_each(|(at, &dim)| moved_to[dim] = at);

    let sizes: Indices = small_order.iter().map(|&dim| size(rw, broadcast.input, dim)).collect();
    let ty = rw.tensor_type(&index_list::extents(&sizes), rw.element(rw.ty(input)));
    let empty = rw.value(Empty::new(&index_list::values(&sizes)).result(ty));
    let small = create(rw, Transpose::new(broadcast.input, empty).with("permutation", list(rw, small_order)));
    let added = list(rw, added.into_iter().map(|dim| moved_to[dim]));
    let whole = create(rw, Broadcast::new(small, init).with("dimensions", added));
    rw.replace(op, &[whole])
}
