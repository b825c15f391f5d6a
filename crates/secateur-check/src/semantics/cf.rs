//! `cf` and `ub`. The branches could run through their interface, but not as fast.

use rustc_hash::FxHashMap;
use secateur_dialects::cf::{Assert, CondBr, Switch};
use secateur_dialects::ub::Unreachable;
use secateur_ir::Op;

use super::{parts, semantics};
use crate::interpret::{Compiler, Fault, FaultKind, Step};

semantics! {
    Assert => assert,
    CondBr => conditional,
    Switch => switch,
    Unreachable => |_, _| Err(Fault::undefined("reaches code that is marked as unreachable")),
}

fn assert(c: &mut Compiler, op: Op) -> Step {
    let Assert { condition, msg, .. } = parts(c, op);
    let (ir, condition) = (c.ir, c.reg(condition));
    let failure = move || Fault::new(FaultKind::Trapped, format!("assertion failed: {}", ir.show_attr(msg)));
    c.emit(move |m| m.holds(condition)?.then_some(()).ok_or_else(failure))
}

fn conditional(c: &mut Compiler, op: Op) -> Step {
    let CondBr { condition, if_true, if_false, .. } = parts(c, op);
    let (condition, yes, no) = (c.reg(condition), c.edge(if_true), c.edge(if_false));
    c.branch(move |m| if m.holds(condition)? { &yes } else { &no }.take(m))
}

fn switch(c: &mut Compiler, op: Op) -> Step {
    let Switch { flag, case_values, default, cases, .. } = parts(c, op);
    let (ir, flag, default, mut table) = (c.ir, c.reg(flag), c.edge(default), FxHashMap::default());
    for (case, &edge) in cases.iter().enumerate() {
        let value = case_values.and_then(|values| ir.elements(values)?.get(case).int().cloned());
        table.entry(value.expect("each case has an integer")).or_insert_with(|| c.edge(edge));
    }
    c.branch(move |m| table.get(m.defined(flag, "the value to switch on")?).unwrap_or(&default).take(m))
}
