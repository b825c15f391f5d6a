//! The short ways of writing an op's types. Each gives way to a function type where it cannot say enough.

use secateur_ir::{Body, Context, Op, Result, Type, TypeKind, Types};
use secateur_mlir::{Directive, Draft, Item, Names, Parser, Printer, Spellable};

/// The type of an operand, given that of the result.
type Implied = fn(&Context, Type) -> Type;

/// One type for all operands and the result.
pub const SAME_TYPE: Directive = Directive {
    name: "SameType",
    parse: |p, draft, _| parse_short(p, draft, |_, ty| ty),
    print: |p, op, _| print_short(p, op, |_, ty| ty),
};

/// The type of a complex result, whose parts the operands are.
pub const COMPLEX_TYPE: Directive = Directive {
    name: "ComplexType",
    parse: |p, draft, _| parse_short(p, draft, parts),
    print: |p, op, _| print_short(p, op, parts),
};

/// The type of the condition, then one for both choices and the result.
pub const SELECT_TYPE: Directive = Directive {
    name: "SelectType",
    parse: |p, draft, _| {
        if p.next_is("(") {
            return parse_function_type(p, draft);
        }
        let (condition, ty) = (p.ty()?, p.expect(",").and_then(|()| p.ty())?);
        give(p, draft, &[condition, ty, ty], &[ty])
    },
    print: |p, op, _| {
        let (ir, result) = (p.ir, p.ir.result(op));
        match ir.operands(op)[1..].iter().all(|&choice| ir.ty(choice) == ir.ty(result)) {
            true => _ = p.types_of(&[ir.operands(op)[0], result]),
            false => print_function_type(p, op),
        }
    },
};

/// The type of a tuple, whose members the operands are.
pub const TUPLE_TYPE: Directive = Directive {
    name: "TupleType",
    parse: |p, draft, _| {
        let (cx, ty) = (p.cx, p.ty()?);
        let TypeKind::Tuple(members) = &cx[ty] else { return Err(p.expected("a tuple type")) };
        give(p, draft, members, &[ty])
    },
    print: |p, op, _| _ = p.types_of(p.ir.results(op)),
};

pub const HAS_TYPE_OF_MEMBERS: Spellable = Spellable(
    |ir, op| matches!(&ir[ir.ty(ir.result(op))], TypeKind::Tuple(members) if **members == *ir.types(ir.operands(op))),
);

/// Each result prints with the name of its field.
pub const FIELD_NAMES: Names = Names {
    results: |ir, op, name| {
        let fields = ir.decl(op).results.iter().zip(ir.results(op));
        fields.for_each(|(field, &result)| name(result, format_args!("{}", field.name)));
    },
    ..Names::NONE
};

fn parts(cx: &Context, ty: Type) -> Type {
    if let TypeKind::Complex(part) = cx[cx.element(ty)] { cx.with_element(ty, part) } else { ty }
}

#[inline]
fn give(p: &mut Parser, draft: &mut Draft, operands: &[Type], results: &[Type]) -> Result {
    draft.set_results(Item::AllResults, results);
    p.give_types(draft, Item::AllOperands, operands)
}

fn parse_function_type(p: &mut Parser, draft: &mut Draft) -> Result {
    p.function_type().and_then(|(operands, results)| give(p, draft, &operands, &results))
}

pub(super) fn print_function_type(p: &mut Printer, op: Op) {
    let ir: &Body = p.ir;
    p.function_type(&ir.types(ir.operands(op)), &ir.types(ir.results(op)));
}

#[inline]
fn parse_short(p: &mut Parser, draft: &mut Draft, implied: Implied) -> Result {
    if p.next_is("(") {
        return parse_function_type(p, draft);
    }
    let ty = p.ty()?;
    give(p, draft, &Types::from_elem(implied(p.cx, ty), draft.new.operands.len()), &[ty])
}

#[inline]
fn print_short(p: &mut Printer, op: Op, implied: Implied) {
    let (ir, ty) = (p.ir, p.ir.ty(p.ir.result(op)));
    let wanted = implied(ir, ty);
    match ir.operands(op).iter().all(|&operand| ir.ty(operand) == wanted) {
        true => _ = p.ty(ty),
        false => print_function_type(p, op),
    }
}
