//! A program that has been read and verified.

use std::fmt;
use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use secateur_ir::{Body, Context, Diagnostic, Module, Result, Source};
use secateur_passes::{Observer, Pipeline};

use crate::{Error, Format, files};

/// A valid program, with the file that it came from.
#[derive(Clone)]
pub struct Program {
    /// Its IR.
    pub module: Module,
    /// The file that its locations point into.
    pub source: Arc<Source>,
    /// The format that it is written in.
    pub format: Format,
    /// Whether it is written in generic form whatever the style.
    pub stays_generic: bool,
}

/// How to write MLIR. The other formats have one style.
#[derive(Clone, Copy, Default)]
pub struct Style {
    /// As MLIR, whatever the program's format.
    pub as_mlir: bool,
    /// Every op in generic form.
    pub generic: bool,
    /// With locations.
    pub locations: bool,
    /// With no aliases.
    pub local_scope: bool,
}

impl Program {
    /// Verifies a program that was built in code.
    pub fn new(module: Module, format: Format) -> Result<Self, Error> {
        secateur_ir::verify(&module)?;
        Ok(Self { module, source: Arc::new(Source::new("<built>", "")), format, stays_generic: false })
    }

    /// Reads and verifies the file at `path`, in `format` or else the one that its extension says.
    pub fn open(path: impl AsRef<Path>, format: Option<Format>) -> Result<Self, Error> {
        Self::parse(files::read(Some(path.as_ref()))?, format.or(Format::of_path(path.as_ref())).unwrap_or_default())
    }

    /// Writes it to `path`. A file that is there is replaced only on success.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        Ok(files::write(Some(path.as_ref()), |sink| self.write(Style::default(), sink))?)
    }

    /// Reads and verifies a text.
    pub fn parse(source: Source, format: Format) -> Result<Self, Error> {
        let whole = 0..source.text().len();
        Self::parse_in(&format.context(&[]), &Arc::new(source), whole, format)
    }

    /// Reads and verifies part of a file, in a context that may know more dialects.
    pub fn parse_in(
        cx: &Arc<Context>,
        source: &Arc<Source>,
        range: Range<usize>,
        format: Format,
    ) -> Result<Self, Error> {
        let module = check_encoding(source).and_then(|()| format.read(cx, source, range.clone()));
        source.release(range);
        let module = module.and_then(|module| secateur_ir::verify(&module).map(|()| module));
        Ok(Self {
            module: module.map_err(|error| Error::new(error, source))?,
            source: Arc::clone(source),
            format,
            stays_generic: false,
        })
    }

    /// Runs `pipeline`, and verifies the result.
    pub fn optimize(&mut self, pipeline: &Pipeline) -> Result<(), Error> {
        self.run(pipeline, |module| pipeline.run(module))
    }

    /// The same, showing the program to `observer` between passes.
    pub fn optimize_observed(&mut self, pipeline: &Pipeline, observer: &mut dyn Observer) -> Result<(), Error> {
        self.run(pipeline, |module| pipeline.run_observed(module, observer))
    }

    fn run(&mut self, pipeline: &Pipeline, passes: impl FnOnce(&mut Module) -> Result) -> Result<(), Error> {
        if pipeline.is_empty() {
            return Ok(());
        }
        self.stays_generic = self.is_generic_stablehlo();
        let cx = self.module.root.context();
        let owners = || {
            cx.dialects()
                .iter()
                .flat_map(|dialect| dialect.all_ops())
                .filter(|decl| decl.traits.contains(secateur_ir::Traits::OWNS_BODY))
        };
        if let Some(anchor) = pipeline.anchors().find(|&anchor| owners().all(|decl| decl.name != anchor)) {
            let error =
                Diagnostic::new(format!("passes cannot run on '{anchor}', which is not a known module or function"));
            return Err(error.suggest(anchor, owners().map(|decl| decl.name)).into());
        }
        let invalid = |error: Diagnostic| {
            error.help("the passes made this invalid, which is a fault in Secateur; please report it")
        };
        let outcome = passes(&mut self.module).and_then(|()| secateur_ir::verify(&self.module).map_err(invalid));
        outcome.map_err(|error| Error::new(error, &self.source))
    }

    /// StableHLO is kept in generic form for the tools that do not know it, `mlir-opt` among them. An optimised
    /// program goes back to those tools.
    fn is_generic_stablehlo(&self) -> bool {
        fn has_stablehlo(ir: &Body) -> bool {
            ir.all_ops().any(|op| (ir.decl(op).dialect)().name == "stablehlo")
                || ir.bodies().any(|(_, body)| secateur_ir::recurse(|| has_stablehlo(body)))
        }
        let start = self.module.root.source_offset(self.module.op).and_then(|offset| self.source.text().get(offset));
        start == Some(&b'"') && has_stablehlo(self.module.body())
    }

    /// Its text in `style`.
    pub fn to_text(&self, style: Style) -> io::Result<String> {
        let mut text = Vec::with_capacity(self.source.text().len());
        self.write(style, &mut text)?;
        Ok(String::from_utf8(text).unwrap_or_else(|other| String::from_utf8_lossy(other.as_bytes()).into()))
    }

    /// Writes it in its format.
    pub fn write(&self, style: Style, sink: &mut (dyn Write + Send)) -> io::Result<()> {
        let style = Style { generic: style.generic || self.stays_generic, ..style };
        self.format.write(&self.module, &self.source, style, sink)
    }
}

/// Text in UTF-16 or UTF-32 starts with a byte order mark, or has a zero among its first bytes.
fn check_encoding(source: &Source) -> Result {
    match source.text() {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, _, ..] | [_, 0, ..] => {
            Err(Diagnostic::new("this file is in UTF-16 or UTF-32, or is not text").help("save it as UTF-8"))
        }
        _ => Ok(()),
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_text(Style::default()).map_err(|_| fmt::Error)?)
    }
}
