//! Metadata. Nodes of the input keep their numbers and their text, and those that nothing refers to are left out.
//! New nodes get the numbers after those, in the order in which the output mentions them.

use std::io::{self, Write};

use secateur_dialects::ll::metadata::{Metadata, Node, NodeTable, SELF, marks};
use secateur_ir::{Attr, Context, Table};

use super::{Text, Writer, put};

/// How many bytes of nodes are passed on at a time.
const BUFFER_BYTES: usize = 128 << 10;

/// The nodes that some text refers to.
#[derive(Default)]
pub struct Mentions {
    numbered: Vec<u32>,
    /// Each new node, with the offset at which its number is missing.
    new: Vec<(usize, Attr)>,
}

/// The numbers of the nodes that `text` refers to.
fn references(text: &[u8]) -> impl Iterator<Item = u32> {
    marks(text).filter(|&(_, mark)| mark == b'!').filter_map(|(at, _)| {
        let digits = text[at + 1..].iter().map_while(|&byte| char::from(byte).to_digit(10));
        digits.reduce(|number, digit| number.wrapping_mul(10).wrapping_add(digit))
    })
}

impl Writer<'_> {
    #[inline]
    pub(super) fn metadata(&mut self, metadata: Attr) {
        match Metadata::of(self.cx, metadata) {
            Some(Metadata::Numbered(number)) => {
                self.mentions.numbered.push(number);
                put!(self, "!", number);
            }
            Some(Metadata::Inline(text)) => self.metadata_text(text),
            Some(Metadata::New) => {
                put!(self, "!");
                self.mentions.new.push((self.out.len(), metadata));
            }
            None => put!(self, "null"),
        }
    }

    pub(super) fn metadata_text(&mut self, text: &[u8]) {
        self.mentions.numbered.extend(references(text));
        self.lines(text);
    }

    /// Text of the input that may span lines.
    #[inline]
    fn lines(&mut self, text: &[u8]) {
        let mut start = 0;
        for end in memchr::memchr_iter(b'\r', text).filter(|&at| text.get(at + 1) == Some(&b'\n')) {
            put!(self, &text[std::mem::replace(&mut start, end + 1)..end]);
        }
        put!(self, &text[start..]);
    }

    /// `!kind !7`, after `separator`.
    #[inline]
    pub(super) fn attachment(&mut self, separator: &str, kind: &[u8], node: Attr) {
        put!(self, separator, "!", kind, " ");
        self.metadata(node);
    }

    fn new_node(&mut self, number: u64, attr: Attr) {
        let Node { identity, kind, fields } = Node::read(self.cx, attr).expect("a new node");
        let (open, close) = if kind.is_empty() { ("{", "}\n") } else { ("(", ")\n") };
        put!(self, "!", number, if identity.is_some() { " = distinct !" } else { " = !" }, kind, open);
        self.list(fields, |writer, (key, value)| {
            put!(writer, key, if key.is_empty() { "" } else { ": " });
            writer.metadata(if value == SELF { attr } else { value });
        });
        put!(self, close);
    }
}

/// The nodes that the output has mentioned so far.
pub struct Numbering<'a> {
    table: NodeTable<'a>,
    /// For each position in the table.
    is_needed: Vec<bool>,
    /// Needed nodes of the input whose own references have not been followed.
    unvisited: Vec<u32>,
    new: Vec<Attr>,
    first_new: u64,
    /// One more than each node's position in `new`.
    ranks: Table<Attr, u32>,
}

impl<'a> Numbering<'a> {
    pub fn new(cx: &'a Context, table: Attr) -> Self {
        let table = NodeTable::from_attr(cx, table);
        let first_new = table.nodes().next_back().map_or(0, |(last, _)| u64::from(last) + 1);
        let is_needed = vec![false; table.nodes().len()];
        Self { table, is_needed, unvisited: Vec::new(), new: Vec::new(), first_new, ranks: Table::default() }
    }

    #[inline]
    fn need(&mut self, number: u32) {
        if self.table.position(number).is_some_and(|at| !std::mem::replace(&mut self.is_needed[at], true)) {
            self.unvisited.push(number);
        }
    }

    /// Writes `text`, with the numbers that it lacks.
    pub(super) fn pass_on(&mut self, Text(text, mentions): Text, sink: &mut dyn Write) -> io::Result<()> {
        mentions.numbered.into_iter().for_each(|number| self.need(number));
        while let Some(number) = self.unvisited.pop() {
            references(self.table.text(number).unwrap_or_default()).for_each(|number| self.need(number));
        }
        if mentions.new.is_empty() {
            return sink.write_all(&text);
        }
        let (mut whole, mut start) = (Vec::with_capacity(text.len() + 8 * mentions.new.len()), 0);
        for (at, node) in mentions.new {
            if self.ranks[node] == 0 {
                self.new.push(node);
                self.ranks[node] = self.new.len() as u32;
            }
            whole.extend_from_slice(&text[std::mem::replace(&mut start, at)..at]);
            whole.extend(itoa::Buffer::new().format(self.first_new + u64::from(self.ranks[node]) - 1).bytes());
        }
        whole.extend_from_slice(&text[start..]);
        sink.write_all(&whole)
    }

    /// Writes the definition of every node that is needed.
    pub(super) fn write_nodes(mut self, mut writer: Writer, sink: &mut dyn Write) -> io::Result<()> {
        // New nodes decide which old ones are needed, but come after them.
        let (mut new_text, mut done) = (Vec::new(), 0);
        while done < self.new.len() {
            let batch = std::mem::replace(&mut done, self.new.len())..self.new.len();
            let write = |it: &mut Writer| batch.for_each(|at| it.new_node(self.first_new + at as u64, self.new[at]));
            self.pass_on(writer.text(write), &mut new_text)?;
        }
        for ((number, text), _) in self.table.nodes().zip(&self.is_needed).filter(|&(_, &is_needed)| is_needed) {
            put!(writer, "!", number, " = ");
            writer.lines(text);
            put!(writer, "\n");
            if writer.out.len() >= BUFFER_BYTES {
                sink.write_all(&writer.out)?;
                writer.out.clear();
            }
        }
        sink.write_all(&writer.out)?;
        sink.write_all(&new_text)
    }
}
