//! Checking what the fields of the ops cannot say.

use secateur_ir::{AttrKind, Body, Effects, Op, Result, Symbols, Type, Value, View, bail, ensure};

use super::syntax::Transfer;
use super::{
    ATOMIC_KIND, AtomicRmw, AtomicYield, DmaWait, ExtractStridedMetadata, GenericAtomicRmw, GetGlobal, Global, Realloc,
    Reshape, Transpose, metadata, view_types,
};
use crate::shaped::layout::{self, Strided, layout_and_space};
use crate::shaped::slice::Slice;
use crate::shaped::{self, reshape, shape, sizes};

pub(super) fn alloc(ir: &Body, op: Op) -> Result {
    let (ty, given) = (ir.ty(ir.result(op)), ir.operand_range(op, 1).len());
    let wanted = layout::symbol_count(ir, ty).unwrap_or(given);
    ensure!(wanted == given, "has {given} of the {wanted} symbols that '{}' needs", ir.show(ty));
    sizes::verify(ir, op)
}

pub(super) fn realloc(ir: &Body, op: Op) -> Result {
    let Realloc { size, result, .. } = View::read(ir, op);
    ensure!(size.is_none() == shape::is_static(ir, ir.ty(result)), "takes a size exactly if its result is dynamic");
    row_major_in_one_space(ir, op).and_then(|(from, to)| shape::check_elements(ir, from, to))
}

pub(super) fn alloca_scope(ir: &Body, op: Op) -> Result {
    ensure!(ir.entry(ir.regions(op)[0]).is_some_and(|block| ir.args(block).is_empty()), "takes no region arguments");
    Ok(())
}

pub(super) fn global(ir: &Body, op: Op) -> Result {
    let Global { ty, initial_value, .. } = View::read(ir, op);
    let Some((value, ty)) = initial_value.zip(ir.as_type(ty)) else { return Ok(()) };
    let fits = |given| ir.shape(given) == ir.shape(ty) && ir.element(given) == ir.element(ty);
    let is_valid = match ir[value] {
        AttrKind::Unit | AttrKind::Opaque(..) => true,
        AttrKind::Str(..) => false,
        _ => ir.attr_type(value).is_some_and(fits),
    };
    ensure!(is_valid, "must start uninitialized, or with the elements of a '{}'", ir.show(ty));
    Ok(())
}

pub(super) fn get_global(ir: &Body, op: Op, symbols: Symbols) -> Result {
    let GetGlobal { name, result, .. } = View::read(ir, op);
    let global = ir.as_symbol(name).and_then(|name| symbols.get(name)).and_then(|(module, op)| module.view(op));
    let Some(ty) = global.and_then(|global: Global| ir.as_type(global.ty)) else {
        bail!("refers to {}, which is not a 'memref.global' of this module", ir.show_attr(name))
    };
    expect_result(ir, result, ty)
}

pub(super) fn copy(ir: &Body, op: Op) -> Result {
    shape::check_alike(ir, ir.ty(ir.operands(op)[0]), ir.ty(ir.operands(op)[1]))
}

pub(super) fn atomic_rmw(ir: &Body, op: Op) -> Result {
    let AtomicRmw { kind, value, .. } = View::read(ir, op);
    let kind = ATOMIC_KIND.keywords(ir.enum_value(kind)).next().unwrap_or_default();
    let suits = kind == "assign" || kind.ends_with('f') == ir.float_format(ir.ty(value)).is_some();
    ensure!(suits, "cannot apply '{kind}' to '{}'", ir.show(ir.ty(value)));
    shaped::verify_indices::<1>(ir, op)
}

pub(super) fn generic_atomic_rmw(ir: &Body, op: Op) -> Result {
    let GenericAtomicRmw { body, result, .. } = View::read(ir, op);
    let (block, ty) = (ir.entry(body).expect("the region has a block"), ir.ty(result));
    ensure!(ir.types(ir.args(block))[..] == [ty], "needs a region that takes one '{}'", ir.show(ty));
    if let Some(inner) = ir.ops(block).find(|&inner| ir.may(inner, Effects::ANY)) {
        return Err(ir.error(inner, "has an effect, which the region of an atomic update cannot have"));
    }
    match ir.last_op(block).and_then(|last| ir.view::<AtomicYield>(last)) {
        Some(exit) if ir.ty(exit.value) != ty => Err(ir.error(exit.op, format!("must yield a '{}'", ir.show(ty)))),
        _ => shaped::verify_indices::<0>(ir, op),
    }
}

pub(super) fn dma_start(ir: &Body, op: Op) -> Result {
    let Some(Transfer { places, count, stride }) = Transfer::of(ir, op) else {
        bail!("needs a source, a target, a count and a tag, each memref with its indices, then none or two strides")
    };
    let mut numbers = places.iter().flat_map(|place| &place[1..]).chain([&count]).chain(stride);
    ensure!(numbers.all(|&number| ir.ty(number) == Type::INDEX), "needs indices, counts and strides of type 'index'");
    Ok(())
}

pub(super) fn dma_wait(ir: &Body, op: Op) -> Result {
    let DmaWait { tag, indices, .. } = View::read(ir, op);
    shaped::check_index_count(ir, tag, indices.len())
}

pub(super) fn distinct_objects(ir: &Body, op: Op) -> Result {
    let types = ir.types(ir.operands(op));
    ensure!(!types.is_empty() && types == ir.types(ir.results(op)), "needs operands, and results of their types");
    Ok(())
}

