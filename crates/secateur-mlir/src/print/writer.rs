//! The text being built, and the smallest things written to it.

use std::fmt::Display;
use std::io::Write;

use secateur_ir::{Attr, Context, Extent, Name, Source, Table, Type};

use super::{Aliases, Collector, Printer};
use crate::parse::{is_word_byte, starts_word};

/// Writes types and attributes. Its methods return it, so that calls chain.
pub struct Writer<'a> {
    /// The context of the program being written.
    pub cx: &'a Context,
    pub(super) out: Vec<u8>,
    pub(super) aliases: &'a Aliases,
    pub(super) source: Option<&'a Source>,
    /// Set during a rehearsal, which notes the types and attributes that would be written.
    pub(super) collector: Option<Collector>,
    /// Nothing nested is written once the text is longer than this.
    pub(super) budget: usize,
    /// Where the text of each type written so far lies in `type_text`.
    pub(super) known_types: Table<Type, (u32, u32)>,
    pub(super) type_text: Vec<u8>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(cx: &'a Context, aliases: &'a Aliases, source: Option<&'a Source>) -> Self {
        let (out, type_text) = (Vec::new(), Vec::new());
        Self { cx, out, aliases, source, collector: None, budget: usize::MAX, known_types: Table::default(), type_text }
    }

    #[inline]
    pub(super) fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.out.extend_from_slice(bytes);
        self
    }

    /// Writes `text` as it is.
    #[inline]
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.bytes(text.as_bytes())
    }

    /// Writes an integer in decimal.
    #[inline]
    pub fn int(&mut self, value: impl itoa::Integer) -> &mut Self {
        self.text(itoa::Buffer::new().format(value))
    }

    pub(super) fn display(&mut self, value: impl Display) -> &mut Self {
        write!(self.out, "{value}").expect("writing to memory cannot fail");
        self
    }

    /// Writes a number, or `?`.
    pub fn extent(&mut self, extent: Extent) -> &mut Self {
        if let Some(size) = extent { self.int(size) } else { self.text("?") }
    }

    /// Writes `bytes` in quotes, with escapes.
    pub fn string(&mut self, bytes: &[u8]) -> &mut Self {
        self.out.push(b'"');
        for run in bytes.split_inclusive(|&byte| needs_escape(byte)) {
            match run {
                [plain @ .., b'\\'] => self.bytes(plain).text("\\\\"),
                [plain @ .., last] if needs_escape(*last) => self.bytes(plain).text("\\").hex(&[*last]),
                _ => self.bytes(run),
            };
        }
        self.text("\"")
    }

    pub(super) fn hex(&mut self, bytes: &[u8]) -> &mut Self {
        let digit = |nibble: u8| nibble + if nibble < 10 { b'0' } else { b'A' - 10 };
        self.out.extend(bytes.iter().flat_map(|byte| [digit(byte >> 4), digit(byte & 0xf)]));
        self
    }

    /// Writes `name` bare if it is a keyword, and in quotes if not.
    pub fn keyword_or_string(&mut self, name: &[u8]) -> &mut Self {
        let is_keyword =
            name.first().is_some_and(|&first| starts_word(first)) && name.iter().all(|&byte| is_word_byte(byte));
        if is_keyword { self.bytes(name) } else { self.string(name) }
    }

    /// Writes `@name`.
    pub fn symbol_name(&mut self, name: Name) -> &mut Self {
        let cx = self.cx;
        self.text("@").keyword_or_string(&cx[name])
    }

    /// Writes each item, with commas between them.
    #[inline]
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        items
            .into_iter()
            .enumerate()
            .fold(self, |writer, (at, item)| write(if at > 0 { writer.text(", ") } else { writer }, item))
    }
}

fn needs_escape(byte: u8) -> bool {
    !matches!(byte, b' '..=b'~') || byte == b'"' || byte == b'\\'
}

/// Repeats methods of [`Writer`] on [`Printer`], so that a chain of calls can go on with values and regions.
macro_rules! chained {
    ($($method:ident($($arg:ident: $ty:ty),*);)*) => {
        impl Printer<'_> {$(
            #[doc = concat!("See [`Writer::", stringify!($method), "`].")]
            #[inline]
            pub fn $method(&mut self, $($arg: $ty),*) -> &mut Self {
                self.writer.$method($($arg),*);
                self
            }
        )*}
    };
}

chained! {
    text(text: &str);
    int(value: impl itoa::Integer);
    symbol_name(name: Name);
    ty(ty: Type);
    types(types: &[Type]);
    result_types(types: &[Type]);
    function_type(inputs: &[Type], results: &[Type]);
    attr(attr: Attr);
    bare_attr(attr: Attr);
}

impl Printer<'_> {
    /// See [`Writer::list`].
    #[inline]
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        items.into_iter().enumerate().fold(self, |p, (at, item)| write(if at > 0 { p.text(", ") } else { p }, item))
    }
}
