//! The ops of the `stablehlo` dialect, and what their declarations share.

pub mod algebra;
pub mod effects;
pub mod elementwise;
pub mod regions;
pub mod shapes;

use secateur_ir::interface::Speculatable;
use secateur_ir::rule::TypeRule;
use secateur_ir::{Context, Type};

use crate::shaped::shape;

pub const FUNCTIONAL: &str = "operands attr-dict `:` functional-type(operands, results)";

/// Sizes that disagree at run time are undefined, so an op can run early only if the verifier has seen them all.
pub const IF_STATIC: Speculatable = Speculatable(|ir, op| {
    ir.operands(op).iter().chain(ir.results(op)).all(|&value| shape::is_static(ir, ir.ty(value)))
});

const INTEGERS: TypeRule =
    TypeRule::new("a ranked tensor of integers", |cx, ty| is_ranked(cx, ty) && cx.int_width(cx.element(ty)).is_some());
const INEXACT: TypeRule = TypeRule::new("a ranked tensor of float, complex or quantized numbers", |cx, ty| {
    is_ranked(cx, ty) && cx.int_width(cx.element(ty)).is_none()
});
const TRUTHS: TypeRule =
    TypeRule::new("a ranked tensor of i1", |cx, ty| is_ranked(cx, ty) && cx.element(ty) == Type::I1);
const SCALAR: TypeRule = TypeRule::new("a tensor of rank 0", |cx, ty| cx.is_tensor(ty) && cx.rank(ty) == Some(0));

fn is_ranked(cx: &Context, ty: Type) -> bool {
    cx.is_tensor(ty) && cx.rank(ty).is_some()
}