pub(super) fn strided_metadata(ir: &Body, op: Op) -> Result {
    let ExtractStridedMetadata { source, base, sizes, .. } = View::read(ir, op);
    let rank = shape::of(ir, source).len();
    ensure!(sizes.len() == rank, "must give {rank} sizes and strides, but gives {}", sizes.len());
    expect_result(ir, base, layout::with_layout(ir, ir.ty(source), &[], None))
}

fn expect_result(ir: &Body, result: Value, ty: Type) -> Result {
    ensure!(ir.ty(result) == ty, "must give a '{}', but gives a '{}'", ir.show(ty), ir.show(ir.ty(result)));
    Ok(())
}

/// The types of the source and the result, which must be in the same memory space.
fn in_one_space(ir: &Body, op: Op) -> Result<(Type, Type)> {
    let (from, to) = shaped::source_and_result(ir, op);
    ensure!(layout_and_space(ir, from).1 == layout_and_space(ir, to).1, "cannot change the memory space");
    Ok((from, to))
}

fn check_row_major(ir: &Body, op: Op) -> Result {
    let (from, to) = shaped::source_and_result(ir, op);
    match [from, to].into_iter().find(|&ty| !layout::is_identity(ir, ty) && !layout::is_unknown(ir, ty)) {
        Some(ty) => bail!("needs the default layout in '{}'", ir.show(ty)),
        None => Ok(()),
    }
}

fn row_major_in_one_space(ir: &Body, op: Op) -> Result<(Type, Type)> {
    check_row_major(ir, op).and_then(|()| in_one_space(ir, op))
}

/// Whether nothing can be said of how the layouts of the source and the result relate.
fn has_unknown_layout(ir: &Body, op: Op) -> bool {
    let (from, to) = shaped::source_and_result(ir, op);
    layout::is_unknown(ir, from) || layout::is_unknown(ir, to)
}

pub(super) fn byte_view(ir: &Body, op: Op) -> Result {
    row_major_in_one_space(ir, op).and_then(|_| sizes::verify(ir, op))
}

pub(super) fn reshape(ir: &Body, op: Op) -> Result {
    let Reshape { source, shape, result, .. } = View::read(ir, op);
    shape::check_elements(ir, ir.ty(source), ir.ty(result))?;
    check_row_major(ir, op).and_then(|()| shape::check_listed(ir, shape, ir.ty(result)))
}

pub(super) fn subview(ir: &Body, op: Op) -> Result {
    let (from, to) = in_one_space(ir, op)?;
    let Some(whole) = ir.shape(from) else { bail!("needs a ranked source") };
    let slice = Slice::checked(ir, op, whole.len(), whole.len())?;
    shape::check_elements(ir, from, to)?;
    if view_types::kept_dims(ir, from, &slice, to).is_none() && !has_unknown_layout(ir, op) {
        match view_types::subview(ir, from, &slice, &Vec::from_iter(0..whole.len())) {
            Some(ty) => bail!("must give a '{}', or that without dimensions of size 1", ir.show(ty)),
            None => bail!("needs a source with strides, but has '{}'", ir.show(from)),
        }
    }
    slice.check_bounds(whole)
}

pub(super) fn reinterpret_cast(ir: &Body, op: Op) -> Result {
    let (from, to) = in_one_space(ir, op)?;
    Slice::checked(ir, op, 1, shape::of_type(ir, to).len())?;
    let given: shape::Shape = metadata::of_reinterpretation(ir, op).map(shaped::Index::extent).collect();
    let is_given = metadata::of_type(ir, to).is_none_or(|claimed| shape::covers(&given, &claimed));
    ensure!(is_given, "does not set the offset, sizes and strides that '{}' claims", ir.show(to));
    shape::check_elements(ir, from, to)
}

pub(super) fn expand_shape(ir: &Body, op: Op) -> Result {
    let (groups, (from, to)) = (reshape::check_expand(ir, op)?, in_one_space(ir, op)?);
    let (listed, high) = (reshape::output_sizes(ir, op).extents().collect::<shape::Shape>(), shape::of_type(ir, to));
    ensure!(shape::covers(&listed, high), "must list the static sizes of its result as numbers");
    match view_types::expanded(ir, from, &groups, high) {
        Some(ty) if !has_unknown_layout(ir, op) => expect_result(ir, ir.result(op), ty),
        _ => Ok(()),
    }
}

pub(super) fn collapse_shape(ir: &Body, op: Op) -> Result {
    let (groups, (from, _)) = (reshape::check_collapse(ir, op)?, in_one_space(ir, op)?);
    match view_types::collapsed(ir, from, &groups) {
        _ if has_unknown_layout(ir, op) => Ok(()),
        Some(ty) => expect_result(ir, ir.result(op), ty),
        None => bail!("cannot merge dimensions of '{}' that have gaps between them", ir.show(from)),
    }
}

pub(super) fn transpose(ir: &Body, op: Op) -> Result {
    let (Transpose { permutation, .. }, (from, to)) = (View::read(ir, op), in_one_space(ir, op)?);
    let rank = shape::of_type(ir, from).len();
    let Some(order) = view_types::permutation(ir, permutation, rank) else {
        bail!("needs a permutation of {rank} dimensions")
    };
    if let Some(ty) = view_types::transposed(ir, from, &order).filter(|_| !has_unknown_layout(ir, op)) {
        let is_same = ir.shape(ty) == ir.shape(to) && Strided::of(ir, ty) == Strided::of(ir, to);
        ensure!(is_same, "must give a '{}', but gives a '{}'", ir.show(ty), ir.show(to));
    }
    shape::check_elements(ir, from, to)
}
