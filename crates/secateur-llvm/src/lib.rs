//! LLVM 22's text IR, read straight into the [`ll`](secateur_dialects::ll) dialect and written straight from it.

mod instructions;
mod read;
mod spelling;
mod write;

pub use read::read;
pub use write::{notation, write};
