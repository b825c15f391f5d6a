//! Checking an op against the fields of its declaration.

use std::ops::Range;

use crate::rule::TypeRule;
use crate::{Arity, Body, Diagnostic, Field, Op, Region, Result, Traits, Value, bail, ensure};

#[inline]
pub(super) fn check(ir: &Body, op: Op) -> Result {
    let (decl, operands, results) = (ir.decl(op), ir.operands(op), ir.results(op));
    if !ir.operand_groups_fit(op) {
        ensure!(
            !decl.segmented,
            "needs 'operandSegmentSizes' to share its {} operands among its groups",
            operands.len()
        );
        return Err(miscount("operand", decl.operands, operands.len()));
    }
    check_count("result", decl.results, results.len())?;
    check_count("successor", decl.edges, ir.edges(op).len())?;
    check_regions(ir, op)?;
    check_attrs(ir, op)?;
    check_types(ir, op, "operand", decl.operands, operands, |group| ir.operand_range(op, group))?;
    check_types(ir, op, "result", decl.results, results, |group| Arity::range(decl.results, group, results.len()))
}

#[inline]
fn check_count<R>(what: &str, fields: &[Field<R>], count: usize) -> Result {
    if Arity::admits_total(fields, count) { Ok(()) } else { Err(miscount(what, fields, count)) }
}

#[cold]
fn miscount<R>(what: &str, fields: &[Field<R>], count: usize) -> Diagnostic {
    let least = fields.iter().filter(|field| field.arity == Arity::One).count();
    let expected = match count < least {
        _ if least == fields.len() => format!("{least}"),
        true => format!("at least {least}"),
        false => "another number of".into(),
    };
    Diagnostic::new(format!("expects {expected} {what}{}, but has {count}", if least == 1 { "" } else { "s" }))
}

#[inline]
fn check_regions(ir: &Body, op: Op) -> Result {
    let (fields, regions) = (ir.decl(op).regions, ir.regions(op));
    check_count("region", fields, regions.len())?;
    for (group, field) in fields.iter().enumerate() {
        for &region in &regions[Arity::range(fields, group, regions.len())] {
            let has = |blocks: usize, region: Region| ir.blocks(region).nth(blocks - 1).is_some();
            ensure!(field.rule.may_be_empty || has(1, region), "needs a block in its region '{}'", field.name);
            ensure!(field.rule.may_branch || !has(2, region), "allows only one block in its region '{}'", field.name);
        }
    }
    ensure!(regions.is_empty() || !ir.has(op, Traits::OWNS_BODY), "has a region outside its body");
    Ok(())
}

#[inline]
fn check_attrs(ir: &Body, op: Op) -> Result {
    let slots = ir.slots(op);
    for (slot, field) in ir.decl(op).attrs.iter().enumerate() {
        match slots.get(slot).copied().flatten() {
            None => ensure!(field.arity != Arity::One, "requires the attribute '{}'", field.key()),
            Some(attr) if field.rule.admits(ir, attr) => {}
            Some(attr) => {
                bail!("attribute '{}' must be {}, but is {}", field.key(), field.rule.description(), ir.show_attr(attr))
            }
        }
    }
    Ok(())
}

#[inline]
fn check_types(
    ir: &Body,
    op: Op,
    what: &str,
    fields: &[Field<TypeRule>],
    values: &[Value],
    range: impl Fn(usize) -> Range<usize>,
) -> Result {
    let first_type = |group| ir.operands(op)[ir.operand_range(op, group)].first().map(|&operand| ir.ty(operand));
    for (group, Field { name, rule, .. }) in fields.iter().enumerate() {
        let derived = rule.derived.get(ir, first_type);
        for &value in &values[range(group)] {
            let ty = ir.ty(value);
            ensure!(
                rule.test.is_none_or(|test| test(ir, ty)),
                "{what} '{name}' must be {}, but is '{}'",
                rule.summary,
                ir.show(ty)
            );
            if let Some(derived) = derived {
                ensure!(ty == derived, "{what} '{name}' must be '{}', but is '{}'", ir.show(derived), ir.show(ty));
            }
        }
    }
    Ok(())
}
