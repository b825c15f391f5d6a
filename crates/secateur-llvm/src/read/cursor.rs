//! Tokens, read on demand. A cursor always stands at the start of one.

use std::str::FromStr;

use secateur_dialects::ll::metadata::{comment_len, depth_change, marks};
use secateur_ir::{Context, Diagnostic, Result};

use crate::spelling;

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    /// The file, up to the end of what is being read.
    pub text: &'a [u8],
    pub at: usize,
    /// Where the previous token ends.
    pub last_end: usize,
}

#[inline]
pub fn is_name_byte(byte: u8) -> bool {
    static NAME_BYTES: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0u8);
        while byte < 128 {
            table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'$' | b'.' | b'_');
            byte += 1;
        }
        table
    };
    NAME_BYTES[usize::from(byte)]
}

pub fn error<T>(at: usize, message: impl Into<String>) -> Result<T> {
    Err(Diagnostic::new(message).at(at))
}

/// `text` for a message.
pub fn shown(text: &[u8]) -> std::borrow::Cow<'_, str> {
    String::from_utf8_lossy(&text[..text.len().min(200)])
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a [u8], range: std::ops::Range<usize>) -> Self {
        let mut cursor = Self { text: &text[..range.end], at: range.start, last_end: range.start };
        cursor.advance(0);
        cursor
    }

    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
    }

    /// The text from `start` to the end of the previous token.
    #[inline]
    pub fn since(&self, start: usize) -> &'a [u8] {
        &self.text[start..self.last_end]
    }

    /// The next byte, or zero at the end.
    #[inline]
    pub fn peek(&self) -> u8 {
        self.peek_at(0)
    }

    #[inline]
    pub fn peek_at(&self, distance: usize) -> u8 {
        self.text.get(self.at + distance).copied().unwrap_or(0)
    }

    pub fn is_done(&self) -> bool {
        self.at == self.text.len()
    }

    /// Whether a line ends between the previous token and the next.
    pub fn starts_line(&self) -> bool {
        self.text[self.last_end..self.at].contains(&b'\n')
    }

    /// Passes a token of `len` bytes, and the space and comments after it.
    #[inline]
    pub fn advance(&mut self, len: usize) {
        self.at += len;
        self.last_end = self.at;
        loop {
            match self.peek() {
                b' ' | b'\n' | b'\t' | b'\r' => self.at += 1,
                b';' | b'/' if let Some(len) = comment_len(self.rest()) => self.at += len,
                _ => return,
            }
        }
    }

    #[inline]
    fn take(&mut self, len: usize) -> &'a [u8] {
        let token = &self.rest()[..len];
        self.advance(len);
        token
    }

    #[inline]
    pub fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == byte;
        if found {
            self.advance(1);
        }
        found
    }

    #[inline]
    pub fn expect(&mut self, byte: u8) -> Result {
        if self.eat(byte) { Ok(()) } else { self.expected(&format!("'{}'", char::from(byte))) }
    }

    /// The run of name bytes `distance` bytes ahead.
    #[inline]
    pub fn word_at(&self, distance: usize) -> &'a [u8] {
        let rest = self.rest().get(distance..).unwrap_or_default();
        &rest[..rest.iter().position(|&byte| !is_name_byte(byte)).unwrap_or(rest.len())]
    }

    #[inline]
    pub fn peek_word(&self) -> &'a [u8] {
        self.word_at(0)
    }

    #[inline]
    pub fn word(&mut self) -> &'a [u8] {
        self.take(self.peek_word().len())
    }

    #[inline]
    pub fn eat_word(&mut self, word: &str) -> bool {
        let found = self.rest().starts_with(word.as_bytes()) && !is_name_byte(self.peek_at(word.len()));
        if found {
            self.advance(word.len());
        }
        found
    }

    #[inline]
    pub fn expect_word(&mut self, word: &str) -> Result {
        if self.eat_word(word) { Ok(()) } else { self.expected(&format!("'{word}'")) }
    }

    #[cold]
    pub fn expected<T>(&self, what: &str) -> Result<T> {
        if self.is_done() {
            return error(self.last_end, format!("expected {what}, but found nothing more"));
        }
        let sigil = usize::from(b"%@!#".contains(&self.peek()));
        let token = &self.rest()[..(sigil + self.word_at(sigil).len()).max(1)];
        error(self.at, format!("expected {what}, but found '{}'", shown(token).replace(char::is_control, "\u{fffd}")))
    }

    pub fn expect_end(&self) -> Result {
        if self.is_done() { Ok(()) } else { self.expected("a new line with a definition") }
    }

    /// The value and length of the decimal number `distance` bytes ahead, if it is a whole word and fits easily.
    #[inline]
    pub fn digits_at(&self, distance: usize) -> Option<(u64, usize)> {
        let (mut value, mut len) = (0, 0);
        while let digit @ b'0'..=b'9' = self.peek_at(distance + len)
            && len < 18
        {
            (value, len) = (value * 10 + u64::from(digit - b'0'), len + 1);
        }
        (len > 0 && !is_name_byte(self.peek_at(distance + len))).then_some((value, len))
    }

    /// An unsigned number, after a sigil of `distance` bytes.
    #[inline]
    pub fn number_at<T: TryFrom<u64> + FromStr>(&mut self, distance: usize) -> Result<T> {
        let short = self.digits_at(distance).and_then(|(value, len)| Some((T::try_from(value).ok()?, len)));
        let long = || str::from_utf8(self.word_at(distance)).ok().and_then(|it| Some((it.parse().ok()?, it.len())));
        let Some((value, len)) = short.or_else(long) else { return self.expected("a number in range") };
        self.advance(distance + len);
        Ok(value)
    }

    /// A string, with its quotes, after a sigil of `distance` bytes.
    pub fn string_at(&mut self, distance: usize) -> Result<&'a [u8]> {
        if self.peek_at(distance) != b'"' {
            return self.expected("a string");
        }
        match memchr::memchr(b'"', &self.rest()[distance + 1..]) {
            Some(len) => Ok(&self.take(distance + len + 2)[distance..]),
            None => error(self.at, "this string has no closing quote"),
        }
    }

    /// A name after a sigil of `distance` bytes, in the one spelling that we give it.
    #[inline]
    pub fn name_at(&mut self, distance: usize, cx: &'a Context) -> Result<&'a [u8]> {
        match self.word_at(distance) {
            [] => self.quoted_name(distance, cx),
            name if name[0].is_ascii_digit() && self.digits_at(distance).is_none() => self.expected("a valid name"),
            name => Ok(&self.take(distance + name.len())[distance..]),
        }
    }

    fn quoted_name(&mut self, distance: usize, cx: &'a Context) -> Result<&'a [u8]> {
        if matches!([self.peek_at(distance), self.peek_at(distance + 1)], [b'"', b'"'] | [..b'"' | b'#'.., _]) {
            return self.expected("a name");
        }
        let quoted = self.string_at(distance)?;
        let is_bare = |name: &[u8]| !name[0].is_ascii_digit() && name.iter().all(|&byte| is_name_byte(byte));
        let inside = &quoted[1..quoted.len() - 1];
        if inside.iter().all(|&byte| spelling::is_plain(byte)) {
            return Ok(if is_bare(inside) { inside } else { quoted });
        }
        let (bytes, mut requoted) = (spelling::unescape(inside), Vec::new());
        spelling::quote(&bytes, &mut requoted);
        Ok(&cx[cx.name(if is_bare(&bytes) { bytes } else { requoted })])
    }

    /// Passes an opening bracket, and everything up to the one that closes it.
    pub fn skip_brackets(&mut self) -> Result {
        let mut depth = 0;
        let close = marks(self.rest()).find(|&(_, mark)| {
            depth += depth_change(mark);
            depth <= 0
        });
        let Some((close, _)) = close else { return error(self.at, "this bracket is never closed") };
        self.advance(close + 1);
        Ok(())
    }

    /// Passes the rest of the line.
    pub fn skip_line(&mut self) {
        self.advance(memchr::memchr(b'\n', self.rest()).unwrap_or(self.rest().len()));
    }

    /// Passes a comma, and tells whether more than metadata follows it.
    #[inline]
    pub fn more_operands(&mut self) -> bool {
        self.eat(b',') && self.peek() != b'!'
    }

    /// Whether a list that `close` ends has another item. Passes the comma before that, or else `close`.
    #[inline]
    pub fn next_item(&mut self, is_first: bool, close: u8) -> Result<bool> {
        match self.eat(close) {
            false if !is_first && !self.eat(b',') => self.expected(&format!("',' or '{}'", char::from(close))),
            closed => Ok(!closed),
        }
    }
}
