//! Simplifying the reshapes of tensors, beyond what they share with those of memrefs.

use secateur_ir::{Attr, AttrKind, Body, Folded, Op, Rewriter, Value, View, folded};

use super::{Dim, Extract, FromElements, Reshape, Splat, Tensors};
use crate::shaped::reassociation::Groups;
use crate::shaped::{self, Kind, index_list, reshape, shape, sizes};

/// A constant in another static shape is a constant.
fn reshaped_constant(ir: &Body, op: Op, constant: Option<Attr>) -> Option<Folded> {
    let (AttrKind::Dense(from, bytes), to) = (&ir[constant?], ir.ty(ir.result(op))) else { return None };
    (ir.element_count(*from)? == ir.element_count(to)?).then(|| folded(ir.dense_bytes(to, bytes.to_vec())))?
}

/// The fold of `expand_shape` and `collapse_shape`.
pub(super) fn fold_regroup(ir: &Body, op: Op, constants: &[Option<Attr>]) -> Option<Folded> {
    reshape::fold::<Tensors>(ir, op, constants).or_else(|| reshaped_constant(ir, op, constants[0]))
}

/// Whether `value` is the size of the dimension `dim` of `tensor`.
fn is_size(ir: &Body, value: Value, tensor: Value, dim: usize) -> bool {
    let asks = |op: Dim| op.source == tensor && ir.const_i64(op.index) == Some(dim as i64);
    ir.def(value).is_some_and(asks) || sizes::size(ir, tensor, dim) == Some(shaped::Index::Dynamic(value).resolved(ir))
}

/// A `reshape` of a splat is a splat, and one to the shape that a tensor has is that tensor.
pub(super) fn fold_reshape(ir: &Body, op: Op, constants: &[Option<Attr>]) -> Option<Folded> {
    let Reshape { source, shape, result, .. } = View::read(ir, op);
    let splat = constants[0].filter(|&constant| ir.elements(constant).is_some_and(|all| all.is_splat()));
    reshaped_constant(ir, op, splat).or_else(|| {
        let sizes = ir.shape(ir.ty(source)).filter(|_| ir.ty(source) == ir.ty(result))?;
        let is_own =
            |list: FromElements| list.elements.iter().enumerate().all(|(dim, &size)| is_size(ir, size, source, dim));
        (sizes.len() < 2 || !sizes.contains(&None) || ir.def(shape).is_some_and(is_own)).then(|| folded(source))?
    })
}

/// `reshape(reshape(t, a), b)` is `reshape(t, b)`.
pub(super) fn reshape_of_reshape(rw: &mut Rewriter, op: Op) -> Option<()> {
    let source = shaped::source_of(rw, rw.operands(op)[0], Reshape::DECL)?;
    let counts = rw.element_count(rw.ty(source)).zip(rw.element_count(rw.ty(rw.result(op))));
    counts.is_none_or(|(from, to)| from == to).then(|| rw.set_operand(op, 0, source))
}

/// `dim(reshape(t, shape), i)` is `shape[i]`.
pub(super) fn dim_of_reshape(rw: &mut Rewriter, op: Op) -> Option<()> {
    let [source, index] = rw.operand_array(op)?;
    let size = rw.value(Extract::new(rw.def::<Reshape>(source)?.shape, &[index]));
    sizes::replace_dim(rw, op, size)
}

/// A `splat` or a `from_elements` is made in the static shape that it is given next.
pub(super) fn regroup_elements(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (source, (from, to)) = (rw.definer(rw.operands(op)[0])?, shaped::source_and_result(rw, op));
    ((rw.is::<Splat>(source) || rw.is::<FromElements>(source)) && shape::is_static(rw, from)).then_some(())?;
    let mut new = rw.describe(source);
    new.types[0] = to;
    rw.replace_with(op, new)
}

/// `collapse(cast(t))` is `cast(collapse(t))`.
pub(super) fn collapse_of_cast(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (source, groups, result) = (Tensors::finer_source(rw, rw.operands(op)[0])?, Groups::of(rw, op), rw.result(op));
    let sizes = groups.collapse(shape::of(rw, source));
    groups.check(shape::of(rw, source), &sizes).ok()?;
    rw.set_operand(op, 0, source);
    Tensors::retype(rw, result, shape::with(rw, rw.ty(result), &sizes))
}

/// In `expand(cast(t))`, the constants into which a size of `t` is split go into the types.
pub(super) fn expand_of_cast(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (cast, result) = (rw.operands(op)[0], rw.result(op));
    let (source, groups) = (Tensors::finer_source(rw, cast)?, Groups::of(rw, op));
    let (mut sizes, known) = (reshape::output_sizes(rw, op).to_list(), shape::of(rw, source));
    for dim in groups.iter().zip(known).filter(|(_, size)| size.is_some()).flat_map(|(group, _)| group) {
        sizes[dim] = sizes[dim].resolved_if(rw, |size| size >= 0);
    }
    let high = shape::join(&index_list::extents(&sizes), shape::of(rw, result))?;
    let low = groups.collapse(&high);
    (high[..] != *shape::of(rw, result) && shape::agree(&low, known) && groups.check(&high, &low).is_ok())
        .then_some(())?;
    let source = Tensors::cast(rw, source, shape::with(rw, rw.ty(cast), &low));
    rw.set_operand(op, 0, source);
    reshape::set_output_sizes(rw, op, &sizes);
    Tensors::retype(rw, result, shape::with(rw, rw.ty(result), &high))
}
