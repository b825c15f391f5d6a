//! Branches.

use secateur_ir::interface::Constants;
use secateur_ir::{Attr, AttrKind, Body, Effects, Op, Rewriter, Traits};

use crate::control::Cases;
use crate::ll::{CondBr, Const, Unreachable, Xor, is_pad, items};

/// The edge that a `br` or `switch` takes. On `undef` or poison it is undefined, so any will do.
pub fn taken(ir: &Body, op: Op, constant: Constants) -> Option<usize> {
    let value = constant(ir.operands(op)[0])?;
    match Const::of(ir, value) {
        Const::Poison | Const::Undef => Some(0),
        Const::Number(_) if ir.is::<CondBr>(op) => Some((value == Attr::FALSE).into()),
        Const::Number(_) => Some(items(ir, ir.slot(op, 0)).iter().position(|&it| it == value).map_or(0, |at| at + 1)),
        _ => None,
    }
}

pub const CASES: Cases = Cases {
    value: |ir, op, case| ir.as_int(items(ir, ir.slot(op, 0))[case]).expect("a case is an integer").clone(),
    set_values: |ir, op, values| {
        let ty = ir.ty(ir.operands(op)[0]);
        let cases = ir.array_attr(values.into_iter().map(|value| ir.intern_attr(AttrKind::Int(value, ty))));
        ir.set_slot(op, 0, Some(cases));
        // There were as many weights as edges.
        ir.set_dict(op, Attr::EMPTY_DICT);
    },
};

/// `br(!c, a, b) = br(c, b, a)`, unless the edges have weights.
pub fn branch_on_negation(rw: &mut Rewriter, op: Op) -> Option<()> {
    let CondBr { condition, if_true, if_false, .. } = rw.view(op)?;
    let Xor { lhs, rhs, .. } = rw.def(condition)?;
    (rw.constant(rhs) == Some(Attr::TRUE) && rw.attr(op, "prof").is_none()).then_some(())?;
    let with_edge = |new: secateur_ir::NewOp, edge| new.edge(rw.target(edge), rw.edge_args(edge));
    rw.replace_with(op, [if_false, if_true].into_iter().fold(CondBr::new(lhs).dict(rw.dict(op)), with_edge))
}

/// An op that is sure to go on to `unreachable` never runs.
pub fn drop_before_unreachable(rw: &mut Rewriter, op: Op) -> Option<()> {
    let goes_on = |rw: &Rewriter, op| !rw.effects(op).contains(Effects::OTHER) && !is_pad(rw, op) && !rw.has_uses(op);
    let before = rw.revision();
    while let Some(last) = rw.prev_op(op).filter(|&last| goes_on(rw, last)) {
        rw.erase(last);
    }
    (rw.revision() != before).then_some(())
}

/// A jump to `unreachable` is `unreachable`.
pub fn jump_to_unreachable(rw: &mut Rewriter, op: Op) -> Option<()> {
    let first = rw.ops(rw.target(rw.edges(op)[0])).find(|&first| !rw.has(first, Traits::WEAK))?;
    rw.is::<Unreachable>(first).then(|| rw.replace_with(op, Unreachable::new()))?
}
