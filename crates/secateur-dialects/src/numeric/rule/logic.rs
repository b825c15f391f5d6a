//! Bitwise ops and selects.

use secateur_ir::{Body, Op, Rewriter, Value};

use super::{build, rebuild, with_all_ones};
use crate::numeric::{Flags, Integers, Kind, Numbers, defined_by, extended, int_like, operands};

/// Replaces `op(x, !x)` by `value`.
fn complements<D: Integers>(ir: &mut Rewriter, op: Op, value: i64) -> Option<()> {
    let [lhs, rhs] = operands(ir, op);
    (with_all_ones(ir, lhs, D::XOR) == Some(rhs) || with_all_ones(ir, rhs, D::XOR) == Some(lhs)).then_some(())?;
    let constant = ir.make_int(value, ir.ty(lhs));
    ir.replace(op, &[constant])
}

/// `x & !x = 0`
pub fn and_complement<D: Integers>(ir: &mut Rewriter, op: Op) -> Option<()> {
    complements::<D>(ir, op, 0)
}

/// `x | !x = -1`
pub fn or_complement<D: Integers>(ir: &mut Rewriter, op: Op) -> Option<()> {
    complements::<D>(ir, op, -1)
}

/// The kind of extension that defines both operands of `op` from one type, and its inputs.
#[inline]
pub(super) fn both_extended<D: Numbers>(ir: &Body, op: Op) -> Option<(Kind, [Value; 2])> {
    let [lhs, rhs] = operands(ir, op);
    let ((kind, x), (other_kind, y)) = (extended::<D>(ir, lhs)?, extended::<D>(ir, rhs)?);
    (kind == other_kind && ir.ty(x) == ir.ty(y)).then_some((kind, [x, y]))
}

/// `extend(x) & extend(y) = extend(x & y)`, and likewise for `|` and `^`.
pub fn bitwise_of_extensions<D: Numbers>(ir: &mut Rewriter, op: Op) -> Option<()> {
    let (extension, narrow) = both_extended::<D>(ir, op)?;
    let narrow = ir.value(build(ir, ir.decl(op), &narrow, narrow[0]));
    rebuild::<D>(ir, op, extension, &[narrow], Flags::empty())
}

/// `select(!c, x, y) = select(c, y, x)`
pub fn select_not_cond<D: Integers>(ir: &mut Rewriter, op: Op) -> Option<()> {
    let [condition, x, y] = operands(ir, op);
    let condition = with_all_ones(ir, condition, D::XOR)?;
    rebuild::<D>(ir, op, ir.decl(op), &[condition, y, x], D::flags(ir, op))
}

/// `select(c, select(c, x, y), z) = select(c, x, z)`, and likewise on the other side.
pub fn redundant_select(ir: &mut Rewriter, op: Op) -> Option<()> {
    let outer = operands::<3>(ir, op);
    let (side, value) = [1, 2].into_iter().find_map(|side| {
        let (_, inner) = defined_by::<3>(ir, outer[side], ir.decl(op))?;
        (inner[0] == outer[0]).then_some((side, inner[side]))
    })?;
    ir.set_operand(op, side, value);
    Some(())
}

/// `select(c, 1, 0) = extend(c)`, `select(c, 0, 1) = extend(!c)`. An `i1` needs no extension.
pub fn select_to_extension<D: Numbers>(ir: &mut Rewriter, op: Op) -> Option<()> {
    let [mut bit, if_true, if_false] = operands(ir, op);
    let (ty, values) = (ir.ty(if_true), (ir.const_int(if_true)?.to_u64()?, ir.const_int(if_false)?.to_u64()?));
    let is_truth = ty == ir.ty(bit);
    (matches!(values, (0, 1) | (1, 0)) && (is_truth || ir.is_signless(ty))).then_some(())?;
    if values == (0, 1) {
        let ones = ir.make_constant(int_like(ir, bit, 1)?, ir.ty(bit));
        bit = ir.value(build(ir, D::XOR, &[bit, ones], bit));
    }
    if is_truth { ir.replace(op, &[bit]) } else { rebuild::<D>(ir, op, D::EXTEND_UNSIGNED, &[bit], Flags::empty()) }
}
