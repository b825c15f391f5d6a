//! Regions, bodies, blocks and the edges between them.

use std::sync::Arc;

use secateur_ir::{Attr, Block, Edge, List, Op, Region, Value, recurse};

use super::Printer;
use crate::syntax::default_dialect;

/// What a region's text leaves to the op around it.
#[derive(Clone, Copy)]
pub struct RegionStyle {
    entry_args: bool,
    empty_entry: bool,
    implicit_terminator: bool,
    terminator: bool,
}

impl RegionStyle {
    /// Without the arguments of the entry block, which the op has named.
    pub const BODY: Self = Self { entry_args: false, empty_entry: false, implicit_terminator: false, terminator: true };
    /// With the arguments of the entry block.
    pub const FULL: Self = Self { entry_args: true, ..Self::BODY };
    pub(super) const GENERIC: Self = Self { empty_entry: true, ..Self::FULL };

    /// Also without the terminator that the op declares, if that has no operand and no attribute.
    pub const fn implicit_terminator(self) -> Self {
        Self { implicit_terminator: true, ..self }
    }

    /// With or without the terminator, whatever it holds.
    pub const fn terminator(self, terminator: bool) -> Self {
        Self { terminator, ..self }
    }
}

/// A line of a region, or the first of several.
#[derive(Clone, Copy)]
pub(super) enum Line {
    Header(Block),
    Op(Op),
}

impl Printer<'_> {
    /// Starts a new line at the indentation of the current op.
    #[inline]
    pub fn newline(&mut self) -> &mut Self {
        let end = self.out.len() + 1 + self.indent;
        self.text("\n").out.resize(end, b' ');
        self
    }

    /// Writes what `write` does with its new lines indented further.
    pub fn indented(&mut self, write: impl FnOnce(&mut Self)) -> &mut Self {
        self.indent += 2;
        write(self);
        self.indent -= 2;
        self
    }

    /// Writes the region of an op that owns a body.
    pub fn body(&mut self, op: Op, style: RegionStyle) -> &mut Self {
        if self.ir.has_body(op) {
            self.inside(op, |p| _ = p.region(p.ir.root(), style))
        } else {
            self.text("{").newline().text("}")
        }
    }

    /// Writes what `write` does in the body of `op`, whose values it can then name.
    pub fn inside(&mut self, op: Op, write: impl FnOnce(&mut Self)) -> &mut Self {
        let body = self.ir.body(op).expect("the op has a body");
        let names = Arc::new(self.names.of_nested(op, body));
        let outer = (std::mem::replace(&mut self.ir, body), std::mem::replace(&mut self.names, names));
        write(self);
        (self.ir, self.names) = outer;
        self
    }

    /// Writes a region.
    pub fn region(&mut self, region: Region, style: RegionStyle) -> &mut Self {
        let (ir, holder) = (self.ir, self.ir.region_decl(region));
        let has_header = |&block: &Block| {
            ir.entry(region) != Some(block)
                || (style.entry_args && !ir.args(block).is_empty())
                || (style.empty_entry && ir.first_op(block).is_none())
        };
        let is_implicit = |op| {
            holder.terminator == Some(ir.decl(op)) && ir.operands(op).is_empty() && ir.dict(op) == Attr::EMPTY_DICT
        };
        let last = ir.entry(region).and_then(|entry| ir.last_op(entry));
        let hidden = last.filter(|&last| !style.terminator || (style.implicit_terminator && is_implicit(last)));
        let lines = ir.blocks(region).flat_map(|block| {
            let header = Some(block).filter(has_header).map(Line::Header);
            header.into_iter().chain(ir.ops(block).filter(|&op| Some(op) != hidden).map(Line::Op))
        });
        let outer = std::mem::replace(&mut self.default_dialect, default_dialect(holder));
        self.text("{");
        recurse(|| {
            if self.is_worth_sharing(region) { self.many_lines(lines) } else { lines.for_each(|line| self.line(line)) }
        });
        self.default_dialect = outer;
        self.newline().text("}")
    }

    #[inline]
    pub(super) fn line(&mut self, line: Line) {
        match line {
            Line::Header(block) => self.header(block),
            Line::Op(op) => _ = self.indented(|p| p.newline().op(op)),
        }
        self.flush_if_full();
    }

    fn header(&mut self, block: Block) {
        let ir = self.ir;
        self.newline().label(block);
        if let args @ [_, ..] = ir.args(block) {
            self.text("(").list(args, |p, &arg| p.argument(arg, Attr::EMPTY_DICT)).text(")");
        }
        let mut predecessors: List<_> = ir.predecessors(block).map(|from| self.names.blocks[from]).collect();
        predecessors.sort_unstable();
        match predecessors.len() {
            0 if ir.entry(ir.region_of(block)) == Some(block) => self.text(":"),
            0 => self.text(":  // no predecessors"),
            1 => self.text(":  // pred: "),
            count => self.text(":  // ").int(count).text(" preds: "),
        }
        .list(predecessors, |p, number| p.text("^bb").int(number));
    }

    /// Writes `%name: type`, then `attrs` unless that is empty, then the location if those are printed.
    pub fn argument(&mut self, arg: Value, attrs: Attr) -> &mut Self {
        let ir = self.ir;
        self.value(arg).text(": ").ty(ir.ty(arg));
        if self.collector.is_some() {
            // `mlir-opt` gives a map no alias for standing here.
            let values = ir.as_dict(attrs).unwrap_or_default().iter().map(|&(_, value)| value);
            self.list(values.filter(|&value| ir.as_map(value).is_none()), |p, value| p.attr(value));
        } else if let Some(collector) = &mut self.writer.collector {
            collector.note_without_maps(ir, attrs);
        } else if attrs != Attr::EMPTY_DICT {
            self.text(" ").attr(attrs);
        }
        if self.options.locations {
            self.trailing_loc(ir.value_loc(arg), false);
        }
        self
    }

    /// Writes `(%a = %x, %b = %y)`.
    pub fn assignments(&mut self, args: &[Value], values: &[Value]) -> &mut Self {
        self.text("(")
            .list(args.iter().zip(values), |p, (&arg, &value)| p.value(arg).text(" = ").value(value))
            .text(")")
    }

    /// Writes `^label`.
    pub fn label(&mut self, block: Block) -> &mut Self {
        let number = self.names.blocks[block];
        self.text("^bb").int(number)
    }

    /// Writes `^label` or `^label(%a, %b : i32, f32)`.
    pub fn edge(&mut self, edge: Edge) -> &mut Self {
        let ir = self.ir;
        match (self.label(ir.target(edge)), ir.edge_args(edge)) {
            (p, []) => p,
            (p, args) => p.text("(").typed_values(args).text(")"),
        }
    }
}
