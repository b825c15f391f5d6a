//! Checking reductions and products.

use secateur_ir::{Attr, Body, Op, Result, Type, Value, View, bail, ensure};

use super::check_type;
use crate::vector::dims::{self, Dims};
use crate::vector::fields::{COMBINING, numbers};
use crate::vector::{MultiReduction, OuterProduct, Reduction, Scan};

/// Checks that `kind` can combine the elements of `value`.
pub fn check_kind(ir: &Body, kind: Option<Attr>, value: Value) -> Result {
    let element = ir.element(ir.ty(value));
    let name = COMBINING.keywords(ir.enum_value(kind)).next().unwrap_or_default();
    let fits = match name {
        "add" | "mul" => ir.bit_width(element).is_some(),
        _ if name.ends_with('f') => ir.float_format(element).is_some(),
        _ => ir.int_width(element).is_some(),
    };
    ensure!(fits, "cannot combine '{}' with '{name}'", ir.show(element));
    Ok(())
}

pub fn reduction(ir: &Body, op: Op) -> Result {
    let Reduction { source, kind, .. } = View::read(ir, op);
    ensure!(dims::of(ir, source).len() <= 1, "needs a vector of rank 0 or 1");
    check_kind(ir, Some(kind), source)
}

/// The dimensions of `source` other than `reduced`.
fn kept(ir: &Body, source: Value, reduced: &[i64]) -> Result<Dims> {
    let all = dims::of(ir, source);
    ensure!(dims::are_distinct(reduced.iter().copied(), all.len()), "must reduce some of its {} dimensions", all.len());
    let mut kept: Vec<_> = all.into_iter().map(Some).collect();
    reduced.iter().for_each(|&dim| kept[dim as usize] = None);
    Ok(kept.into_iter().flatten().collect())
}

pub fn multi_reduction(ir: &Body, op: Op) -> Result {
    let MultiReduction { source, result, reduced, .. } = View::read(ir, op);
    let kept = kept(ir, source, &numbers(ir, reduced))?;
    check_type(ir, "a result", result, dims::vector_or_scalar(ir, &kept, ir.element(ir.ty(source))))
}

pub fn scan(ir: &Body, op: Op) -> Result {
    let Scan { source, initial, kind, reduction_dim, .. } = View::read(ir, op);
    let kept = kept(ir, source, ir.as_i64(reduction_dim).as_slice())?;
    check_type(ir, "an initial value", initial, dims::vector(ir, &kept, ir.element(ir.ty(source))))?;
    check_kind(ir, Some(kind), source)
}

/// The type of the outer product of the row `lhs` and the row or scalar `rhs`.
pub fn product_type(ir: &Body, lhs: Value, rhs: Value) -> Option<Type> {
    let (mut dims, columns, element) = (dims::of(ir, lhs), dims::of(ir, rhs), ir.element(ir.ty(lhs)));
    let fits = ir.ty(rhs) == element || (columns.len() == 1 && ir.element(ir.ty(rhs)) == element);
    dims.extend(columns);
    fits.then(|| dims::vector(ir, &dims, element))
}

pub fn outer_product(ir: &Body, op: Op) -> Result {
    let OuterProduct { lhs, rhs, acc, result, kind, .. } = View::read(ir, op);
    let Some(ty) = product_type(ir, lhs, rhs) else { bail!("needs an element or a row of elements on the right") };
    check_type(ir, "a result", result, ty)?;
    acc.map_or(Ok(()), |acc| check_type(ir, "an accumulator", acc, ty))?;
    check_kind(ir, kind, result)
}
