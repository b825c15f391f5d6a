//! The iteration space of a `vector.contract`.

use secateur_ir::{Body, Op, Result, View, bail, ensure};

use super::dims::{self, Dim, Dims};
use super::{Contract, verify};
use crate::shaped::shape;

/// The size of each dimension that `op` iterates over, or why its maps and types do not give one.
pub(super) fn space(ir: &Body, op: Op) -> Result<Dims> {
    let Contract { lhs, rhs, acc, indexing_maps, iterator_types, .. } = View::read(ir, op);
    let (maps, rank) =
        (ir.as_array(indexing_maps).unwrap_or_default(), ir.as_array(iterator_types).map_or(0, <[_]>::len));
    ensure!(maps.len() == 3, "needs an indexing map for each of its three operands");
    let mut space: Vec<Option<Dim>> = vec![None; rank];
    for (at, (&map, operand)) in maps.iter().zip([lhs, rhs, acc]).enumerate() {
        let sizes = dims::of(ir, operand);
        let fits = ir.as_map(map).is_some_and(|map| map.dims as usize == rank && map.results.len() == sizes.len());
        let Some(picks) = fits.then(|| dims::projection(ir, map)).flatten().filter(|picks| !picks.contains(&None))
        else {
            bail!("needs a map number {at} that picks {} of its {rank} dimensions", sizes.len())
        };
        for (dim, size) in picks.into_iter().flatten().zip(sizes) {
            ensure!(at < 2 || space[dim].is_some(), "has the dimension {dim} only in its result");
            ensure!(space[dim].get_or_insert(size).size == size.size, "has two sizes for the dimension {dim}");
        }
    }
    let Some(space) = space.into_iter().collect() else { bail!("has a dimension that no operand has") };
    Ok(space)
}

pub(super) fn verify(ir: &Body, op: Op) -> Result {
    let Contract { lhs, rhs, result, iterator_types, kind, .. } = View::read(ir, op);
    space(ir, op)?;
    let iterators = ir.as_array(iterator_types).unwrap_or_default();
    ensure!(iterators.iter().any(|&iterator| ir.enum_value(iterator) == 1), "needs a dimension to reduce");
    ensure!(ir.is_vector(ir.ty(result)) || ir.shaped(ir.ty(result)).is_none(), "must give a vector or a scalar");
    shape::check_elements(ir, ir.ty(lhs), ir.ty(rhs))?;
    verify::arithmetic::check_kind(ir, kind, result)
}
