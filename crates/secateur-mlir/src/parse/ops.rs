//! What all ops share: result names, the op's name, and its location.

use secateur_ir::{Block, Diagnostic, List, Loc, NewOp, OpDecl, Place, Result, Type};

use super::bindings::Key;
use super::dialect::prefix;
use super::{Draft, Parser};
use crate::syntax::{Format, default_dialect};

/// `%name` or `%name:count` before an op's `=`.
#[derive(Clone, Copy)]
struct ResultGroup {
    key: Key,
    offset: usize,
    count: u32,
}

impl<'a> Parser<'a> {
    /// Takes an op, and adds it to `block`.
    pub(super) fn op(&mut self, block: Block) -> Result {
        let mut groups = List::new();
        if self.peek() == b'%' {
            self.separated(|p| p.result_group().map(|group| groups.push(group)))?;
            self.expect("=")?;
        }
        let start = self.pos;
        self.op_start = start;
        if self.peek() == b'"' {
            let mut new = self.generic_op().map_err(|error| error.at(start))?;
            return self.finish_op(block, &mut new, &groups);
        }
        let format = self.custom_op_name()?;
        if let Some(syntax) = format.by_hand {
            let mut new = (syntax.parse)(self, format.decl).map_err(|error| error.at(start))?;
            return self.finish_op(block, &mut new, &groups);
        }
        let mut draft = Draft::new(format.decl);
        self.steps(&format.steps, &mut draft).and_then(|()| draft.finish(&self.ir)).map_err(|error| error.at(start))?;
        self.finish_op(block, &mut draft.new, &groups)
    }

    #[inline]
    fn result_group(&mut self) -> Result<ResultGroup> {
        if self.peek() != b'%' {
            return Err(self.expected("a result's name"));
        }
        let (offset, key) = (self.pos, self.key()?);
        match if self.eat(":") { self.count()? } else { 1 } {
            0 => Err(self.error("a name must stand for at least one result")),
            count => Ok(ResultGroup { key, offset, count }),
        }
    }

    fn finish_op(&mut self, block: Block, new: &mut NewOp, groups: &[ResultGroup]) -> Result {
        let (start, loc) = (self.op_start, self.trailing_loc()?);
        let op = self.ir.insert(Place::End(block), new, loc.unwrap_or_else(|| self.cx.source_loc(start)));
        if new.types.contains(&Type::PENDING) {
            return Err(
                Diagnostic::new("the type of this op's result depends on a value that is defined later").at(start)
            );
        }
        if loc.is_some() {
            self.ir.set_written_at(op, start);
        }
        let (named, count) =
            (groups.iter().map(|group| group.count as usize).sum::<usize>(), self.ir.results(op).len());
        if named != 0 && named != count {
            return Err(Diagnostic::new(format!(
                "'{}' has {count} results, but {named} are named",
                self.ir.op_name(op)
            ))
            .at(groups[0].offset));
        }
        let mut position = 0;
        for group in groups {
            self.define(group.key, group.offset, self.ir.results(op)[position], group.count)?;
            position += group.count as usize;
        }
        Ok(())
    }

    /// Where the op being read starts, for the ops that its syntax implies.
    pub fn op_loc(&self) -> Loc {
        self.cx.source_loc(self.op_start)
    }

    /// Takes the name of an op that has a custom form.
    pub fn op_name(&mut self) -> Result<&'static OpDecl> {
        Ok(self.custom_op_name()?.decl)
    }

    #[inline]
    fn custom_op_name(&mut self) -> Result<&'static Format> {
        let name = self.peek_keyword();
        let format = match self.formats.get(&self.word(self.pos, name.len())) {
            Some(format)
                if format.has_custom_syntax() && (format.decl.name.len() == name.len() || self.may_shorten(format)) =>
            {
                format
            }
            _ => self.look_up_custom_op(name)?,
        };
        self.advance(name.len());
        Ok(format)
    }

    fn may_shorten(&self, format: &Format) -> bool {
        [default_dialect(self.ir.owner()), "builtin"].contains(&(format.decl.dialect)().name)
    }

    #[cold]
    fn look_up_custom_op(&mut self, name: &'a [u8]) -> Result<&'static Format> {
        if name.is_empty() {
            return Err(self.expected("an op"));
        }
        let text = String::from_utf8_lossy(name);
        let shortened = [default_dialect(self.ir.owner()), "builtin"].map(|dialect| format!("{dialect}.{text}"));
        let decl = self.find_op(name).or_else(|| shortened.iter().find_map(|full| self.find_op(full.as_bytes())));
        let Some(format) = decl.map(Format::of) else { return Err(self.unknown_op(name).at(self.pos)) };
        if !format.has_custom_syntax() {
            return Err(self.error(format!("'{text}' has only the generic form")));
        }
        self.formats.insert(self.word(self.pos, name.len()), format);
        Ok(format)
    }

    pub(super) fn find_op(&self, name: &[u8]) -> Option<&'static OpDecl> {
        let dialect = self.cx.dialect(prefix(name))?;
        self.cx.note_use(dialect);
        dialect.all_ops().find(|decl| decl.name.as_bytes() == name)
    }

    pub(super) fn unknown_op(&self, name: &[u8]) -> Diagnostic {
        let text = String::from_utf8_lossy(name);
        let known = self.cx.dialects().iter().flat_map(|dialect| dialect.all_ops()).map(|decl| decl.name);
        let convert = format!(
            "convert the file to generic form first: \
             mlir-opt --allow-unregistered-dialect --mlir-print-op-generic '{}' -o generic.mlir",
            self.file.source.name().replace('\'', "'\\''")
        );
        match self.cx.dialect(prefix(name)) {
            None if name.contains(&b'.') => {
                let dialect = prefix(name).escape_ascii();
                Diagnostic::new(format!("'{text}' is in custom form, and its dialect '{dialect}' is not known"))
                    .help(convert)
            }
            Some(dialect) if dialect.open => {
                Diagnostic::new(format!("the custom form of '{text}' is not known")).help(convert)
            }
            Some(_) => Diagnostic::new(format!("unknown op '{text}'")).suggest(&text, known),
            None => Diagnostic::new(format!("unknown op '{text}'"))
                .suggest(&text, known.filter_map(|name| name.strip_prefix("func."))),
        }
    }
}
