//! Metadata, carried as text until somebody asks what is inside a node.
//!
//! A piece of metadata is an attribute of one of the kinds in [`Metadata`]. To change a node, [read](Node::read) it,
//! edit its fields and [intern](Node::intern) it. That works from any thread: the writer numbers the new nodes in the
//! order in which it meets them.

use secateur_ir::{Attr, AttrKind, Context, Loc, Type};

use super::{custom, kinds, params, text};

kinds! {
    /// The text of the nodes, and for each its number, start and end, in the order of the numbers.
    TABLE "ll.metadata_table"
    /// The identity, the kind, and then the key and value of each field.
    NODE "ll.node"
    /// The spelling, and the table of the nodes that it may name.
    INLINE "ll.inline_metadata"
}

/// As the value of a field, the node that has the field.
pub const SELF: Attr = Attr::TRUE;

/// The node that `loc` is, if it is one.
#[inline]
pub fn debug_node(cx: &Context, loc: Loc) -> Option<Attr> {
    loc.attr().filter(|&attr| Metadata::of(cx, attr).is_some())
}

/// The numbered nodes of an input file.
#[derive(Clone, Copy)]
pub struct NodeTable<'a> {
    cx: &'a Context,
    attr: Attr,
    text: &'a [u8],
    entries: &'a [[i64; 3]],
}

impl<'a> NodeTable<'a> {
    /// The table of `nodes`: each a number and where its definition lies in `text`, in the order of the numbers.
    pub fn new(cx: &'a Context, text: &[u8], nodes: impl Iterator<Item = (u32, std::ops::Range<usize>)>) -> Self {
        let entries = nodes.flat_map(|(number, at)| [number.into(), at.start as i64, at.end as i64]);
        Self::from_attr(cx, custom(cx, &TABLE, [cx.str_attr(text), cx.dense_array_attr(Type::I64, entries)]))
    }

    /// The table that [`NodeTable::attr`] gave `attr` for. A module has it as its `metadata`.
    pub fn from_attr(cx: &'a Context, attr: Attr) -> Self {
        let parts = params(cx, attr, &TABLE).expect("a table of nodes");
        Self { cx, attr, text: text(cx, parts[0]), entries: cx.as_i64s(parts[1]).unwrap_or_default().as_chunks().0 }
    }

    /// It as an attribute.
    pub fn attr(self) -> Attr {
        self.attr
    }

    /// The number and the text of each node.
    pub fn nodes(self) -> impl DoubleEndedIterator<Item = (u32, &'a [u8])> + ExactSizeIterator {
        self.entries.iter().map(|&[number, start, end]| (number as u32, &self.text[start as usize..end as usize]))
    }

    /// The position of `!number` among [`NodeTable::nodes`].
    #[inline]
    pub fn position(self, number: u32) -> Option<usize> {
        let in_place = self.entries.get(number as usize).is_some_and(|entry| entry[0] == number.into());
        let search = || self.entries.binary_search_by_key(&number.into(), |entry| entry[0]).ok();
        if in_place { Some(number as usize) } else { search() }
    }

    /// What follows `!number =`.
    pub fn text(self, number: u32) -> Option<&'a [u8]> {
        let [_, start, end] = self.entries[self.position(number)?];
        Some(&self.text[start as usize..end as usize])
    }

    /// `!number`.
    pub fn node(self, number: u32) -> Attr {
        self.cx.intern_attr(AttrKind::Distinct(number.into(), self.attr))
    }

    /// The metadata, or the value of a field, that `spelling` stands for.
    pub fn spelled(self, spelling: &[u8]) -> Attr {
        match spelling.strip_prefix(b"!").and_then(|digits| str::from_utf8(digits).ok()?.parse().ok()) {
            Some(number) => self.node(number),
            None => custom(self.cx, &INLINE, [self.cx.str_attr(spelling), self.attr]),
        }
    }
}

/// A piece of metadata, or the value of a field.
#[derive(Clone, Copy)]
pub enum Metadata<'a> {
    /// `!7` in the input.
    Numbered(u32),
    /// Text that is written where it is used: `!DIExpression()`, `!"name"`, `i32 7`, `12`.
    Inline(&'a [u8]),
    /// A [`Node`] that a pass has made.
    New,
}

impl<'a> Metadata<'a> {
    /// What `attr` is, if it is metadata. A string attribute is inline text that names no node.
    #[inline]
    pub fn of(cx: &'a Context, attr: Attr) -> Option<Self> {
        match &cx[attr] {
            AttrKind::Distinct(number, _) => Some(Self::Numbered(*number as u32)),
            AttrKind::Str(spelling, _) => Some(Self::Inline(&cx[*spelling])),
            AttrKind::Custom(custom) if *custom.decl == INLINE => Some(Self::Inline(text(cx, custom.params[0]))),
            AttrKind::Custom(custom) if *custom.decl == NODE => Some(Self::New),
            _ => None,
        }
    }
}

