//! The fold and the rule of the casts to and from `index`.

use secateur_ir::{Body, Folded, Op, Rewriter, View, folded};

use super::{ExtSI, ExtUI, IndexCast};
use crate::numeric::fold::{self, Constants};
use crate::numeric::{defined_by, width};

/// `cast(cast(x)) = x`, unless the type in between drops bits.
pub(super) fn fold(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    fold::constants(ir, op, constants).or_else(|| {
        let middle = ir.operands(op)[0];
        let (_, [x]) = defined_by(ir, middle, ir.decl(op))?;
        if ir.ty(x) == ir.ty(ir.result(op)) && width(ir, middle) >= width(ir, x) { folded(x) } else { None }
    })
}

/// `cast(extend(x)) = cast(x)`, if both widen in the same way.
pub(super) fn index_cast_of_extension(ir: &mut Rewriter, op: Op) -> Option<()> {
    let extension = if ir.is::<IndexCast>(op) { ExtSI::DECL } else { ExtUI::DECL };
    let (_, [x]) = defined_by(ir, ir.operands(op)[0], extension)?;
    ir.set_operand(op, 0, x);
    Some(())
}
