//! A quick scan that cuts a file into its top-level entities, so that they can be read in any order.

use std::ops::Range;

use secateur_dialects::ll::metadata::comment_len;
use secateur_ir::{Context, Result};

use super::cursor::{Cursor, error};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Definition,
    Declaration,
    /// A variable, an alias or an `ifunc`.
    Global,
    Comdat,
    Type,
    Group,
    Node,
    NamedMetadata,
    /// `source_filename`, `target` or `module asm`.
    Header,
    /// A use-list order or an entry of a link-time summary. Neither would be true of the output.
    Dropped,
}

pub struct Entity<'a> {
    pub kind: Kind,
    /// The name or number that it defines.
    pub name: &'a [u8],
    pub start: usize,
    /// What follows its keyword, or its `=`.
    pub rest: Range<usize>,
}

pub fn scan<'a>(cx: &'a Context, mut cursor: Cursor<'a>) -> Result<Vec<Entity<'a>>> {
    let mut entities = Vec::new();
    while !cursor.is_done() {
        let start = cursor.at;
        let Some((kind, mut name)) = head(cx, &mut cursor) else {
            return Cursor { at: start, ..cursor }.expected("a function, a global or another top-level entity");
        };
        let rest = cursor.at;
        if matches!(kind, Kind::Definition | Kind::Declaration) {
            name = function_name(cx, &mut cursor)?;
        }
        let end = if kind == Kind::Definition { body_end(cx, cursor, start)? } else { lines_end(cx, cursor)? };
        entities.push(Entity { kind, name, start, rest: rest..end.max(rest) });
        cursor.at = end;
        cursor.advance(0);
    }
    Ok(entities)
}

/// Passes what starts an entity.
fn head<'a>(cx: &'a Context, cursor: &mut Cursor<'a>) -> Option<(Kind, &'a [u8])> {
    let kind = match cursor.peek() {
        b'!' if cursor.peek_at(1).is_ascii_digit() => Kind::Node,
        b'!' => {
            let name = super::metadata::name(cursor).ok()?;
            return cursor.eat(b'=').then_some((Kind::NamedMetadata, name));
        }
        b'@' => Kind::Global,
        b'$' => Kind::Comdat,
        b'%' => Kind::Type,
        b'^' => Kind::Dropped,
        _ => {
            let word = cursor.word();
            match word {
                b"define" => return Some((Kind::Definition, word)),
                b"declare" => return Some((Kind::Declaration, word)),
                b"source_filename" | b"module" => return Some((Kind::Header, word)),
                b"target" if cursor.peek() != b'(' => return Some((Kind::Header, word)),
                b"uselistorder" | b"uselistorder_bb" => return Some((Kind::Dropped, word)),
                b"attributes" if cursor.peek() == b'#' => Kind::Group,
                _ => return None,
            }
        }
    };
    let name = cursor.name_at(1, cx).ok()?;
    cursor.eat(b'=').then_some((kind, name))
}

fn ends_entity<'a>(cx: &'a Context, mut cursor: Cursor<'a>) -> bool {
    cursor.is_done() || head(cx, &mut cursor).is_some()
}

fn function_name<'a>(cx: &'a Context, cursor: &mut Cursor<'a>) -> Result<&'a [u8]> {
    let start = cursor.at;
    loop {
        cursor.at += memchr::memchr3(b'@', b'"', b'\n', cursor.rest()).unwrap_or(cursor.rest().len());
        cursor.advance(0);
        match cursor.peek() {
            _ if ends_entity(cx, *cursor) => return error(start, "this function has no '@name'"),
            b'@' => return cursor.name_at(1, cx),
            b'"' => _ = cursor.string_at(0)?,
            _ => {}
        }
    }
}

/// Where the last token is of the lines before the next entity.
fn lines_end<'a>(cx: &'a Context, mut cursor: Cursor<'a>) -> Result<usize> {
    loop {
        if cursor.is_done() || (cursor.starts_line() && ends_entity(cx, cursor)) {
            return Ok(cursor.last_end);
        }
        let rest = cursor.rest();
        let len = memchr::memchr3(b'\n', b'"', b';', rest).unwrap_or(rest.len());
        match memchr::memchr(b'/', &rest[..len]).unwrap_or(len) {
            0 if cursor.peek() == b'/' => return error(cursor.at, "this '/' starts no comment that ends"),
            0 => _ = cursor.string_at(0)?,
            len => cursor.advance(rest[..len].trim_ascii_end().len().max(1)),
        }
    }
}

/// Where the `}` that closes a function's body ends.
fn body_end<'a>(cx: &'a Context, cursor: Cursor<'a>, start: usize) -> Result<usize> {
    let (text, mut at, mut depth) = (cursor.text, cursor.at, 0usize);
    while let Some(found) = memchr::memchr3(b'{', b'}', b'"', &text[at..]).map(|distance| at + distance) {
        if let Some(end) = comment_around(text, at, found) {
            at = end;
            continue;
        }
        at = found + 1;
        match text[found] {
            b'"' => at += Cursor { at: found, ..cursor }.string_at(0)?.len() - 1,
            b'{' => depth += 1,
            _ => {
                depth = depth.saturating_sub(1);
                if depth == 0 && (text[found - 1] == b'\n' || ends_entity(cx, Cursor::new(text, at..text.len()))) {
                    return Ok(at);
                }
            }
        }
    }
    error(start, "this function has no closing '}'")
}

/// The end of the comment that holds the offset `inside`, if one does that starts at `from` or later.
fn comment_around(text: &[u8], mut from: usize, inside: usize) -> Option<usize> {
    while from <= inside {
        from += memchr::memchr2(b';', b'/', &text[from..inside])?;
        let unclosed = if text[from..].starts_with(b"/*") { text.len() - from } else { 1 };
        from += comment_len(&text[from..]).unwrap_or(unclosed);
    }
    Some(from)
}
