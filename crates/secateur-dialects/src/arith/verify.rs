//! What the fields of `arith` ops cannot say.

use secateur_ir::{Attr, AttrKind, Body, Container, Context, Op, Result, Type, TypeKind, ensure};

/// Whether `arith.constant` can produce `value` as a `ty`.
pub(super) fn is_constant(cx: &Context, value: Attr, ty: Type) -> bool {
    let has_sign = matches!(cx[ty], TypeKind::Int(..)) && !cx.is_signless(ty);
    cx.attr_type(value) == Some(ty) && !has_sign && !matches!(cx[value], AttrKind::Str(..))
}

pub(super) fn constant(ir: &Body, op: Op) -> Result {
    let (value, ty) = (ir.slot(op, 0).expect("the value is required"), ir.ty(ir.result(op)));
    ensure!(is_constant(ir, value, ty), "needs a signless integer, a float or elements, of its result's type");
    ensure!(
        !is_scalable(ir, ty) || ir.elements(value).is_some_and(|all| all.is_splat()),
        "can only be a splat if its vector is scalable"
    );
    Ok(())
}

fn is_scalable(cx: &Context, ty: Type) -> bool {
    let container = cx.shaped(ty).map(|shaped| &shaped.container);
    matches!(container, Some(Container::Vector { scalable }) if scalable.contains(&true))
}

/// Checks that the operands and the result have one shape, whatever their elements.
pub(crate) fn same_shape(ir: &Body, op: Op) -> Result {
    let result = ir.ty(ir.result(op));
    for operand in ir.operands(op).iter().map(|&operand| ir.ty(operand)) {
        let fits = match (ir.shaped(operand), ir.shaped(result)) {
            (Some(a), Some(b)) => {
                let same_container = a.container == b.container || (ir.is_memref(operand) && ir.is_memref(result));
                same_container && a.shape == b.shape
            }
            (a, b) => a.is_none() && b.is_none(),
        };
        ensure!(fits, "needs '{}' and '{}' to have the same shape", ir.show(operand), ir.show(result));
    }
    Ok(())
}

/// Checks the shapes of a cast, and that its two element types pass `test`.
fn cast(ir: &Body, op: Op, must: &str, test: impl Fn(Type, Type) -> bool) -> Result {
    let (from, to) = (ir.ty(ir.operands(op)[0]), ir.ty(ir.result(op)));
    ensure!(test(ir.element(from), ir.element(to)), "must {must}, but casts '{}' to '{}'", ir.show(from), ir.show(to));
    same_shape(ir, op)
}

pub(super) fn widens(ir: &Body, op: Op) -> Result {
    cast(ir, op, "give a wider type", |from, to| ir.bit_width(from) < ir.bit_width(to))
}

pub(super) fn narrows(ir: &Body, op: Op) -> Result {
    cast(ir, op, "give a narrower type", |from, to| ir.bit_width(from) > ir.bit_width(to))
}

pub(super) fn keeps_width(ir: &Body, op: Op) -> Result {
    cast(ir, op, "keep the width", |from, to| ir.bit_width(from) == ir.bit_width(to))
}

pub(crate) fn index_cast(ir: &Body, op: Op) -> Result {
    cast(ir, op, "have index on exactly one side", |from, to| (from == Type::INDEX) != (to == Type::INDEX))
}

pub(super) fn select(ir: &Body, op: Op) -> Result {
    let (condition, result) = (ir.ty(ir.operands(op)[0]), ir.ty(ir.result(op)));
    ensure!(
        condition == Type::I1 || condition == ir.with_element(result, Type::I1),
        "needs a condition that is i1 or has the shape of '{}', but has '{}'",
        ir.show(result),
        ir.show(condition)
    );
    Ok(())
}