/// A node, taken apart.
#[derive(Clone, Debug)]
pub struct Node<'a> {
    /// What tells a `distinct` node from its equals: any attribute but `unit` that does not depend on thread timing.
    /// A node of the input is its own identity.
    pub identity: Option<Attr>,
    /// `DILocation`, or nothing for a tuple.
    pub kind: &'a [u8],
    /// Each field's key, which is empty if it has none, and its [`Metadata`] or [`SELF`].
    pub fields: Vec<(&'a [u8], Attr)>,
}

impl<'a> Node<'a> {
    /// The parts of `attr`, if it is a node.
    pub fn read(cx: &'a Context, attr: Attr) -> Option<Self> {
        if let Some(&[identity, kind, ref fields @ ..]) = params(cx, attr, &NODE) {
            let fields = fields.chunks(2).map(|field| (text(cx, field[0]), field[1])).collect();
            return Some(Self { identity: (identity != Attr::UNIT).then_some(identity), kind: text(cx, kind), fields });
        }
        let (table, spelling) = match cx[attr] {
            AttrKind::Distinct(number, table) => (table, NodeTable::from_attr(cx, table).text(number as u32)?),
            _ => params(cx, attr, &INLINE).map(|inline| (inline[1], text(cx, inline[0])))?,
        };
        Self::parse(NodeTable::from_attr(cx, table), spelling, attr)
    }

    fn parse(table: NodeTable, spelling: &'a [u8], attr: Attr) -> Option<Self> {
        let (mut node, mut depth, mut start) = (None, 0, 0);
        let plain = spelling.strip_prefix(b"distinct").map(<[u8]>::trim_ascii_start);
        let (identity, spelling) = (plain.map(|_| attr), plain.unwrap_or(spelling).strip_prefix(b"!")?);
        for (at, mark) in marks(spelling) {
            if depth == 1 && matches!(mark, b',' | b')' | b'}') {
                let field = skip_comments(&spelling[std::mem::replace(&mut start, at + 1)..at]).trim_ascii_end();
                let key = field.iter().position(|byte| !byte.is_ascii_alphanumeric()).filter(|&end| field[end] == b':');
                let (key, value) =
                    key.map_or((&field[..0], field), |end| (&field[..end], field[end + 1..].trim_ascii()));
                let value = (!field.is_empty()).then(|| table.spelled(value));
                let node: &mut Self = node.as_mut()?;
                node.fields.extend(value.map(|value| (key, if value == attr { SELF } else { value })));
            }
            depth += depth_change(mark);
            if depth == 1 && node.is_none() {
                (node, start) =
                    (Some(Self { identity, kind: spelling[..at].trim_ascii(), fields: Vec::new() }), at + 1);
            }
        }
        node
    }

    /// The value of the field called `key`.
    pub fn get(&self, key: &str) -> Option<Attr> {
        self.fields.iter().find(|field| field.0 == key.as_bytes()).map(|field| field.1)
    }

    /// Sets the field called `key`, or adds it.
    pub fn set(&mut self, key: &'a str, value: Attr) {
        match self.fields.iter_mut().find(|field| field.0 == key.as_bytes()) {
            Some(field) => field.1 = value,
            None => self.fields.push((key.as_bytes(), value)),
        }
    }

    /// A new node with these parts.
    pub fn intern(&self, cx: &Context) -> Attr {
        let fields = self.fields.iter().flat_map(|&(key, value)| [cx.str_attr(key), value]);
        custom(cx, &NODE, [self.identity.unwrap_or(Attr::UNIT), cx.str_attr(self.kind)].into_iter().chain(fields))
    }
}

/// `text` from its first token on.
fn skip_comments(mut text: &[u8]) -> &[u8] {
    loop {
        text = text.trim_ascii_start();
        match comment_len(text) {
            Some(len) => text = &text[len..],
            None => return text,
        }
    }
}

/// The length of the comment that `text` starts with.
#[inline]
pub fn comment_len(text: &[u8]) -> Option<usize> {
    match text {
        [b';', ..] => Some(memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len())),
        [b'/', b'*', rest @ ..] => memchr::memmem::find(rest, b"*/").map(|end| end + 4),
        _ => None,
    }
}

/// How a byte changes the depth of brackets.
#[inline]
pub fn depth_change(mark: u8) -> isize {
    isize::from(matches!(mark, b'(' | b'{' | b'[')) - isize::from(matches!(mark, b')' | b'}' | b']'))
}

/// The brackets, commas and sigils of `text` outside its strings and comments, each with its offset.
#[inline]
pub fn marks(text: &[u8]) -> impl Iterator<Item = (usize, u8)> {
    static STOPS: [bool; 256] = {
        let (mut stops, mut rest) = ([false; 256], b"(){}[],!@%\";/".as_slice());
        while let [first, more @ ..] = rest {
            (stops[*first as usize], rest) = (true, more);
        }
        stops
    };
    let mut next = 0;
    std::iter::from_fn(move || {
        loop {
            let at = next + text.get(next..)?.iter().position(|&byte| STOPS[usize::from(byte)])?;
            next = at + 1;
            match text[at] {
                b'"' => next += memchr::memchr(b'"', &text[next..])? + 1,
                b'/' if text.get(next) != Some(&b'*') => {}
                b';' | b'/' => next = at + comment_len(&text[at..])?,
                mark => return Some((at, mark)),
            }
        }
    })
}
