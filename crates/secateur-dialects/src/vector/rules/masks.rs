//! Masks that are true in one corner, and `vector.mask` ops that mask nothing.

use secateur_ir::{Attr, Body, Folded, Int, Op, Place, Rewriter, Type, Value, Values, View, folded};

use super::window::{self, Window};
use crate::arith::{MulI, Select};
use crate::shaped::{Index, Indices};
use crate::vector::dims::{self, Dim};
use crate::vector::fields::numbers;
use crate::vector::masking::{self, bounded_dims};
use crate::vector::{ConstantMask, CreateMask, Mask, VScale};

/// A mask that is true below a bound in each dimension.
struct Corner {
    bounds: Indices,
    /// Whether it is a `constant_mask`, in which a bound that is the size of a scalable dimension spans all of that.
    is_constant: bool,
}

impl Corner {
    fn of(ir: &Body, mask: Value) -> Option<Self> {
        let op = ir.definer(mask)?;
        let bounds = match ir.view(op) {
            Some(ConstantMask { bounds, .. }) => numbers(ir, bounds).into_iter().map(Index::Static).collect(),
            None => ir.view::<CreateMask>(op)?.bounds.iter().map(|&bound| Index::Dynamic(bound)).collect(),
        };
        Some(Self { bounds, is_constant: ir.is::<ConstantMask>(op) })
    }

    /// Replaces `op` by a mask of this kind with other bounds.
    fn replace(&self, rw: &mut Rewriter, op: Op, bounds: &[Index]) -> Option<()> {
        if self.is_constant {
            return replace_by_constant_mask(rw, op, bounds.iter().filter_map(|bound| bound.extent()).collect());
        }
        let bounds: Values = bounds.iter().map(|bound| bound.materialize(rw)).collect();
        rw.replace_with(op, CreateMask::new(&bounds).result(rw.ty(rw.result(op))))
    }
}

fn replace_by_constant_mask(rw: &mut Rewriter, op: Op, bounds: Vec<i64>) -> Option<()> {
    if bounds.contains(&0) {
        return replace_by_truth(rw, op, false);
    }
    let new = ConstantMask::new().with("bounds", rw.dense_array_attr(Type::I64, bounds));
    rw.replace_with(op, new.result(rw.ty(rw.result(op))))
}

fn replace_by_truth(rw: &mut Rewriter, op: Op, truth: bool) -> Option<()> {
    let constant = rw.make_int(truth.into(), rw.ty(rw.result(op)));
    rw.replace(op, &[constant])
}

/// What `mask` is everywhere, if it is such a constant.
pub(super) fn uniform(ir: &Body, mask: Value) -> Option<bool> {
    Some(!ir.splat(ir.constant(mask)?)?.int()?.is_zero())
}

/// A `constant_mask` that is true or false everywhere is a splat.
pub fn fold_constant_mask(ir: &Body, op: Op, _: &[Option<Attr>]) -> Option<Folded> {
    let bounds = ir.as_i64s(ir.slot(op, 0)?)?;
    let is_full = bounds.iter().zip(bounded_dims(ir, op)).all(|(&bound, dim)| bound == dim.size);
    (is_full || bounds[0] == 0).then(|| folded(ir.splat_attr(ir.ty(ir.result(op)), Int::new(1, is_full.into()))?))?
}

/// `n`, if `value` is `n * vscale` and that cannot wrap.
fn vscale_factor(ir: &Body, value: Value) -> Option<i64> {
    let is_scale = |value| ir.def::<VScale>(value).is_some();
    let scaled = || ir.def::<MulI>(value).filter(|product| is_scale(product.lhs));
    if is_scale(value) { Some(1) } else { ir.const_i64(scaled()?.rhs).filter(|&n| i32::try_from(n).is_ok()) }
}

/// A `create_mask` with constant bounds is a `constant_mask`, and one with a bound below 1 is false.
pub fn make_mask_constant(rw: &mut Rewriter, op: Op) -> Option<()> {
    if rw.operands(op).iter().any(|&bound| rw.const_i64(bound).is_some_and(|bound| bound <= 0)) {
        return replace_by_truth(rw, op, false);
    }
    let constant = |(&bound, dim): (&Value, Dim)| match dim.scalable {
        true => (vscale_factor(rw, bound)? >= dim.size).then_some(dim.size),
        false => Some(rw.const_i64(bound)?.min(dim.size)),
    };
    let bounds = rw.operands(op).iter().zip(bounded_dims(rw, op)).map(constant).collect::<Option<_>>()?;
    replace_by_constant_mask(rw, op, bounds)
}

