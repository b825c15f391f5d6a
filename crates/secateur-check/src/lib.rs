//! Checks an optimiser's work, ours or anyone else's.
//!
//! [`interpret`] runs a program, [`compare`] looks for an input on which two programs differ, and [`reduce`] shrinks
//! a program that shows a fault.

mod checker;
pub mod compare;
pub mod generate;
pub mod interpret;
pub mod reduce;
mod semantics;
pub mod value;

pub use checker::{Blame, Checker};
