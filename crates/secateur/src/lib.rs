//! Secateur cuts the dead wood out of programs.
//!
//! ```
//! use secateur::{Format, Pipeline, Program, Source};
//!
//! let text = "func.func @f(%x: i32) { %dead = arith.addi %x, %x : i32  return }";
//! let mut program = Program::parse(Source::new("f.mlir", text), Format::Mlir)?;
//! program.optimize(&Pipeline::parse("-O")?)?;
//! assert!(!program.to_string().contains("addi"));
//! # Ok::<(), secateur::Error>(())
//! ```

pub mod cli;
mod error;
mod files;
mod format;
pub mod pictures;
mod program;

pub use error::Error;
pub use format::Format;
pub use program::{Program, Style};
pub use secateur_check as check;
pub use secateur_dialects as dialects;
pub use secateur_ir::{self as ir, Source};
pub use secateur_llvm as llvm;
pub use secateur_mlir as mlir;
pub use secateur_paddle as paddle;
pub use secateur_passes::{self as passes, Pipeline};
