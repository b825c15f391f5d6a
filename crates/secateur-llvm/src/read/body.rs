//! The body of a function: its blocks, statements and debug records.

use std::ops::{Deref, DerefMut};

use secateur_dialects::ll::{self, Facts, Flags};
use secateur_ir::{Attr, Block, Body, Diagnostic, Loc, NewOp, Op, OpDecl, Place, Result, Traits, Type, Values, View};

use super::Reader;
use super::cursor::{Cursor, error, shown};
use super::globals::Item;
use super::locals::Key;
use crate::instructions::Instruction;

pub(super) struct BodyReader<'a, 'r> {
    pub reader: &'r mut Reader<'a>,
    pub ir: Box<Body>,
    /// What the function's attributes say.
    pub facts: Facts,
    pub entry: Block,
    pub block: Block,
    /// The instruction being read.
    pub new: NewOp,
    pub numbered_blocks: Vec<(u32, Block)>,
}

impl<'a> Reader<'a> {
    /// Reads the body of `item`, if it has one.
    pub(super) fn body(&mut self, item: &mut Item<'a>) -> Result {
        if item.body_text.is_empty() {
            return Ok(());
        }
        self.cursor = Cursor::new(self.file.text, item.body_text.clone());
        self.locals.start_function(item.body_text.len());
        let mut ir = Box::new(Body::new(self.file.cx, ll::Func::DECL));
        ir.reserve(memchr::memchr_iter(b'\n', self.rest()).count());
        let (entry, new, facts) = (ir.add_block(ir.root()), ll::Ret::new(None), item.facts);
        let mut body = BodyReader { reader: self, ir, facts, entry, block: entry, new, numbered_blocks: Vec::new() };
        for (at, key, ty) in std::mem::take(&mut item.params) {
            let param = body.ir.add_arg(entry, ty, body.loc(None, at));
            body.define_value(key, param, at)?;
        }
        body.blocks()?;
        body.ir.trim();
        (item.new.body, item.numbered_blocks) = (Some(body.ir), body.numbered_blocks);
        self.expect_end()
    }
}

