//! The cases of `cf.switch`: `default: ^a, 42: ^b(%x : i32)`.

use secateur_ir::interface::Constants;
use secateur_ir::rule::AttrRule;
use secateur_ir::{Attr, Body, Context, Int, Op, Result, Scalar, Type, ensure};
use secateur_mlir::{Directive, Draft, Item, Parser, Printer};

use crate::control::Cases;

pub(super) const VALUES: AttrRule = AttrRule::new("dense integers", |cx, attr| {
    cx.elements(attr).and(cx.attr_type(attr)).is_some_and(|ty| cx.int_width(cx.element(ty)).is_some())
});

pub(super) const SYNTAX: Directive = Directive { name: "Cases", parse, print };

pub(super) const CASES: Cases = Cases {
    value: case_value,
    set_values: |ir, op, values| ir.set_slot(op, 0, values_attr(ir, ir.ty(ir.operands(op)[0]), values)),
};

/// The value of the case number `case`.
fn case_value(ir: &Body, op: Op, case: usize) -> Int {
    match ir.slot(op, 0).and_then(|values| ir.elements(values)).map(|values| values.get(case)) {
        Some(Scalar::Int(value)) => value,
        _ => unreachable!("the verifier has checked that each case has an integer"),
    }
}

/// The attribute that holds `values`. There is none without cases.
fn values_attr(cx: &Context, ty: Type, values: Vec<Int>) -> Option<Attr> {
    let shape = [Some(values.len() as i64)];
    (!values.is_empty()).then(|| cx.dense_attr(cx.vector_type(&shape, ty), values.into_iter().map(Scalar::Int)))
}

pub(super) fn taken(ir: &Body, op: Op, constant: Constants) -> Option<usize> {
    Some(CASES.edge_for(ir, op, ir.as_int(constant(ir.operands(op)[0])?)?))
}

pub(super) fn verify(ir: &Body, op: Op) -> Result {
    let (flag, cases) = (ir.ty(ir.operands(op)[0]), ir.edges(op).len() - 1);
    let values = ir.slot(op, 0).and_then(|values| ir.attr_type(values));
    let (element, count) = values.map_or((flag, 0), |ty| (ir.element(ty), ir.element_count(ty).unwrap_or(0)));
    ensure!(element == flag, "switches on '{}', but its cases are '{}'", ir.show(flag), ir.show(element));
    ensure!(count == cases, "has {count} case values, but {cases} case destinations");
    Ok(())
}

fn parse(p: &mut Parser, draft: &mut Draft, items: &[Item]) -> Result {
    let ty = p.ir.ty(draft.operands(items[0])[0]);
    let width = p.cx.int_width(ty).ok_or_else(|| p.error("a switch needs an integer"))?;
    if !p.eat("default") {
        return Err(p.error("the first case of a switch must be 'default'"));
    }
    let mut values = Vec::new();
    loop {
        p.expect(":")?;
        draft.new.edges.push(p.edge()?);
        if !p.eat(",") {
            break;
        }
        if !p.next_is_number() {
            return Err(p.error("a case must start with an integer"));
        }
        // A case may be written signed or unsigned, whatever the type.
        let signless = p.cx.int_type(width);
        values.extend(p.scalar(signless)?.int().cloned());
    }
    values_attr(p.cx, ty, values).into_iter().for_each(|values| draft.set_attr(items[1], values));
    Ok(())
}

fn print(p: &mut Printer, op: Op, _: &[Item]) {
    let ir = p.ir;
    let (default, cases) = ir.edges(op).split_first().expect("a switch has a default");
    p.text("  default: ").edge(*default);
    for (case, &edge) in cases.iter().enumerate() {
        let value = case_value(ir, op, case);
        p.text(",").newline().text("  ");
        // MLIR writes cases unsigned, but reads only those that fit an `i64`.
        match value.to_u64().and_then(|value| i64::try_from(value).ok()) {
            Some(small) => p.int(small),
            None => p.text(&value.signed().to_string()),
        };
        p.text(": ").edge(edge);
    }
    if !cases.is_empty() {
        p.newline();
    }
}
