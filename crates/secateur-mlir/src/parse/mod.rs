//! Reading MLIR text straight into the IR.

mod affine;
mod aliases;
mod attrs;
mod bindings;
mod dense;
mod dialect;
mod draft;
mod format;
mod generic;
mod lexer;
mod location;
mod numbers;
mod ops;
mod outline;
mod pieces;
mod regions;
mod resources;
mod types;
mod values;
mod word;

use std::ops::Range;
use std::sync::Arc;

use aliases::Aliases;
pub use aliases::MAX_ALIAS_EXPANSION;
use bindings::Bindings;
pub use draft::Draft;
pub(crate) use lexer::{is_word_byte, starts_word};
use outline::Outline;
pub use regions::Argument;
use regions::Scope;
use rustc_hash::FxHashMap;
use secateur_ir::{
    Attr, Body, Context, Diagnostic, LocKind, MAX_NESTING, Module, OpDecl, Resource, Result, Source, Type, View,
    recurse,
};
use word::Word;

use crate::builtin::ModuleOp;
use crate::syntax::Format;

/// Reads a whole file. It does not verify it.
pub fn parse(cx: &Arc<Context>, source: &Source) -> Result<Module> {
    parse_range(cx, source, 0..source.text().len())
}

/// Reads part of a file as if it were a whole one.
pub fn parse_range(cx: &Arc<Context>, source: &Source, range: Range<usize>) -> Result<Module> {
    let text = &source.text()[..range.end];
    if text.starts_with(b"ML\xefR") {
        let help = format!("convert it to text: mlir-opt --mlir-print-op-generic '{}' -o text.mlir", source.name());
        return Err(Diagnostic::new("this is MLIR bytecode, and only text can be read").help(help));
    }
    let outline = Outline::scan(text, range.start);
    let mut file = File { cx, text, source, outline, aliases: Aliases::default() };
    file.aliases = aliases::read_all(&file)?;
    source.release(range.clone());

    let read = |file: &File| -> Result<_> {
        let mut parser = Parser::new(file, range.start);
        Ok((parser.top_level()?, parser.resources))
    };
    let (mut body, resources) = match read(&file) {
        Err(_) if !std::mem::take(&mut file.outline.cuts).is_empty() => read(&file),
        outcome => outcome,
    }?;
    let only_op =
        body.only_block(body.root()).and_then(|block| body.first_op(block).filter(|&op| body.next_op(op).is_none()));
    let mut module =
        match only_op.filter(|&op| body.is::<ModuleOp>(op) && body.has_body(op) && body.operands(op).is_empty()) {
            Some(op) => {
                let mut module = Module::new(cx, body.describe(op).body(body.take_body(op)), body.loc(op));
                body.written_at(op).into_iter().for_each(|offset| module.root.set_written_at(module.op, offset));
                module
            }
            None => Module::new(
                cx,
                ModuleOp::new().body(body),
                cx.intern_loc(LocKind::File(cx.name(source.name()), [0; 2], [0; 2])),
            ),
        };
    module.resources = resources;
    Ok(module)
}

/// What the parsers of one file share.
struct File<'a> {
    cx: &'a Arc<Context>,
    text: &'a [u8],
    source: &'a Source,
    outline: Outline,
    aliases: Aliases<'a>,
}

/// A position in MLIR text, and the body that is being filled. Hand-written syntax drives it.
pub struct Parser<'a> {
    /// The context of the program being read.
    pub cx: &'a Context,
    /// The body that is being filled.
    pub ir: Box<Body>,
    file: &'a File<'a>,
    text: &'a [u8],
    /// The start of the next token.
    pos: usize,
    /// The start of the name of the op being read.
    op_start: usize,
    depth: usize,
    scope: Scope,
    values: Bindings,
    /// The aliases read so far, while the definitions themselves are being read.
    own_aliases: Aliases<'a>,
    expansion: aliases::Expansion,
    resources: Vec<Resource>,
    formats: FxHashMap<Word<'a>, &'static Format>,
    generic_names: FxHashMap<Word<'a>, (&'static OpDecl, Option<Attr>)>,
    /// Types by their text, with what the aliases in it expand to.
    known_types: FxHashMap<&'a [u8], (Type, u64)>,
}

impl<'a> Parser<'a> {
    fn new(file: &'a File<'a>, start: usize) -> Self {
        let mut parser = Self {
            cx: file.cx,
            ir: Box::new(Body::new(file.cx, ModuleOp::DECL)),
            file,
            text: file.text,
            pos: start,
            op_start: start,
            depth: 0,
            scope: Scope::default(),
            values: Bindings::default(),
            own_aliases: Aliases::default(),
            expansion: aliases::Expansion::default(),
            resources: Vec::new(),
            formats: FxHashMap::default(),
            generic_names: FxHashMap::default(),
            known_types: FxHashMap::default(),
        };
        parser.advance(0);
        parser
    }

    /// Reads something that may nest, within the limit on nesting.
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.reach(self.depth + 1)?;
        self.depth += 1;
        let outcome = recurse(|| read(self));
        self.depth -= 1;
        outcome
    }

    fn reach(&mut self, depth: usize) -> Result {
        self.expansion.depth = self.expansion.depth.max(depth);
        if depth > MAX_NESTING {
            Err(self.error(format!("nesting is deeper than the limit of {MAX_NESTING}")))
        } else {
            Ok(())
        }
    }
}
