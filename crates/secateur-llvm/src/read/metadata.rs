//! Metadata. Its text is checked for brackets and references, and not taken apart.

use std::sync::atomic::Ordering;

use secateur_dialects::ll::metadata::{depth_change, marks};
use secateur_ir::{Attr, Result};
use smallvec::SmallVec;

use super::Reader;
use super::cursor::{Cursor, error, is_name_byte};
use super::outline::Entity;

const CACHED_NODES: usize = 1024;

/// The name of a kind of attachment or of named metadata, after its `!`.
#[inline]
pub fn name<'a>(cursor: &mut Cursor<'a>) -> Result<&'a [u8]> {
    let name = &cursor.rest()[1..];
    let name = &name[..name.iter().take_while(|&&byte| is_name_byte(byte) || byte == b'\\').count()];
    if name.first().is_none_or(u8::is_ascii_digit) {
        return cursor.expected("a kind of metadata, such as '!dbg'");
    }
    cursor.advance(1 + name.len());
    Ok(name)
}

/// A kind of metadata, and a node.
pub type Attachment<'a> = (&'a [u8], Attr);

/// The `!dbg` of an instruction, and the dictionary of its other metadata.
pub type Attached = (Option<Attr>, Attr);

impl<'a> Reader<'a> {
    /// `!7`, or metadata that is spelled out.
    #[inline]
    pub(super) fn metadata(&mut self) -> Result<Attr> {
        if self.peek() != b'!' || !self.peek_at(1).is_ascii_digit() {
            return self.inline_metadata();
        }
        let (number, nodes) = (self.node_number()?, self.file.nodes);
        self.cache.nodes.resize(CACHED_NODES, None);
        let cached = &mut self.cache.nodes[number as usize % CACHED_NODES];
        cached.take_if(|cached| cached.0 != number);
        Ok(cached.get_or_insert_with(|| (number, nodes.node(number))).1)
    }

    #[inline]
    fn node_number(&mut self) -> Result<u32> {
        let (at, number) = (self.at, self.number_at(1)?);
        if self.file.nodes.position(number).is_none() {
            return error(at, format!("'!{number}' is not defined"));
        }
        Ok(number)
    }

    fn inline_metadata(&mut self) -> Result<Attr> {
        let start = self.at;
        if self.rest().starts_with(b"!\"") { self.string_at(1).map(drop) } else { self.skip_node() }?;
        let text = self.since(start);
        Ok(*self.cache.spelled.entry(text).or_insert_with(|| self.file.nodes.spelled(text)))
    }

    /// Passes `!{...}` or `!Kind(...)`, and checks what it refers to.
    fn skip_node(&mut self) -> Result {
        let start = self.cursor;
        if !self.eat(b'!') || !matches!((self.word(), self.peek()), ([], b'{') | ([b'A'..=b'Z', ..], b'(')) {
            return start.expected("a metadata node");
        }
        let (open, mut depth) = (self.cursor, 0);
        for (distance, mark) in marks(open.rest()) {
            self.at = open.at + distance;
            depth += depth_change(mark);
            match mark {
                b'!' if self.peek_at(1).is_ascii_digit() => _ = self.node_number()?,
                b'@' => {
                    let name = self.name()?;
                    self.file.global(name, open.at + distance)?.is_named_by_metadata.store(true, Ordering::Relaxed);
                }
                _ if depth == 0 => return self.expect(if open.peek() == b'{' { b'}' } else { b')' }),
                _ => {}
            }
        }
        error(open.at, "this bracket is never closed")
    }

    /// Checks what follows the `=` of a node or of named metadata.
    pub(super) fn check_definition(&mut self, entity: &Entity) -> Result {
        self.elsewhere(entity.rest.clone(), |reader| {
            reader.eat_word("distinct");
            reader.skip_node()
        })
    }

    /// `!kind !7`.
    #[inline]
    pub(super) fn attachment(&mut self) -> Result<Attachment<'a>> {
        if self.peek() != b'!' {
            return self.expected("metadata");
        }
        Ok((name(self)?, self.metadata()?))
    }

    /// What follows an instruction. The first comma may have been passed.
    #[inline]
    pub(super) fn attachments(&mut self) -> Result<Attached> {
        let (mut location, mut others) = (None, SmallVec::<[_; 4]>::new());
        while self.text[self.last_end - 1] == b',' || self.eat(b',') {
            match self.attachment()? {
                (b"dbg", node) => location = Some(node),
                other => others.push(other),
            }
        }
        Ok((location, if others.is_empty() { Attr::EMPTY_DICT } else { self.dict(&others) }))
    }

    fn dict(&mut self, entries: &[Attachment<'a>]) -> Attr {
        self.cache.dicts.get(entries).copied().unwrap_or_else(|| {
            self.file.note_kinds(entries.iter().map(|entry| entry.0));
            // Of two with one kind, the later counts.
            let unique: std::collections::BTreeMap<_, _> = entries.iter().copied().collect();
            let dict = self.cx.dict_attr(unique.into_iter().map(|(kind, node)| (self.cx.name(kind), node)));
            *self.cache.dicts.entry(entries.into()).or_insert(dict)
        })
    }
}
