//! The folds and rules that only LLVM's instructions have. The rest are in [`numeric`](crate::numeric) and
//! [`control`](crate::control).

pub(super) mod addresses;
pub(super) mod aggregates;
pub(super) mod calls;
pub(super) mod flow;
pub(super) mod intrinsics;
pub(super) mod values;
