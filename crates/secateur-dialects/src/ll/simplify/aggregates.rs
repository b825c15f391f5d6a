//! Structs, arrays and vectors.

use std::iter::successors;

use secateur_ir::{Attr, Body, Folded, Op, Type, folded};

use crate::ll::{Const, ExtractValue, InsertElement, InsertValue, Ty, element_constant, member_type};
use crate::numeric::fold::Constants;

/// The most insertions that an extraction looks past, and the most members of a constant that a fold builds.
const REACH: usize = 32;

/// `extract(insert(a, x, i), i) = x`, also past insertions elsewhere.
pub fn fold_extract_value(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    let ExtractValue { aggregate, path, .. } = ir.view(op)?;
    let steps = ir.as_i64s(path)?;
    if let Some(whole) = constants[0] {
        let step =
            |(part, ty), &at: &i64| element_constant(ir, part, ty, at as u64).zip(member_type(ir, ty, at as u64));
        return folded(steps.iter().try_fold((whole, ir.ty(aggregate)), step)?.0);
    }
    let insertions = successors(ir.def::<InsertValue>(aggregate), |insertion| ir.def(insertion.aggregate));
    let overlaps = |it: &InsertValue| ir.as_i64s(it.path).is_none_or(|own| own.iter().zip(steps).all(|(a, b)| a == b));
    folded(insertions.take(REACH).find(overlaps).filter(|insertion| insertion.path == path)?.value)
}

/// `insert(a, extract(a, i), i) = a`, and so it is if the rest is poison.
pub fn fold_insert_value(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    let InsertValue { aggregate, value, path, .. } = ir.view(op)?;
    match (constants, ir.as_i64s(path)?) {
        ([_, Some(Attr::POISON)], _) => folded(aggregate),
        (&[Some(whole), Some(member)], &[index]) => with_member(ir, whole, ir.ty(aggregate), index as u64, member),
        _ => {
            let source = ir.def::<ExtractValue>(value).filter(|extraction| extraction.path == path)?.aggregate;
            let is_blank = constants[0] == Some(Attr::POISON) && ir.ty(source) == ir.ty(aggregate);
            if source == aggregate || is_blank { folded(source) } else { None }
        }
    }
}

/// A small constant with one scalar member replaced.
fn with_member(ir: &Body, whole: Attr, ty: Type, index: u64, member: Attr) -> Option<Folded> {
    let count = (0..).take(REACH + 1).take_while(|&at| member_type(ir, ty, at).is_some()).count();
    let is_small = count <= REACH && !matches!(Const::of(ir, member), Const::Aggregate(_));
    (is_small && index < count as u64 && !matches!(Ty::of(ir, ty), Ty::Vector { scalable: true, .. })).then_some(())?;
    let members =
        (0..count as u64).map(|at| if at == index { Some(member) } else { element_constant(ir, whole, ty, at) });
    folded(Const::aggregate(ir, ty, &members.collect::<Option<Vec<_>>>()?))
}

/// `extract(insert(v, x, i), i) = x`
pub fn fold_extract_element(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    let [vector, index] = ir.operand_array(op)?;
    match *constants {
        [Some(whole), Some(at)] => folded(element_constant(ir, whole, ir.ty(vector), ir.as_int(at)?.to_u64()?)?),
        _ => folded(ir.def::<InsertElement>(vector).filter(|insertion| insertion.index == index)?.value),
    }
}

/// Builds a constant vector.
pub fn fold_insert_element(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    with_member(ir, constants[0]?, ir.ty(ir.result(op)), ir.as_int(constants[2]?)?.to_u64()?, constants[1]?)
}
