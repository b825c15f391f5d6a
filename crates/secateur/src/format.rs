//! The file formats, and what reads and writes each.

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use secateur_ir::{Context, Dialect, Module, Result, Source};
use secateur_mlir::PrintOptions;

use crate::Style;

/// A file format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// MLIR text.
    #[default]
    Mlir,
    /// LLVM IR text.
    #[value(alias = "ll")]
    Llvm,
    /// Paddle's PIR, as JSON.
    #[value(alias = "json", alias = "paddle")]
    Pir,
}

impl Format {
    /// The format that the extension of `path` stands for, in either case.
    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "mlir" => Some(Self::Mlir),
            // The reader explains how to convert bitcode.
            "ll" | "bc" => Some(Self::Llvm),
            // The reader explains that the second is not PIR.
            "json" | "pdmodel" => Some(Self::Pir),
            _ => None,
        }
    }

    /// A new context that knows the format's dialects, and `more`.
    pub fn context(self, more: &[&'static Dialect]) -> Arc<Context> {
        match self {
            Self::Mlir => Context::new(secateur_dialects::MLIR.iter().chain(more).copied(), secateur_mlir::notation),
            Self::Llvm => {
                Context::new([&secateur_dialects::ll::DIALECT].iter().chain(more).copied(), secateur_llvm::notation)
            }
            Self::Pir => Context::new(secateur_paddle::DIALECTS.iter().chain(more).copied(), secateur_mlir::notation),
        }
    }

    pub(crate) fn read(self, cx: &Arc<Context>, source: &Source, range: Range<usize>) -> Result<Module> {
        match self {
            Self::Mlir => secateur_mlir::parse_range(cx, source, range),
            Self::Llvm => secateur_llvm::read(cx, source, range),
            Self::Pir => secateur_paddle::read(cx, source, range),
        }
    }

    pub(crate) fn write(
        self,
        module: &Module,
        source: &Source,
        style: Style,
        sink: &mut (dyn Write + Send),
    ) -> io::Result<()> {
        let Style { as_mlir, generic, locations, local_scope } = style;
        match if as_mlir { Self::Mlir } else { self } {
            Self::Llvm => secateur_llvm::write(module, sink),
            Self::Pir => secateur_paddle::write(module, sink),
            Self::Mlir => secateur_mlir::print(
                module,
                PrintOptions { generic, locations, local_scope, source: Some(source) },
                sink,
            ),
        }
    }
}
