//! Checking what the fields of the ops cannot say.

pub(super) mod arithmetic;
pub(super) mod memory;
pub(super) mod shapes;

use secateur_ir::{Body, Result, Type, Value, ensure};

/// Checks that `value`, which `what` names, has the type `ty`.
pub(super) fn check_type(ir: &Body, what: &str, value: Value, ty: Type) -> Result {
    ensure!(ir.ty(value) == ty, "needs {what} of type '{}', but has '{}'", ir.show(ty), ir.show(ir.ty(value)));
    Ok(())
}
