//! The dialects that Secateur knows. Each has a folder with its ops, their meaning and their rules, and uses only the
//! public API of the crates below this one.

#[cfg(feature = "affine")]
pub mod affine;
pub mod arith;
pub mod bufferization;
pub mod cf;
#[cfg(feature = "complex")]
pub mod complex;
pub mod control;
pub mod facts;
pub mod func;
pub mod index;
#[cfg(feature = "linalg")]
pub mod linalg;
pub mod ll;
pub mod math;
pub mod memref;
pub mod numeric;
pub mod scf;
pub mod shaped;
#[cfg(feature = "stablehlo")]
pub mod stablehlo;
#[cfg(feature = "tensor")]
pub mod tensor;
pub mod ub;
#[cfg(feature = "vector")]
pub mod vector;

pub use secateur_mlir::builtin;

/// The dialects of an MLIR file. The first that can produce a constant is asked for it.
pub static MLIR: &[&secateur_ir::Dialect] = &[
    &builtin::DIALECT,
    &arith::DIALECT,
    #[cfg(feature = "affine")]
    &affine::DIALECT,
    &bufferization::DIALECT,
    &cf::DIALECT,
    #[cfg(feature = "complex")]
    &complex::DIALECT,
    &func::DIALECT,
    &index::DIALECT,
    #[cfg(feature = "linalg")]
    &linalg::DIALECT,
    &math::DIALECT,
    &memref::DIALECT,
    #[cfg(feature = "tensor")]
    &tensor::DIALECT,
    &scf::DIALECT,
    &ub::DIALECT,
    #[cfg(feature = "vector")]
    &vector::DIALECT,
    #[cfg(feature = "stablehlo")]
    &stablehlo::DIALECT,
    #[cfg(feature = "stablehlo")]
    &stablehlo::chlo::DIALECT,
    #[cfg(feature = "stablehlo")]
    &stablehlo::sdy::DIALECT,
    &facts::FIR,
    &facts::HLFIR,
    &facts::LLVM,
    &facts::TOSA,
];
