//! The parts of the dialect's syntax that a format string cannot spell.

pub mod convolution;
mod fields;
pub mod record;
mod regions;
mod types;

pub use fields::*;
pub use regions::*;
pub use types::*;
