//! What ops must satisfy beyond their fields: the part of the specification's constraints that printers and rules rely
//! on, and that catches the common slips. A dynamic size agrees with any, and a quantized element with any other.

pub mod regions;
pub mod shapes;

use secateur_ir::{Body, Op, Result, Symbols, Type, Value, bail, ensure};

use super::ops::effects::Composite;
use crate::func::Func;
use crate::shaped::shape;

fn check_shapes(ir: &Body, a: Type, b: Type) -> Result {
    ensure!(a == b || shape::types_agree(ir, a, b), "needs the same shape in '{}' and '{}'", ir.show(a), ir.show(b));
    Ok(())
}

fn check_elements(ir: &Body, a: Type, b: Type) -> Result {
    let is_quantized = |ty| ir.is_opaque(ir.element(ty));
    if a == b || is_quantized(a) || is_quantized(b) { Ok(()) } else { shape::check_elements(ir, a, b) }
}

/// Checks each of `values` against the result of `op`.
#[inline]
fn against_result(ir: &Body, op: Op, values: &[Value], check: fn(&Body, Type, Type) -> Result) -> Result {
    let result = ir.ty(ir.result(op));
    values.iter().try_for_each(|&value| check(ir, ir.ty(value), result))
}

pub fn same_shape(ir: &Body, op: Op) -> Result {
    against_result(ir, op, ir.operands(op), check_shapes)
}

pub fn same_elements(ir: &Body, op: Op) -> Result {
    same_shape(ir, op).and_then(|()| against_result(ir, op, ir.operands(op), check_elements))
}

pub fn compare(ir: &Body, op: Op) -> Result {
    same_shape(ir, op).and_then(|()| check_elements(ir, ir.ty(ir.operands(op)[0]), ir.ty(ir.operands(op)[1])))
}

/// Of `select` and `clamp`, whose operands at the positions `scalars` may have rank 0.
pub fn with_scalars(ir: &Body, op: Op, scalars: &[usize]) -> Result {
    for (at, &operand) in ir.operands(op).iter().enumerate() {
        if !scalars.contains(&at) || ir.rank(ir.ty(operand)) != Some(0) {
            against_result(ir, op, &[operand], check_shapes)?;
        }
    }
    against_result(ir, op, &ir.operands(op)[1..], check_elements)
}

pub fn constant(ir: &Body, op: Op) -> Result {
    let Some(value) = ir.slot(op, 0).and_then(|value| ir.attr_type(value)) else { return Ok(()) };
    check_alike(ir, value, ir.ty(ir.result(op)))
}

fn check_alike(ir: &Body, a: Type, b: Type) -> Result {
    check_shapes(ir, a, b).and_then(|()| check_elements(ir, a, b))
}

/// Checks that `given` can stand for `taken`, which messages call `what`.
pub fn pairwise(ir: &Body, given: &[Value], taken: &[Value], what: &str) -> Result {
    ensure!(given.len() == taken.len(), "has {} values for {what}, but needs {}", given.len(), taken.len());
    let types = given.iter().zip(taken).map(|(&given, &taken)| (ir.ty(given), ir.ty(taken)));
    types.filter(|&(a, b)| ir.is_tensor(a) || ir.is_tensor(b)).try_for_each(|(a, b)| check_alike(ir, a, b))
}

pub fn composite(ir: &Body, op: Op, symbols: Symbols) -> Result {
    let Composite { inputs, results, decomposition, .. } = ir.view(op).expect("it is a composite");
    let found = ir.as_symbol(decomposition).and_then(|name| symbols.get(name));
    let Some(func) = found.and_then(|(module, func)| module.view::<Func>(func)) else {
        bail!("names {}, which is not a function", ir.show_attr(decomposition))
    };
    let (parameters, returned) = func.signature(ir);
    let fits = *parameters == *ir.types(&inputs) && *returned == *ir.types(&results);
    ensure!(fits, "needs the type of its decomposition, {}", ir.show_attr(func.function_type));
    Ok(())
}
