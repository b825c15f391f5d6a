//! How `pack` and `unpack` relate a plain shape to a tiled one.

use secateur_ir::{AffineOp, Body, Extent, List, Op, Result, bail, ensure};

use super::Pack;
use super::loops::distinct_dims;
use crate::shaped::{IndexList, Indices, shape};

/// The slot of the static sizes of the tiles.
pub(super) const TILE_SLOT: usize = 2;

/// The attributes of a `pack` or an `unpack`.
#[derive(PartialEq)]
pub(super) struct Tiling {
    /// The plain dimension that each outer dimension of the tiled shape comes from.
    pub outer: List<usize>,
    /// The plain dimension that each dimension of a tile comes from.
    pub inner: List<usize>,
    /// The size of a tile.
    pub tiles: Indices,
}

/// The positions of the plain and of the tiled operand of `op`.
pub(super) fn sides(ir: &Body, op: Op) -> [usize; 2] {
    if ir.is::<Pack>(op) { [0, 1] } else { [1, 0] }
}

/// The plain and the tiled shape of `op`.
pub(super) fn shapes(ir: &Body, op: Op) -> [&[Extent]; 2] {
    sides(ir, op).map(|at| shape::of(ir, ir.operands(op)[at]))
}

/// Whether the tiles of `op` may reach beyond the plain shape.
pub(super) fn may_overhang(ir: &Body, op: Op) -> bool {
    ir.view::<Pack>(op).is_none_or(|pack| pack.padding.is_some())
}

impl Tiling {
    /// The tiling of `op`, if its attributes make sense.
    pub fn of(ir: &Body, op: Op) -> Result<Self> {
        let rank = shapes(ir, op)[0].len();
        let dims = |slot| distinct_dims(ir.slot(op, slot).and_then(|list| ir.as_i64s(list)).unwrap_or_default(), rank);
        let Some((outer, inner)) = dims(0).zip(dims(1)) else { bail!("needs distinct dimensions below {rank}") };
        let outer: List<_> = if outer.is_empty() { (0..rank).collect() } else { outer };
        ensure!(outer.len() == rank, "needs a permutation of {rank} outer dimensions");
        let tiles = IndexList::of(ir, op, ir.decl(op).group_of("tiles"), TILE_SLOT);
        tiles.verify("tile sizes", inner.len())?;
        ensure!(tiles.extents().flatten().all(|size| size > 0), "needs tile sizes above 0");
        Ok(Self { outer, inner, tiles: tiles.to_list() })
    }

    /// For each plain dimension, the position of its size among those of a tile.
    pub fn tile_positions(&self) -> List<Option<usize>> {
        let mut positions = List::from_elem(None, self.outer.len());
        self.inner.iter().enumerate().for_each(|(at, &dim)| positions[dim] = Some(at));
        positions
    }

    /// Checks that it turns `plain` into `tiled`.
    pub fn check(&self, plain: &[Extent], tiled: &[Extent], may_overhang: bool) -> Result {
        let (rank, positions) = (plain.len() + self.tiles.len(), self.tile_positions());
        ensure!(tiled.len() == rank, "needs rank {rank} in its tiled tensor");
        let (counts, tile) = tiled.split_at(plain.len());
        let ends_in_tile = self.tiles.iter().map(|size| size.extent()).eq(tile.iter().copied());
        ensure!(ends_in_tile, "needs a tiled tensor whose last sizes are those of a tile");
        for (&dim, &count) in self.outer.iter().zip(counts) {
            let (Some(size), step) = (plain[dim], positions[dim].map_or(Some(1), |at| tile[at])) else { continue };
            let divides = step.or(count).is_none_or(|divisor| size.checked_rem(divisor).unwrap_or(size) == 0);
            ensure!(may_overhang || divides, "needs a padding value, for its tiles do not divide dimension {dim}");
            if let Some((count, wanted)) = count.zip(step.and_then(|step| AffineOp::CeilDiv.apply(size, step))) {
                ensure!(count == wanted, "needs the outer size {wanted} for dimension {dim}, but has {count}");
            }
        }
        Ok(())
    }
}

pub(super) fn verify(ir: &Body, op: Op) -> Result {
    let ([plain, tiled], operands) = (shapes(ir, op), ir.operands(op));
    shape::check_elements(ir, ir.ty(operands[0]), ir.ty(operands[1]))?;
    Tiling::of(ir, op)?.check(plain, tiled, may_overhang(ir, op))
}
