//! Simplifying `pack` and `unpack`.

use secateur_ir::{Attr, Body, Folded, Op, Rewriter};

use super::tiling::{self, TILE_SLOT, Tiling};
use super::{Pack, Unpack, copies, sizes};
use crate::shaped::shape::{self, Shape};
use crate::shaped::slice::Slice;
use crate::shaped::{Index, index_list};
use crate::tensor::ExtractSlice;

/// A splat stays one, if any padding has its value.
pub(super) fn fold_pack(ir: &Body, op: Op, constants: &[Option<Attr>]) -> Option<Folded> {
    let scalar = ir.splat(constants[0]?)?;
    let padding = ir.view::<Pack>(op)?.padding;
    let pads_alike = padding.is_none_or(|padding| constants[2] == ir.splat_attr(ir.ty(padding), scalar));
    pads_alike.then(|| copies::fold_splat(ir, op, constants))?
}

/// Replaces `op` by the source of `inner`, if they tile alike and that has its type.
fn cancel(rw: &mut Rewriter, op: Op, inner: Op) -> Option<()> {
    let source = rw.operands(inner)[0];
    (rw.ty(source) == rw.ty(rw.result(op)) && Tiling::of(rw, op).ok()? == Tiling::of(rw, inner).ok()?)
        .then(|| rw.replace(op, &[source]))?
}

/// `pack(unpack(t))` is `t`, if it needs no padding, for then `unpack` has dropped nothing.
pub(super) fn pack_of_unpack(rw: &mut Rewriter, op: Op) -> Option<()> {
    let Pack { source, padding: None, .. } = rw.view(op)? else { return None };
    cancel(rw, op, rw.def::<Unpack>(source)?.op)
}

/// `unpack(pack(t))` is `t`. A dynamic size could hide that `unpack` drops more than the padding.
pub(super) fn unpack_of_pack(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (pack, [plain, _]) = (rw.def::<Pack>(rw.operands(op)[0])?, tiling::shapes(rw, op));
    Tiling::of(rw, op).ok()?.inner.iter().all(|&dim| plain[dim].is_some()).then(|| cancel(rw, op, pack.op))?
}

/// Tiles that divide their dimensions need no padding.
pub(super) fn drop_padding(rw: &mut Rewriter, op: Op) -> Option<()> {
    rw.view::<Pack>(op)?.padding?;
    let (tiling, [plain, tiled]) = (Tiling::of(rw, op).ok()?, tiling::shapes(rw, op));
    let divides = |(&dim, tile): (&usize, &Index)| {
        tile.extent().is_some_and(|tile| tile == 1 || plain[dim].is_some_and(|size| size % tile == 0))
    };
    (tiling.inner.iter().zip(&tiling.tiles).all(divides) && tiling.check(plain, tiled, false).is_ok())
        .then(|| rw.set_group(op, "padding", &[]))
}

/// The operands lose casts that only forget sizes, and share the sizes of the dimensions that are not tiled.
pub(super) fn share_tiled_sizes(rw: &mut Rewriter, op: Op) -> Option<()> {
    let sides = tiling::sides(rw, op);
    tiling::shapes(rw, op).iter().any(|shape| shape.contains(&None)).then_some(())?;
    let mut tiling = Tiling::of(rw, op).ok()?;
    let [mut plain, mut tiled] =
        sides.map(|at| Shape::from_slice(shape::of(rw, sizes::uncast(rw, rw.operands(op)[at]))));
    let positions = tiling.tile_positions();
    for (at, &dim) in tiling.outer.iter().enumerate().filter(|&(_, &dim)| positions[dim].is_none()) {
        (plain[dim], tiled[at]) = (plain[dim].or(tiled[at]), tiled[at].or(plain[dim]));
    }
    for (tile, &size) in tiling.tiles.iter_mut().zip(&tiled[plain.len()..]) {
        *tile = size.filter(|&size| size > 0).map_or(*tile, Index::Static);
    }
    tiling.check(&plain, &tiled, tiling::may_overhang(rw, op)).ok()?;
    sizes::resize(rw, op, sides.into_iter().zip([plain, tiled]))?;
    index_list::store(rw, op, "tiles", TILE_SLOT, &tiling.tiles);
    Some(())
}

/// `slice(unpack(t))` is an `unpack(t)` that drops more, if the slice only cuts into the last tiles.
pub(crate) fn slice_of_unpack(rw: &mut Rewriter, op: Op) -> Option<()> {
    let ExtractSlice { source, result, .. } = rw.view(op)?;
    let unpack = rw.def::<Unpack>(source).filter(|_| rw.only_use(source).is_some())?;
    let (slice, kept, tiled) = (Slice::of(rw, op), shape::of(rw, result), shape::of(rw, unpack.source));
    let is_corner = slice.offsets.iter().all(|&offset| offset == Index::Static(0))
        && slice.strides.iter().all(|&stride| stride == Index::Static(1))
        && slice.sizes.len() == kept.len();
    (is_corner && !kept.contains(&None) && !tiled.contains(&None)).then_some(())?;
    Tiling::of(rw, unpack.op).ok()?.check(kept, tiled, true).ok()?;
    let (mut window, mut smaller) = (rw.describe(op), rw.describe(unpack.op));
    window.operands[0] = unpack.dest;
    smaller.types[0] = rw.ty(result);
    smaller.operands[1] = rw.value(window);
    rw.replace_with(op, smaller)
}
