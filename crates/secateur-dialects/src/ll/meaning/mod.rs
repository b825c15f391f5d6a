//! What the ops mean to passes: their interfaces.

pub(super) mod calls;
pub(super) mod memory;
mod numbers;
pub(super) mod promises;

pub use numbers::Ll;
