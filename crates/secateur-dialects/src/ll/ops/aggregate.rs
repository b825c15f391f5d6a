//! Taking vectors, structs and arrays apart, and putting them together.

use secateur_ir::rule::*;
use secateur_ir::{Attr, Body, Context, Op, Result, Traits, Type, Value, ensure, ops};

use super::CONST;
use crate::ll::simplify::aggregates;
use crate::ll::{DIALECT, member_type};

ops! {
    /// One element of a vector.
    ExtractElement "ll.extractelement" (vector: one VECTOR, index: one INTEGER) -> (result: one element_of(vector)) {
        traits: &[Traits::PURE],
        fold: aggregates::fold_extract_element,
    }

    /// A vector with one element replaced.
    InsertElement "ll.insertelement" (vector: one VECTOR, value: one element_of(vector), index: one INTEGER)
        -> (result: one same(vector))
    {
        traits: &[Traits::PURE],
        fold: aggregates::fold_insert_element,
    }

    /// The elements of two vectors that a constant vector of `i32` picks.
    ShuffleVector "ll.shufflevector" (lhs: one VECTOR, rhs: one same(lhs)) -> (result: one VECTOR)
        attrs(mask: one CONST)
    {
        traits: &[Traits::PURE],
    }

    /// One member of a struct or array.
    ExtractValue "ll.extractvalue" (aggregate: one ANY) -> (result: one ANY) attrs(path: one I64_LIST) {
        traits: &[Traits::PURE],
        verify: |ir, op| verify_member(ir, op, ir.result(op)),
        fold: aggregates::fold_extract_value,
    }

    /// A struct or array with one member replaced.
    InsertValue "ll.insertvalue" (aggregate: one ANY, value: one ANY) -> (result: one same(aggregate))
        attrs(path: one I64_LIST)
    {
        traits: &[Traits::PURE],
        verify: |ir, op| verify_member(ir, op, ir.operands(op)[1]),
        fold: aggregates::fold_insert_value,
    }
}

/// The type that the `path` of an `extractvalue` leads to.
pub fn nested_type(cx: &Context, aggregate: Type, path: Attr) -> Option<Type> {
    let step = |ty, &index: &i64| member_type(cx, ty, index as u64).filter(|_| !cx.is_vector(ty));
    cx.as_i64s(path)?.iter().try_fold(aggregate, step)
}

fn verify_member(ir: &Body, op: Op, member: Value) -> Result {
    let aggregate = ir.ty(ir.operands(op)[0]);
    let found = ir.slot(op, 0).and_then(|path| nested_type(ir, aggregate, path));
    ensure!(found == Some(ir.ty(member)), "finds no '{}' there in '{}'", ir.show(ir.ty(member)), ir.show(aggregate));
    Ok(())
}
