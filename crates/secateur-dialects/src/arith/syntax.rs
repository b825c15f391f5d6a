//! What format strings cannot say about `arith`.

use secateur_ir::{Body, Op, Type};
use secateur_mlir::syntax::{Directive, Namer};
use secateur_mlir::{Item, Names};

/// The type of a select's result, after that of its condition unless that is `i1`.
pub(super) const SELECT_TYPES: Directive = Directive {
    name: "SelectTypes",
    parse: |p, draft, _| {
        let first = p.ty()?;
        let (condition, result) = if p.eat(",") { (first, p.ty()?) } else { (Type::I1, first) };
        p.give_types(draft, Item::Operands(0), &[condition])?;
        p.give_types(draft, Item::Results(0), &[result])
    },
    print: |p, op, _| {
        let values = [p.ir.operands(op)[0], p.ir.result(op)];
        p.types_of(&values[usize::from(p.ir.ty(values[0]) == Type::I1)..]);
    },
};

pub(super) fn name_constant(ir: &Body, op: Op, name: Namer) {
    let result = ir.result(op);
    match (ir.slot(op, 0).and_then(|value| ir.as_int(value)), ir.ty(result)) {
        (None, _) => name(result, format_args!("cst")),
        (Some(int), Type::I1) => name(result, format_args!("{}", !int.is_zero())),
        (Some(int), Type::INDEX) => name(result, format_args!("c{}", int.to_i64().unwrap_or_default())),
        (Some(int), _) => name(result, format_args!("c{}_i{}", int.signed(), int.width())),
    }
}

/// Names each result after its field.
pub(crate) const FIELD_NAMES: Names = Names {
    results: |ir, op, name| {
        for (&result, field) in ir.results(op).iter().zip(ir.decl(op).results) {
            name(result, format_args!("{}", field.name));
        }
    },
    ..Names::NONE
};

/// Names the product of a constant and the scale of vectors: `%c4_vscale`.
pub(super) const SCALED_VSCALE: Names = Names {
    results: |ir, op, name| {
        let &[lhs, rhs] = ir.operands(op) else { return };
        let is_scale = |value| ir.definer(value).is_some_and(|scale| ir.op_name(scale) == "vector.vscale");
        let factor =
            |constant, scale| ir.const_i64(constant).filter(|_| ir.ty(scale) == Type::INDEX && is_scale(scale));
        if let Some(factor) = factor(lhs, rhs).or_else(|| factor(rhs, lhs)) {
            name(ir.result(op), format_args!("c{factor}_vscale"));
        }
    },
    ..Names::NONE
};
