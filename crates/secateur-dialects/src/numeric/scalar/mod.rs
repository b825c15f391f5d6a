//! The meaning of each op on one element. `None` is poison, and `Err` is undefined behaviour.

pub mod float;
pub mod int;
pub mod math;
