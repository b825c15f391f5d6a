//! When a division may run where it would not have.

use secateur_ir::interface::Speculatable;
use secateur_ir::{Body, Int, Op};

/// An unsigned division or remainder is safe if its divisor is a constant other than zero.
pub const UNSIGNED_DIVISION: Speculatable = Speculatable(|ir, op| divisor_passes(ir, op, |int| !int.is_zero()));

/// A signed one can also overflow, by -1.
pub const SIGNED_DIVISION: Speculatable =
    Speculatable(|ir, op| divisor_passes(ir, op, |int| !int.is_zero() && !int.is_all_ones()));

/// Whether the second operand of `op` is a constant whose every element passes `test`.
pub fn divisor_passes(ir: &Body, op: Op, test: impl Fn(&Int) -> bool) -> bool {
    ir.constant(ir.operands(op)[1]).is_some_and(|divisor| match ir.elements(divisor) {
        Some(elements) => elements.stored().all(|element| element.int().is_some_and(&test)),
        None => ir.as_int(divisor).is_some_and(&test),
    })
}
