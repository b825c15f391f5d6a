//! Replacing the values that were found constant.

use secateur_ir::{Attr, Body, Def, Known, Op, Place, Set, Traits, Value};

use super::solver::Findings;
use crate::Env;
use crate::canonicalize::ConstantPool;

/// Replaces each constant value by a constant op at the top of its function, and erases the ops that this leaves
/// dead. Tells whether a user can now be folded, as one can that asks whether two operands are the same value.
pub(super) fn apply(ir: &mut Body, env: Env, findings: &Findings) -> bool {
    let mut pool = ConstantPool::default();
    ir.keep_journal(true);
    for op in ir.all_ops().filter(|&op| ir.has(op, Traits::CONSTANT)).collect::<Vec<_>>() {
        pool.adopt(ir, op);
    }
    let mut replaced = 0;
    // Users come first, so that no constant is made for an op that goes too.
    for &value in findings.candidates.iter().rev() {
        let Some(constant) = findings.facts[value].constant().filter(|_| exists(ir, value)) else { continue };
        if let Some(op) = replace(ir, value, constant) {
            pool.adopt(ir, op);
            replaced += 1;
        }
        let is_known = |op| ir.results(op).iter().all(|&result| findings.facts[result].constant().is_some());
        if let Some(op) = ir.definer(value).filter(|&op| !ir.has_uses(op) && is_known(op) && ir.is_removable(op)) {
            ir.erase(op);
        }
    }
    env.count("constant values", replaced);
    let mut journal = Default::default();
    ir.swap_journal(&mut journal);
    ir.keep_journal(false);
    pool.sort(ir);
    let mut constants = Vec::new();
    // A fold may look at the operands of its operands' definers.
    let edited = journal.touched.into_iter().filter(|&op| !ir.is_erased(op) && !ir.has(op, Traits::CONSTANT));
    let mut seen = Set::default();
    let edited = edited.filter(|&op| seen.insert(op));
    let near = |op| std::iter::once(op).chain(ir.results(op).iter().flat_map(|&result| ir.users(result)));
    edited.flat_map(near).any(|op| findings.reached.contains(op) && folds_to_constant(ir, op, &mut constants))
}

/// Whether `value` has not gone with an op around it.
fn exists(ir: &Body, value: Value) -> bool {
    match ir.origin(value) {
        Def::Result(op, _) => !ir.is_erased(op),
        Def::Arg(block, _) => !ir.is_block_erased(block),
    }
}

/// Gives the uses of `value` a new constant op, if it has any and the format has such an op.
fn replace(ir: &mut Body, value: Value, constant: Attr) -> Option<Op> {
    ir.uses(value).chain(ir.weak_uses(value)).next()?;
    let (place, decl) = match ir.origin(value) {
        Def::Result(op, _) => (Place::Before(op), ir.decl(op)),
        Def::Arg(block, _) => (Place::Start(block), ir.region_decl(ir.region_of(block))),
    };
    let mut new = ir.constant_op((decl.dialect)(), constant, ir.ty(value))?;
    let op = ir.insert(place, &mut new, ir.value_loc(value));
    ir.replace_uses(value, ir.result(op));
    Some(op)
}

/// Whether the fold of `op` gives a constant that replaces a result, or lets the op go. `constants` is scratch space.
fn folds_to_constant(ir: &Body, op: Op, constants: &mut Vec<Option<Attr>>) -> bool {
    let Some(fold) = ir.decl(op).fold else { return false };
    constants.clear();
    constants.extend(ir.operands(op).iter().map(|&operand| ir.constant(operand)));
    let replaces = |(known, &result): (Known, &Value)| {
        let constant = match known {
            Known::Const(constant) => Some(constant),
            Known::Value(value) => ir.constant(value),
        };
        let can_make = |constant| ir.constant_op((ir.decl(op).dialect)(), constant, ir.ty(result)).is_some();
        (ir.is_used(result) || ir.is_removable(op)) && constant.is_some_and(can_make)
    };
    fold(ir, op, constants).is_some_and(|folded| folded.into_iter().zip(ir.results(op)).any(replaces))
}
