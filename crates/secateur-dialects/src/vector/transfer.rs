//! What `vector.transfer_read` and `vector.transfer_write` have in common.

use secateur_ir::{AffineKind, AffineMap, Attr, Body, Context, List, Op, Result, Type, Value, bail, ensure};

use super::TransferRead;
use super::dims::{self, Dim, Dims};
use super::masking::Maskable;
use super::verify::{self, check_type};
use crate::shaped::{self, shape};

/// The parts of a read or a write.
#[derive(Clone, Copy)]
pub(super) struct Transfer<'a> {
    pub base: Value,
    pub indices: &'a [Value],
    /// What is read or written.
    pub vector: Value,
    /// The operand, not that of a `vector.mask` around it.
    pub mask: Option<Value>,
    pub map: Attr,
    /// For each dimension of the vector, whether it is promised to stay within the base.
    pub in_bounds: &'a [Attr],
}

impl<'a> Transfer<'a> {
    pub fn of(ir: &'a Body, op: Op) -> Self {
        let (operands, reads) = (ir.operands(op), ir.is::<TransferRead>(op));
        let (base, vector) = if reads { (0, ir.result(op)) } else { (1, operands[0]) };
        let slot = |slot| ir.slot(op, slot).expect("it fits its fields");
        Self {
            base: operands[base],
            indices: &operands[ir.operand_range(op, base + 1)],
            vector,
            mask: operands[ir.operand_range(op, 3)].first().copied(),
            map: slot(0),
            in_bounds: ir.as_array(slot(1)).unwrap_or_default(),
        }
    }

    /// For each dimension of the vector, the one of the base that it runs along. The op must be valid.
    pub fn axes(&self, cx: &Context) -> List<Option<usize>> {
        dims::projection(cx, self.map).expect("the verifier has checked the map")
    }

    /// The dimensions of a mask: those of the vector that do not repeat, in the order of the base.
    fn mask_dims(&self, ir: &Body) -> Option<Dims> {
        (ir.as_map(self.map)?.dims as usize == self.indices.len()).then_some(())?;
        let along = dims::projection(ir, self.map)?.into_iter().zip(dims::of(ir, self.vector));
        let mut along: List<_> = along.filter_map(|(axis, dim)| Some((axis?, dim))).collect();
        along.sort_by_key(|&(axis, _)| axis);
        Some(if along.is_empty() { Dims::from_elem(Dim::UNIT, 1) } else { along.iter().map(|&(_, dim)| dim).collect() })
    }

    /// How far it reaches along each dimension of the base. The op must be valid.
    pub fn extent(&self, ir: &Body) -> Dims {
        let mut extent = Dims::from_elem(Dim::UNIT, self.indices.len());
        let along = self.axes(ir).into_iter().zip(dims::of(ir, self.vector));
        along.filter_map(|(axis, dim)| Some((axis?, dim))).for_each(|(axis, dim)| extent[axis] = dim);
        extent
    }

    /// Whether the vector has the elements of the base, and not their bits cut up anew.
    pub fn keeps_elements(&self, ir: &Body) -> bool {
        ir.element(ir.ty(self.base)) == ir.element(ir.ty(self.vector))
    }

    /// Whether types and constants show that `dim` elements along `axis` lie in the base.
    pub fn fits(&self, ir: &Body, axis: usize, dim: Dim) -> bool {
        let span = ir.const_i64(self.indices[axis]).zip(shape::of(ir, self.base)[axis]);
        !dim.scalable && span.is_some_and(|(start, size)| start >= 0 && dim.size <= size - start)
    }
}

pub(super) const MASKABLE: Maskable = Maskable(|ir, op| Transfer::of(ir, op).mask_dims(ir));

/// The map that the custom syntax leaves out: the vector runs along the last dimensions of the base.
pub(super) fn default_map(cx: &Context, base: Type, vector: Type) -> Option<Attr> {
    let (dims, sizes) = (cx.rank(base)? as u32, dims::of_type(cx, vector));
    let results = if dims == 0 && sizes[..] == [Dim::UNIT] {
        [cx.affine(AffineKind::Const(0))].into()
    } else {
        let rank = sizes.len().checked_sub(cx.rank(cx.element(base)).unwrap_or(0))? as u32;
        (dims.checked_sub(rank)?..dims).map(|dim| cx.affine(AffineKind::Dim(dim))).collect()
    };
    Some(cx.map_attr(AffineMap { dims, symbols: 0, results }))
}

/// Whether `map` gives its last dimensions, in order.
pub(super) fn is_minor_identity(cx: &Context, map: Attr) -> bool {
    cx.as_map(map).is_some_and(|map| {
        let first = map.dims.saturating_sub(map.results.len() as u32);
        map.results.iter().map(|&result| cx[result]).eq((first..map.dims).map(AffineKind::Dim))
    })
}

/// Whether the transfer `op` cannot leave its base: it checks each dimension itself, or constants show that it fits.
pub(super) fn is_safe(ir: &Body, op: Op) -> bool {
    let transfer = Transfer::of(ir, op);
    let promises = || transfer.axes(ir).into_iter().zip(transfer.in_bounds);
    let is_checked = |axis| promises().any(|(along, &promise)| along == Some(axis) && promise == Attr::FALSE);
    transfer.keeps_elements(ir)
        && transfer
            .extent(ir)
            .into_iter()
            .enumerate()
            .all(|(axis, dim)| is_checked(axis) || transfer.fits(ir, axis, dim))
}

/// The number of bits in the last dimension of `ty`, which may be a scalar.
fn row_bits(cx: &Context, ty: Type) -> Option<i64> {
    dims::of_type(cx, ty).last().map_or(1, |row| row.size).checked_mul(cx.bit_width(cx.element(ty))?.into())
}

pub(super) fn verify(ir: &Body, op: Op) -> Result {
    let transfer @ Transfer { base, indices, vector, mask, in_bounds, .. } = Transfer::of(ir, op);
    let (ty, held) = (ir.ty(vector), ir.element(ir.ty(base)));
    shaped::check_index_count(ir, base, indices.len())?;
    let is_whole = row_bits(ir, ty).zip(row_bits(ir, held)).is_none_or(|(row, one)| row.checked_rem(one) == Some(0));
    let Some(rank) = dims::of_type(ir, ty).len().checked_sub(dims::of_type(ir, held).len()).filter(|_| is_whole) else {
        bail!("cannot make a '{}' of whole elements of '{}'", ir.show(ty), ir.show(ir.ty(base)))
    };
    let Some(mask_dims) = transfer.mask_dims(ir) else {
        bail!("needs a map whose results are zeros and different ones of {} dimensions", indices.len())
    };
    let axes = transfer.axes(ir);
    ensure!(axes.len() == rank && in_bounds.len() == rank, "needs {rank} results in its map, and as many in_bounds");
    if let Some(mask) = mask {
        ensure!(!ir.is_vector(held), "cannot mask elements that are vectors");
        check_type(ir, "a mask", mask, dims::vector(ir, &mask_dims, Type::I1))?;
    }
    if ir.is::<TransferRead>(op) {
        return Ok(());
    }
    ensure!(!axes.contains(&None), "cannot repeat a dimension");
    verify::memory::update(ir, op, base)
}
