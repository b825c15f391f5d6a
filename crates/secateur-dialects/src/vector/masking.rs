//! Masks, and the ops that a `vector.mask` can hold.
//!
//! An op in a `vector.mask` means something else than it would outside, and must stay alone there.

use secateur_ir::{Body, Op, Result, Traits, Type, View, bail, ensure};

use super::dims::{self, Dim, Dims};
use super::fields::numbers;
use super::verify::check_type;
use super::{ConstantMask, Mask, Yield};

/// An op that a `vector.mask` can hold. The function gives the dimensions of the mask, unless the op is invalid.
pub(super) struct Maskable(pub fn(&Body, Op) -> Option<Dims>);

pub(super) const LIKE_SOURCE: Maskable = Maskable(|ir, op| Some(dims::of(ir, ir.operands(op)[0])));
pub(super) const LIKE_RESULT: Maskable = Maskable(|ir, op| Some(dims::of(ir, ir.result(op))));

/// The op that the `vector.mask` `op` masks, if it has one, and the terminator after it.
pub(super) fn contents(ir: &Body, op: Op) -> Option<(Option<Op>, Op)> {
    let last = ir.last_op(ir.entry(ir.regions(op)[0])?)?;
    Some((ir.prev_op(last), last))
}

pub(super) fn verify(ir: &Body, op: Op) -> Result {
    let Mask { mask, passthru, results, .. } = View::read(ir, op);
    let Some((inner, exit)) = contents(ir, op).filter(|&(_, exit)| ir.is::<Yield>(exit)) else {
        bail!("needs a region that ends with 'vector.yield'")
    };
    ensure!(ir.args(ir.block_of(exit)).is_empty(), "needs a region with no arguments");
    ensure!(ir.types(ir.operands(exit)) == ir.types(&results), "must yield the types of its results");
    if let Some(passthru) = passthru {
        let [result] = results[..] else { bail!("needs one result to pass a value through") };
        check_type(ir, "a value to pass through", passthru, ir.ty(result))?;
    }
    let Some(inner) = inner else { return Ok(()) };
    ensure!(ir.prev_op(inner).is_none(), "can mask only one op");
    ensure!(ir.operands(exit) == ir.results(inner), "must yield the results of the op that it masks");
    let Some(maskable) = ir.interface::<Maskable>(inner) else {
        ensure!(ir.has(inner, Traits::UNKNOWN), "cannot mask '{}'", ir.op_name(inner));
        return Ok(());
    };
    maskable.0(ir, inner).map_or(Ok(()), |dims| check_type(ir, "a mask", mask, dims::vector(ir, &dims, Type::I1)))
}

/// The dimensions that the mask made by `op` has bounds for. A mask of rank 0 has one.
pub(super) fn bounded_dims(ir: &Body, op: Op) -> Dims {
    Some(dims::of(ir, ir.result(op))).filter(|dims| !dims.is_empty()).unwrap_or_else(|| Dims::from_elem(Dim::UNIT, 1))
}

pub(super) fn verify_create(ir: &Body, op: Op) -> Result {
    let rank = bounded_dims(ir, op).len();
    ensure!(ir.operands(op).len() == rank, "needs {rank} bounds");
    Ok(())
}

pub(super) fn verify_constant(ir: &Body, op: Op) -> Result {
    let (dims, bounds) = (bounded_dims(ir, op), numbers(ir, ConstantMask::read(ir, op).bounds));
    ensure!(bounds.len() == dims.len(), "needs {} bounds", dims.len());
    for (&bound, dim) in bounds.iter().zip(dims) {
        let fits = bound == 0 || bound == dim.size || (!dim.scalable && (0..dim.size).contains(&bound));
        ensure!(fits, "cannot bound a dimension of '{}' at {bound}", ir.show(ir.ty(ir.result(op))));
    }
    ensure!(!bounds.contains(&0) || bounds.iter().all(|&bound| bound == 0), "needs all bounds to be 0 if one is");
    Ok(())
}
