//! Tokens. What a byte starts depends on the context (`4x?xf32`), so each caller asks for what it expects.

use std::borrow::Cow;

use secateur_ir::{Diagnostic, Result};

use super::Parser;

/// Letters, digits, `_`, `$` and `.`: the inside of a keyword.
const WORD: u8 = 1;
/// Those and `-`: the inside of a name after `%`, `^`, `#` or `!`.
const NAME: u8 = 2;

const CLASSES: [u8; 256] = {
    let (mut classes, mut byte) = ([0; 256], 0);
    while byte < 128 {
        classes[byte] = match byte as u8 {
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'$' | b'.' => WORD | NAME,
            b'-' => NAME,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

#[inline]
pub(crate) fn is_word_byte(byte: u8) -> bool {
    CLASSES[byte as usize] & WORD != 0
}

#[inline]
pub(crate) fn starts_word(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_'
}

#[inline]
pub(super) fn is_name_byte(byte: u8) -> bool {
    CLASSES[byte as usize] & NAME != 0
}

/// The offset of the first byte from `pos` that is neither white space nor comment.
#[inline]
pub(super) fn skip_space(text: &[u8], mut pos: usize) -> usize {
    loop {
        match text.get(pos) {
            Some(b' ' | b'\t' | b'\r' | 0) => pos += 1,
            Some(b'\n') => {
                pos += 1;
                while let Some(chunk) = text[pos..].first_chunk() {
                    let spaces = (u64::from_le_bytes(*chunk) ^ u64::from_le_bytes([b' '; 8])).trailing_zeros() / 8;
                    pos += spaces as usize;
                    if spaces < 8 {
                        break;
                    }
                }
            }
            Some(b'/') if text.get(pos + 1) == Some(&b'/') => pos = end_of_line(text, pos),
            _ => return pos,
        }
    }
}

pub(super) fn end_of_line(text: &[u8], pos: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &text[pos..]).map_or(text.len(), |length| pos + length)
}

/// The offset of the quote that closes the string opened at `open`, or else of the end of its line.
pub(super) fn end_of_string(text: &[u8], open: usize) -> usize {
    let mut pos = open + 1;
    while let Some(length) = text.get(pos..).and_then(|rest| memchr::memchr3(b'"', b'\\', b'\n', rest)) {
        if text[pos + length] != b'\\' {
            return pos + length;
        }
        pos += length + 2;
    }
    text.len()
}

pub(super) fn hex_digit(byte: u8) -> Option<u8> {
    char::from(byte).to_digit(16).map(|digit| digit as u8)
}

impl<'a> Parser<'a> {
    /// The offset of the next token.
    #[inline]
    pub fn offset(&self) -> usize {
        self.pos
    }

    /// The first byte of the next token, or zero at the end.
    #[inline]
    pub fn peek(&self) -> u8 {
        self.byte(self.pos)
    }

    #[inline]
    pub(super) fn byte(&self, pos: usize) -> u8 {
        self.text.get(pos).copied().unwrap_or(0)
    }

    pub(super) fn at_end(&self) -> bool {
        self.pos == self.text.len()
    }

    /// Moves past `length` bytes and the space after them.
    #[inline]
    pub(super) fn advance(&mut self, length: usize) {
        let end = self.pos + length;
        let next = end + usize::from(self.byte(end) == b' ');
        self.pos = if matches!(self.byte(next), b'!'..=b'.' | b'0'..) { next } else { self.skip_space(next) };
    }

    #[inline(never)]
    fn skip_space(&self, pos: usize) -> usize {
        skip_space(self.text, pos)
    }

    /// The bytes from `start` that pass `test`.
    #[inline]
    pub(super) fn run(&self, start: usize, test: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = &self.text[start.min(self.text.len())..];
        &rest[..rest.iter().position(|&byte| !test(byte)).unwrap_or(rest.len())]
    }

    /// Whether the keyword or punctuation `token` comes next.
    #[inline]
    pub fn next_is(&self, token: &str) -> bool {
        let token = token.as_bytes();
        let is_whole = || !starts_word(token[0]) || !is_word_byte(self.byte(self.pos + token.len()));
        self.peek() == token[0] && (token.len() == 1 || self.text[self.pos..].starts_with(token)) && is_whole()
    }

    /// Takes `token` if it comes next.
    #[inline]
    pub fn eat(&mut self, token: &str) -> bool {
        let found = self.next_is(token);
        if found {
            self.advance(token.len());
        }
        found
    }

    /// Takes `token`, which must come next.
    #[inline]
    pub fn expect(&mut self, token: &str) -> Result {
        if self.eat(token) { Ok(()) } else { Err(self.missing(token)) }
    }

    #[cold]
    fn missing(&self, token: &str) -> Diagnostic {
        let what = format!("'{token}'");
        if starts_word(token.as_bytes()[0]) { self.unexpected(&what) } else { self.expected(&what) }
    }

    /// The keyword that comes next, or nothing.
    #[inline]
    pub fn peek_keyword(&self) -> &'a [u8] {
        if starts_word(self.peek()) { self.run(self.pos, is_word_byte) } else { &[] }
    }

    /// Takes a keyword.
    pub fn keyword(&mut self) -> Result<&'a [u8]> {
        let word = self.peek_keyword();
        if word.is_empty() {
            return Err(self.unexpected("a keyword"));
        }
        self.advance(word.len());
        Ok(word)
    }

    /// The name after the `%`, `^`, `#` or `!` that comes next: digits alone, or anything that starts otherwise.
    #[inline]
    pub(super) fn peek_name(&self) -> Result<&'a [u8]> {
        let start = self.pos + 1;
        let name = if self.byte(start).is_ascii_digit() {
            self.run(start, |byte| byte.is_ascii_digit())
        } else {
            self.run(start, is_name_byte)
        };
        if name.is_empty() {
            Err(self.error(format!("expected a name after '{}'", self.peek() as char)))
        } else {
            Ok(name)
        }
    }

    /// Takes a sigil and the name after it.
    #[inline]
    pub(super) fn sigil_name(&mut self) -> Result<&'a [u8]> {
        let name = self.peek_name()?;
        self.advance(1 + name.len());
        Ok(name)
    }

    /// Takes a string, and gives the bytes that it stands for.
    pub fn string(&mut self) -> Result<Cow<'a, [u8]>> {
        if self.peek() != b'"' {
            return Err(self.expected("a string"));
        }
        let end = end_of_string(self.text, self.pos);
        if self.byte(end) != b'"' {
            return Err(self.error("this string has no closing '\"' on its line"));
        }
        let raw = &self.text[self.pos + 1..end];
        let contents = if raw.contains(&b'\\') { unescape(raw).map(Cow::Owned) } else { Some(raw.into()) };
        let contents = contents.ok_or_else(|| self.error("unknown escape in string"))?;
        self.advance(end + 1 - self.pos);
        Ok(contents)
    }

    /// Takes a keyword or a string.
    pub fn keyword_or_string(&mut self) -> Result<Cow<'a, [u8]>> {
        if self.peek() == b'"' { self.string() } else { self.keyword().map(Cow::Borrowed) }
    }

    /// Takes one or more items with commas between them.
    #[inline]
    pub fn separated(&mut self, mut item: impl FnMut(&mut Self) -> Result) -> Result {
        loop {
            item(self)?;
            if !self.eat(",") {
                return Ok(());
            }
        }
    }

    /// Takes `open`, any number of items with commas between them, and `close`.
    pub fn list<T>(&mut self, open: &str, close: &str, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        self.expect(open)?;
        if !self.next_is(close) {
            self.separated(|p| item(p).map(|item| items.push(item)))?;
        }
        if self.eat(close) { Ok(items) } else { Err(self.expected(&format!("',' or '{close}'"))) }
    }

    /// Takes `open`, what `inside` reads, and `close`.
    #[inline]
    pub fn between<T>(&mut self, open: &str, close: &str, inside: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect(open)?;
        let contents = inside(self)?;
        self.expect(close)?;
        Ok(contents)
    }

    /// An error at the next token.
    #[cold]
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(self.pos)
    }

    /// The error that `what` is missing. It points just after the last token, which may be on an earlier line.
    #[cold]
    pub fn expected(&self, what: &str) -> Diagnostic {
        let mut before = self.text[..self.pos].trim_ascii_end();
        while self.text[before.len()..self.pos].contains(&b'\n') {
            let line = memchr::memrchr(b'\n', before).map_or(0, |newline| newline + 1);
            let Some(comment) = memchr::memmem::find(&before[line..], b"//") else { break };
            before = before[..line + comment].trim_ascii_end();
        }
        let mut error = self.unexpected(what);
        if !before.is_empty() && self.text[before.len()..self.pos].contains(&b'\n') {
            error.offset = Some(before.len());
        }
        error
    }

    /// The error that the next token is not `what`.
    #[cold]
    pub fn unexpected(&self, what: &str) -> Diagnostic {
        let word = self.run(self.pos, is_word_byte).len().clamp(1, 32);
        let found = match self.text.get(self.pos..self.pos + word) {
            Some(token) => format!("'{}'", token.escape_ascii().to_string().replace("\\\"", "\"")),
            None => "the end of the file".into(),
        };
        let offset = if self.at_end() { self.text.trim_ascii_end().len() } else { self.pos };
        Diagnostic::new(format!("expected {what}, but found {found}")).at(offset)
    }
}

fn unescape(mut raw: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = Vec::with_capacity(raw.len());
    while !raw.is_empty() {
        let (byte, length) = match *raw {
            [b'\\', b'n', ..] => (b'\n', 2),
            [b'\\', b't', ..] => (b'\t', 2),
            [b'\\', itself @ (b'"' | b'\\'), ..] => (itself, 2),
            [b'\\', ..] => (hex_digit(*raw.get(1)?)? << 4 | hex_digit(*raw.get(2)?)?, 3),
            _ => (raw[0], 1),
        };
        bytes.push(byte);
        raw = &raw[length..];
    }
    Some(bytes)
}
