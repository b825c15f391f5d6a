//! Reductions of one element, which are one step of arithmetic.

use secateur_ir::{Attr, Body, Float, NewOp, Op, OpDecl, Rewriter, Type, Value, View};

use super::{is_masked, reshape, window};
use crate::arith::{
    AddF, AddI, AndI, MaxNumF, MaxSI, MaxUI, MaximumF, MinNumF, MinSI, MinUI, MinimumF, MulF, MulI, OrI, Select, XOrI,
};
use crate::shaped::{Index, Indices};
use crate::vector::dims::{self, Dim};
use crate::vector::fields::COMBINING;
use crate::vector::{Mask, MultiReduction, Reduction, masking};

const ON_INTEGERS: &[(&str, &OpDecl)] = &[
    ("add", AddI::DECL),
    ("mul", MulI::DECL),
    ("minui", MinUI::DECL),
    ("minsi", MinSI::DECL),
    ("maxui", MaxUI::DECL),
    ("maxsi", MaxSI::DECL),
    ("and", AndI::DECL),
    ("or", OrI::DECL),
    ("xor", XOrI::DECL),
];

const ON_FLOATS: &[(&str, &OpDecl)] = &[
    ("add", AddF::DECL),
    ("mul", MulF::DECL),
    ("minnumf", MinNumF::DECL),
    ("maxnumf", MaxNumF::DECL),
    ("minimumf", MinimumF::DECL),
    ("maximumf", MaximumF::DECL),
];

/// The op of `arith` that combines elements of the type `element` as `kind` says.
fn combiner(ir: &Body, kind: Attr, element: Type) -> Option<&'static OpDecl> {
    let is_integer = element == Type::INDEX || ir.is_signless(element);
    let ops = if is_integer { ON_INTEGERS } else { ir.float_format(element).map(|_| ON_FLOATS)? };
    let name = COMBINING.keywords(ir.enum_value(kind)).next()?;
    ops.iter().find(|&&(known, _)| known == name).map(|&(_, decl)| decl)
}

/// The reduction that `op` is or masks, and the mask. Only the `vector.mask` can replace a masked one.
fn reduction_at<V: View>(ir: &Body, op: Op) -> Option<(V, Option<Value>)> {
    match ir.view(op) {
        Some(Mask { mask, passthru: None, .. }) => Some((ir.view(masking::contents(ir, op)?.0?)?, Some(mask))),
        _ => Some((ir.view(op).filter(|_| !is_masked(ir, op))?, None)),
    }
}

/// `vector` without its dimensions of size 1, in the shape of `like`, which may be a scalar.
fn squeeze(rw: &mut Rewriter, vector: Value, like: Type) -> Value {
    if rw.is_vector(like) {
        return reshape(rw, vector, rw.with_element(like, rw.element(rw.ty(vector))));
    }
    rw.value(window::extract(rw, vector, &Indices::from_elem(Index::Static(0), dims::of(rw, vector).len())))
}

fn zero(rw: &mut Rewriter, ty: Type) -> Value {
    match rw.float_format(ty) {
        Some(format) => rw.make_splat(Float::from_bits(format, 0), ty),
        None => rw.make_int(0, ty),
    }
}

/// Replaces `op` by `combined` where there is no mask or it is true, and by `acc` elsewhere.
fn replace_where(rw: &mut Rewriter, op: Op, mask: Option<Value>, combined: Value, acc: Value) -> Option<()> {
    let result = mask.map_or(combined, |mask| rw.value(Select::new(mask, combined, acc)));
    rw.replace(op, &[result])
}

/// `reduction(v, acc)` is `v[0] op acc` if `v` has one element.
pub fn reduce_one_element(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (Reduction { source, acc, result, kind, fastmath, .. }, mask) = reduction_at(rw, op)?;
    let ty = Some(rw.ty(result)).filter(|_| dims::of(rw, source).iter().all(|&dim| dim == Dim::UNIT))?;
    let combiner = combiner(rw, kind, ty)?;
    (acc.is_some() || mask.is_none() || combiner == AddI::DECL || combiner == AddF::DECL).then_some(())?;
    let (mask, element) = (mask.map(|mask| squeeze(rw, mask, ty)), squeeze(rw, source, ty));
    let Some(acc) = acc else {
        // What a false mask leaves is the sum of nothing.
        let otherwise = mask.map_or(element, |_| zero(rw, ty));
        return replace_where(rw, op, mask, element, otherwise);
    };
    let mut new = NewOp::new(combiner).group(&[element]).group(&[acc]);
    if rw.float_format(ty).is_some() {
        new.set("fastmath", fastmath);
    }
    let combined = rw.value(new);
    replace_where(rw, op, mask, combined, acc)
}

/// `multi_reduction(v, acc)` is `acc op v` if it only reduces dimensions of size 1.
pub fn reduce_unit_dims(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (MultiReduction { source, acc, kind, reduced, .. }, mask) = reduction_at(rw, op)?;
    let (all, ty) = (dims::of(rw, source), rw.ty(acc));
    rw.as_i64s(reduced)?.iter().all(|&dim| all[dim as usize] == Dim::UNIT).then_some(())?;
    let combiner = combiner(rw, kind, rw.element(ty))?;
    let (mask, elements) = (mask.map(|mask| squeeze(rw, mask, ty)), squeeze(rw, source, ty));
    let combined = rw.value(NewOp::new(combiner).group(&[acc]).group(&[elements]));
    replace_where(rw, op, mask, combined, acc)
}
