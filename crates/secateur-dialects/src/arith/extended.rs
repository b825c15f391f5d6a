//! The folds and rules of the ops that give a carry or a high half as their second result.

use secateur_ir::{Body, Folded, Known, Op, Rewriter};

use super::{AddI, AddUIExtended, Arith, ExtSI, MulI, MulSIExtended, MulUIExtended};
use crate::numeric::fold::{self, Constants, value_and_constant};
use crate::numeric::{Integers, Predicate, int_like};

/// `x + 0 = (x, false)`, `x * 0 = (0, 0)`, and if unsigned `x * 1 = (x, 0)`.
pub(super) fn fold(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    fold::constants(ir, op, constants).or_else(|| {
        let (value, constant) = value_and_constant(ir, op, constants)?;
        let low = match ir.splat(constant)?.int()?.to_u64()? {
            0 if ir.is::<AddUIExtended>(op) => Known::Value(value),
            0 => Known::Const(constant),
            1 if ir.is::<MulUIExtended>(op) => Known::Value(value),
            _ => return None,
        };
        Some([low, int_like(ir, ir.results(op)[1], 0)?.into()].into())
    })
}

/// Without its second result, it is a plain sum or product.
pub(super) fn drop_unused_half(ir: &mut Rewriter, op: Op) -> Option<()> {
    let (&[low, high], [lhs, rhs]) = (ir.results(op), ir.operand_array(op)?) else { return None };
    (!ir.is_used(high)).then_some(())?;
    let plain = ir.value(if ir.is::<AddUIExtended>(op) { AddI::new(lhs, rhs) } else { MulI::new(lhs, rhs) });
    ir.replace_uses(low, plain);
    ir.erase(op);
    Some(())
}

/// If signed, `x * 1 = (x, extend(x < 0))`.
pub(super) fn signed_product_with_one(ir: &mut Rewriter, op: Op) -> Option<()> {
    let MulSIExtended { lhs, rhs, .. } = ir.view(op)?;
    let ty = ir.ty(lhs);
    (ir.const_int(rhs)?.to_i64() == Some(1) && ir.is_signless(ir.element(ty))).then_some(())?;
    let zero = ir.make_int(0, ty);
    let is_negative = ir.value(Arith::compare(ir, Predicate::LESS | Predicate::SIGNED, lhs, zero));
    let high = ir.value(ExtSI::new(is_negative).result(ty));
    ir.replace(op, &[lhs, high])
}