impl<'a> BodyReader<'a, '_> {
    fn blocks(&mut self) -> Result {
        let mut entry = self.expect(b'{').map(|()| Some(self.entry))?;
        while entry.is_some() || !self.eat(b'}') {
            let (at, label) = (self.at, self.label()?);
            self.block = self.define_block(label, entry.take(), at)?;
            while !self.statement()? {}
            while self.peek_word() == b"uselistorder" && !self.is_at_label() {
                self.skip_line();
            }
        }
        self.reader.locals.check_all_defined(self.reader.cx)?;
        self.reader.phis.connect(&mut self.ir)
    }

    #[inline]
    fn is_at_label(&self) -> bool {
        self.peek() == b'"' || self.peek_at(self.peek_word().len()) == b':'
    }

    fn label(&mut self) -> Result<Option<Key<'a>>> {
        self.is_at_label().then(|| self.key(0).and_then(|key| self.expect(b':').map(|()| key))).transpose()
    }

    #[inline]
    pub(super) fn loc(&self, debug_location: Option<Attr>, at: usize) -> Loc {
        debug_location.map_or_else(|| self.cx.source_loc(at), Loc::of)
    }

    /// Reads an instruction or a record, and tells whether it ends the block.
    #[inline]
    fn statement(&mut self) -> Result<bool> {
        let at = self.at;
        let key = match self.peek() {
            b'%' => Some(self.key(1).and_then(|key| self.expect(b'=').map(|()| key))?),
            b'#' => return self.record().map(|()| false),
            _ => None,
        };
        let (start, mut word, mut tail) = (self.cursor, self.word(), Flags::empty());
        if matches!(word, b"tail" | b"musttail" | b"notail") && self.peek_word() == b"call" {
            (tail, word) = (Flags::named(word).unwrap_or_default(), self.word());
        }
        let Some(instruction) = Instruction::named(word).filter(|_| self.peek() != b':') else {
            if word != b"phi" || self.peek() == b':' {
                return unknown_instruction(start);
            }
            let arg = self.phi(at)?;
            return self.define_value(key, arg, at).map(|()| false);
        };
        self.begin(instruction.decl);
        let flags = tail | self.flags(instruction.flags);
        self.operands_of(instruction.form, flags)?;
        let (location, dict) = self.attachments()?;
        self.new.dict = dict;
        let op = self.finish(location, at);
        match (self.ir.results(op).first(), key) {
            (Some(&result), _) => self.define_value(key, result, at)?,
            (None, Some(key)) if self.new.types_given || self.new.decl.results.is_empty() => {
                return error(at, format!("this instruction gives no value to call {key}"));
            }
            (None, _) if !self.new.types_given && !self.new.decl.results.is_empty() => {
                return error(start.at, format!("'{}' cannot take operands of these types", instruction.keyword));
            }
            (None, _) => {}
        }
        Ok(self.new.decl.traits.contains(Traits::TERMINATOR))
    }

    #[inline]
    fn begin(&mut self, decl: &'static OpDecl) {
        let new = &mut self.new;
        (new.decl, new.dict, new.types_given) = (decl, Attr::EMPTY_DICT, false);
        new.operands.clear();
        new.groups.clear();
        new.types.clear();
        new.slots.clear();
        new.edges.clear();
    }

    #[inline]
    fn finish(&mut self, location: Option<Attr>, at: usize) -> Op {
        let loc = self.loc(location, at);
        let op = self.ir.insert(Place::End(self.block), &mut self.new, loc);
        if location.is_some() {
            self.ir.set_written_at(op, at);
        }
        op
    }

    /// `#dbg_value(...)` and its kin.
    fn record(&mut self) -> Result {
        let (at, keyword) = (self.at, self.word_at(1));
        let Some(kind) = ll::RECORD_KINDS.value(keyword) else { return self.expected("a debug record") };
        self.advance(1 + keyword.len());
        self.expect(b'(')?;
        self.begin(ll::DebugRecord::DECL);
        let cx = self.cx;
        let kind = *self.cache.constants.entry(keyword).or_insert_with(|| cx.enum_attr(&ll::RECORD_KINDS, kind));
        self.new.set_slot(0, Some(kind));
        for slot in crate::instructions::record_fields(keyword) {
            let field = if ll::DebugRecord::DECL.attrs[slot].name.ends_with("shape") {
                let (values, shape) = self.wrapped_values()?;
                self.new.operands.extend(values);
                shape
            } else {
                Some(self.metadata()?)
            };
            self.new.set_slot(slot, field);
            self.expect(b',')?;
        }
        let location = self.metadata()?;
        self.finish(Some(location), at);
        self.expect(b')')
    }

    /// What stands where metadata may be values, and its shape.
    pub(super) fn wrapped_values(&mut self) -> Result<(Values, Option<Attr>)> {
        let mut values = Values::new();
        if self.peek() != b'!' {
            values.push(self.typed_value()?);
            return Ok((values, None));
        }
        if self.word_at(1) != b"DIArgList" {
            return Ok((values, Some(self.metadata()?)));
        }
        self.advance("!DIArgList".len());
        self.expect(b'(')?;
        while self.next_item(values.is_empty(), b')')? {
            values.push(self.typed_value()?);
        }
        let count = self.int_attr(Type::I64, values.len() as i64);
        Ok((values, Some(count)))
    }
}

#[cold]
fn unknown_instruction<T>(cursor: Cursor) -> Result<T> {
    let word = cursor.peek_word();
    if cursor.peek() == b'}' || cursor.peek_at(word.len()) == b':' {
        return error(cursor.at, "the block before this must end with a terminator, such as 'br' or 'ret'");
    }
    if word.is_empty() {
        return cursor.expected("an instruction");
    }
    let word = shown(word);
    Err(Diagnostic::new(format!("unknown instruction '{word}'")).at(cursor.at).suggest(&word, Instruction::keywords()))
}

impl<'a> Deref for BodyReader<'a, '_> {
    type Target = Reader<'a>;

    #[inline]
    fn deref(&self) -> &Reader<'a> {
        self.reader
    }
}

impl DerefMut for BodyReader<'_, '_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.reader
    }
}
