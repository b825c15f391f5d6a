//! Dialects that have no code, only op facts: enough to merge and erase their ops in generic form.

use secateur_ir::Dialect;

/// Flang's `fir` dialect.
pub static FIR: Dialect = Dialect::of_facts("fir", include_str!("fir.facts"));
/// Flang's `hlfir` dialect.
pub static HLFIR: Dialect = Dialect::of_facts("hlfir", include_str!("hlfir.facts"));
/// MLIR's `llvm` dialect.
pub static LLVM: Dialect = Dialect::of_facts("llvm", include_str!("llvm.facts"));
/// The `tosa` dialect.
pub static TOSA: Dialect = Dialect::of_facts("tosa", include_str!("tosa.facts"));
