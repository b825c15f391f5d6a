//! The text of an input file.

use std::ops::Range;
use std::sync::OnceLock;

/// What holds the bytes of a [`Source`].
pub trait Storage: AsRef<[u8]> + Send + Sync {
    /// Hints that these bytes need not stay in memory. They can still be read.
    fn release(&self, _range: Range<usize>) {}
}

impl Storage for Vec<u8> {}

/// An input file. Locations and diagnostics are offsets into its text.
pub struct Source {
    name: String,
    storage: Box<dyn Storage>,
    /// The length of its byte order mark.
    start: usize,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    /// The file called `name`. A UTF-8 byte order mark is dropped.
    pub fn new(name: impl Into<String>, text: impl Into<Vec<u8>>) -> Self {
        Self::stored(name, text.into())
    }

    /// The same, for bytes that are held elsewhere, such as a mapped file.
    pub fn stored(name: impl Into<String>, storage: impl Storage + 'static) -> Self {
        let start = if storage.as_ref().starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
        Self { name: name.into(), storage: Box::new(storage), start, line_starts: OnceLock::new() }
    }

    /// Hints that a reader is done with this part of the text, so that it and its IR are not in memory at once.
    pub fn release(&self, range: Range<usize>) {
        self.storage.release(self.start + range.start..self.start + range.end);
    }

    /// The file's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file's contents.
    pub fn text(&self) -> &[u8] {
        &(*self.storage).as_ref()[self.start..]
    }

    /// The line and column of `offset`, both from 1.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let starts = self.line_starts();
        let line = starts.partition_point(|&start| start <= offset);
        (line, offset - starts[line - 1] + 1)
    }

    /// The offsets of the line numbered `line`, from 1, without its ending.
    pub fn line(&self, line: usize) -> Option<Range<usize>> {
        let start = *self.line_starts().get(line.checked_sub(1)?)?;
        let rest = &self.text()[start..];
        Some(start..start + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()))
    }

    fn line_starts(&self) -> &[usize] {
        let after_newlines = || memchr::memchr_iter(b'\n', self.text()).map(|newline| newline + 1);
        self.line_starts.get_or_init(|| std::iter::once(0).chain(after_newlines()).collect())
    }
}
