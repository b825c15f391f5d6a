//! Writing the IR as MLIR text, byte for byte as `mlir-opt` does.

mod affine;
mod aliases;
mod attrs;
mod dense;
mod format;
mod generic;
mod location;
mod names;
mod ops;
mod parallel;
mod regions;
mod resources;
mod types;
mod writer;

use std::io::{self, Write};
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use aliases::{Aliases, Collector};
use names::BodyNames;
pub use regions::RegionStyle;
use rustc_hash::FxHashMap;
use secateur_ir::{Attr, Body, Context, Module, OpDecl, Source};
pub use writer::Writer;

use crate::syntax::Format;

/// How to print.
#[derive(Clone, Copy, Default)]
pub struct PrintOptions<'a> {
    /// Every op in generic form.
    pub generic: bool,
    /// With locations.
    pub locations: bool,
    /// With everything written out in place: no aliases and no resources.
    pub local_scope: bool,
    /// The file that the program was read from. Without it, locations that point there print as unknown.
    pub source: Option<&'a Source>,
}

/// Writes `module` to `sink`.
pub fn print(module: &Module, options: PrintOptions, sink: &mut (dyn Write + Send)) -> io::Result<()> {
    let (root, none) = (&module.root, Aliases::default());
    let mut collector = Collector::default();
    if Collector::may_find_any(root, options) {
        let mut rehearsal = Printer::new(root, options, &none, Arc::default());
        rehearsal.writer.collector = Some(collector);
        rehearsal.op(module.op);
        collector = rehearsal.writer.collector.expect("it was set above");
    }
    let aliases = collector.finish(root, options)?;

    let mut p = Printer::new(root, options, &aliases, Arc::new(BodyNames::of_module(module, options.generic)));
    p.sink = Some(parallel::Sink::new(sink));
    p.alias_definitions(false);
    p.op(module.op);
    p.text("\n").alias_definitions(true);
    p.resources(&module.resources);
    p.text(if options.local_scope { "" } else { "\n" }).flush();
    p.sink.map_or(Ok(()), parallel::Sink::finish)
}

/// An attribute or a wrapped type as MLIR text, cut short if it is very long. It is MLIR's
/// [`Notation`](secateur_ir::Notation).
pub fn notation(cx: &Context, attr: Attr) -> String {
    const LONGEST: usize = 2000;
    let aliases = Aliases::default();
    let mut writer = Writer::new(cx, &aliases, None);
    writer.budget = LONGEST;
    writer.attr(attr);
    let more = if writer.out.len() > LONGEST { "..." } else { "" };
    format!("{}{more}", String::from_utf8_lossy(&writer.out[..writer.out.len().min(LONGEST)]))
}

/// Writes the ops of a body. Hand-written syntax drives it, and through it a [`Writer`].
pub struct Printer<'a> {
    /// The body whose ops are being written.
    pub ir: &'a Body,
    writer: Writer<'a>,
    options: PrintOptions<'a>,
    names: Arc<BodyNames>,
    indent: usize,
    /// The dialect whose prefix the ops of the current region leave out.
    default_dialect: &'static str,
    formats: FxHashMap<&'static OpDecl, &'static Format>,
    /// Absent in the printers that work for another on other threads.
    sink: Option<parallel::Sink<'a>>,
}

impl<'a> Printer<'a> {
    fn new(ir: &'a Body, options: PrintOptions<'a>, aliases: &'a Aliases, names: Arc<BodyNames>) -> Self {
        let writer = Writer::new(ir.context(), aliases, options.source);
        Self {
            ir,
            writer,
            options,
            names,
            indent: 0,
            default_dialect: "builtin",
            formats: FxHashMap::default(),
            sink: None,
        }
    }
}

impl<'a> Deref for Printer<'a> {
    type Target = Writer<'a>;

    #[inline]
    fn deref(&self) -> &Writer<'a> {
        &self.writer
    }
}

impl DerefMut for Printer<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.writer
    }
}