/// A part of a mask is false if its position is past a bound, and the rest of the mask if it is below all.
pub fn extract_of_mask(rw: &mut Rewriter, op: Op) -> Option<()> {
    let source = rw.operands(op)[0];
    let mask = Corner::of(rw, source).filter(|_| window::is_plain_extract(rw, op))?;
    let (position, whole) = (window::position(rw, op), dims::of(rw, source));
    let is_inside = |((index, bound), dim): ((Index, &Index), &Dim)| match (index, bound.known(rw)?) {
        (Index::Static(index), bound) => Some(index < bound),
        (_, bound) => (bound >= dim.size && (mask.is_constant || !dim.scalable)).then_some(true),
    };
    let answers = || position.iter().zip(&mask.bounds).zip(&whole).map(is_inside);
    if answers().any(|answer| answer == Some(false)) {
        return replace_by_truth(rw, op, false);
    }
    (!position.is_empty() && answers().all(|answer| answer.is_some())).then_some(())?;
    let rest = &mask.bounds[position.len()..];
    if rest.is_empty() { replace_by_truth(rw, op, true) } else { mask.replace(rw, op, rest) }
}

/// A slice of a mask is a mask. A dynamic bound is only kept as it is: less an offset, it could wrap.
pub fn slice_of_mask(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (mask, window) = (Corner::of(rw, rw.operands(op)[0])?, Window::of(rw, op)?);
    let shifted = |(&bound, (offset, dim)): (&Index, (i64, Dim))| match bound.known(rw) {
        Some(bound) if !dim.scalable => Some(Index::Static(bound.saturating_sub(offset).clamp(0, dim.size))),
        _ => (offset == 0).then_some(bound),
    };
    let bounds: Indices = mask.bounds.iter().zip(window.spans()).map(shifted).collect::<Option<_>>()?;
    mask.replace(rw, op, &bounds)
}

/// A transposed mask is one with its bounds in another order.
pub fn transpose_of_mask(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (mask, order) = (Corner::of(rw, rw.operands(op)[0])?, numbers(rw, rw.slot(op, 0)?));
    (!order.is_empty()).then(|| mask.replace(rw, op, &dims::permuted(&mask.bounds, &order)))?
}

/// A mask that only gains or loses dimensions of size 1, in which it is true, is a mask.
pub fn cast_of_mask(rw: &mut Rewriter, op: Op) -> Option<()> {
    let source = rw.operands(op)[0];
    let mask = Corner::of(rw, source)?;
    let is_plain = |&(dim, bound): &(Dim, Index)| dim == Dim::UNIT && bound.known(rw).is_some_and(|bound| bound > 0);
    let old = bounded_dims(rw, rw.definer(source)?).into_iter().zip(mask.bounds.iter().copied());
    let mut needed = old.filter(|pair| !is_plain(pair)).peekable();
    let bound = |dim: Dim| match needed.next_if(|&(old, _)| old == dim) {
        Some((_, bound)) => Some(bound),
        None => (dim == Dim::UNIT).then_some(Index::Static(1)),
    };
    let bounds: Indices = bounded_dims(rw, op).into_iter().map(bound).collect::<Option<_>>()?;
    needed.next().is_none().then(|| mask.replace(rw, op, &bounds))?
}

/// An op under a mask that is true everywhere needs none. Nor does nothing at all, unless a value passes through.
pub fn unmask(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (Mask { mask, passthru, .. }, (inner, exit)) = (View::read(rw, op), masking::contents(rw, op)?);
    (uniform(rw, mask) == Some(true) || (inner.is_none() && passthru.is_none())).then_some(())?;
    inner.into_iter().for_each(|inner| rw.move_op(inner, Place::Before(op)));
    let results = Values::from_slice(rw.operands(exit));
    rw.replace(op, &results)
}

/// A `vector.mask` that only chooses between a value and the one that passes through is a select.
pub fn mask_as_select(rw: &mut Rewriter, op: Op) -> Option<()> {
    let ([mask, passthru], (None, exit)) = (rw.operand_array(op)?, masking::contents(rw, op)?) else { return None };
    let fits = rw.is_vector(rw.ty(passthru)) && dims::of(rw, passthru) == dims::of(rw, mask);
    fits.then(|| rw.replace_with(op, Select::new(mask, rw.operands(exit)[0], passthru)))?
}
