//! Writing. Threads write runs of the module's ops into buffers, which reach the sink in order.

mod addresses;
mod body;
mod constants;
mod globals;
mod instruction;
mod labels;
mod metadata;
mod types;

use std::io::{self, Write};

use addresses::BlockAddresses;
use labels::Labels;
use metadata::{Mentions, Numbering};
use rayon::prelude::*;
use secateur_dialects::ll::words::Item;
use secateur_dialects::ll::{self, Flags};
use secateur_ir::{Attr, Body, Context, Module, Name, Op, Table, Type};

/// About how many ops one thread writes at a time.
const RUN_OPS: usize = 4096;
/// How many runs each thread gets before all are passed on.
const RUNS_PER_THREAD: usize = 4;

/// Writes a verified module of the `ll` dialect.
pub fn write(module: &Module, sink: &mut (dyn Write + Send)) -> io::Result<()> {
    let top: ll::Module = module.root.view(module.op).ok_or_else(|| io::Error::other("this is not an LLVM module"))?;
    let (ir, mut kinds) = (module.body(), Table::default());
    ll::items(ir, top.kinds)
        .iter()
        .filter_map(|&kind| ir.as_str(kind))
        .zip(0..)
        .for_each(|(kind, at)| kinds[kind] = at);
    let shared = Shared { module: ir, addresses: BlockAddresses::new(ir), kinds };
    let writer = || Writer { shared: Some(&shared), ..Writer::new(ir) };
    let mut numbering = Numbering::new(ir, top.metadata);
    numbering.pass_on(writer().text(|writer| writer.preamble(&top)), sink)?;

    let ops: Vec<Op> = ir.walk().collect();
    let mut weight = 0;
    let same_run = |&op: &Op, _: &Op| {
        weight += 4 + ir.body(op).map_or(0, Body::op_capacity);
        weight = if weight < RUN_OPS { weight } else { 0 };
        weight > 0
    };
    let runs: Vec<_> = ops.chunk_by(same_run).collect();
    let write_run = |writer: &mut Writer<'_>, run: &&[Op]| writer.text(|it| run.iter().for_each(|&op| it.item(op)));
    let mut texts = Vec::new();
    if let [only] = &runs[..] {
        texts.push(write_run(&mut writer(), only));
    } else {
        for batch in runs.chunks(RUNS_PER_THREAD * rayon::current_num_threads()) {
            let pass_on = || texts.drain(..).try_for_each(|text| numbering.pass_on(text, sink));
            let (passed, next) = rayon::join(pass_on, || batch.par_iter().map_init(writer, write_run).collect());
            texts = passed.map(|()| next)?;
        }
    }
    texts.push(writer().text(|writer| writer.postamble(&top)));
    texts.into_iter().try_for_each(|text| numbering.pass_on(text, sink))?;
    numbering.write_nodes(writer(), sink)?;
    sink.flush()
}

/// A type or a constant as LLVM writes it, for messages.
pub fn notation(cx: &Context, attr: Attr) -> String {
    let mut writer = Writer::new(cx);
    match cx.as_type(attr) {
        Some(ty) => writer.ty(ty),
        None => writer.constant(attr, cx.attr_type(attr).unwrap_or(Type::NONE)),
    }
    String::from_utf8_lossy(&writer.out).into()
}

struct Writer<'a> {
    cx: &'a Context,
    out: Vec<u8>,
    mentions: Mentions,
    type_texts: Table<Type, Option<Box<[u8]>>>,
    /// Absent for a message.
    shared: Option<&'a Shared<'a>>,
    labels: Labels,
}

/// What all the writers of a module know of it.
struct Shared<'a> {
    module: &'a Body,
    addresses: BlockAddresses,
    /// The place of each kind of metadata on an instruction.
    kinds: Table<Name, u32>,
}

/// Some of the output, and the metadata that it refers to.
struct Text(Vec<u8>, Mentions);

/// Something that [`put!`] can write.
trait Piece {
    fn put(self, writer: &mut Writer);
}

/// Writes each piece in turn.
macro_rules! put {
    ($writer:expr, $($piece:expr),+) => {{ $(match $piece { piece => $writer.put(piece) };)+ }};
}
use put;

macro_rules! pieces {
    ($($ty:ty: |$writer:ident, $piece:pat_param| $put:expr;)*) => {$(
        impl Piece for $ty {
            #[inline]
            fn put(self, $writer: &mut Writer) {
                let $piece = self;
                $put
            }
        }
    )*};
}

pieces! {
    &str: |writer, text| writer.out.extend_from_slice(text.as_bytes());
    &[u8]: |writer, text| writer.out.extend_from_slice(text);
    u32: |writer, number| put!(writer, itoa::Buffer::new().format(number));
    u64: |writer, number| put!(writer, itoa::Buffer::new().format(number));
    i64: |writer, number| put!(writer, itoa::Buffer::new().format(number));
    Name: |writer, name| writer.out.extend_from_slice(&writer.cx[name]);
    Type: |writer, ty| writer.ty(ty);
    (Type, Attr): |writer, (ty, constant)| writer.typed_constant(ty, constant);
    Flags: |writer, flags| if !flags.is_empty() { flags.keywords().for_each(|keyword| put!(writer, " ", keyword)) };
    Words: |writer, Words(list)| ll::items(writer.cx, list).iter().for_each(|&item| writer.word(" ", item));
}

/// A list of words, each after a space. Flags are written so too.
struct Words(Option<Attr>);

impl<'a> Writer<'a> {
    fn new(cx: &'a Context) -> Self {
        let (mentions, type_texts, labels) = Default::default();
        Self { cx, out: Vec::new(), mentions, type_texts, shared: None, labels }
    }

    #[inline]
    fn put(&mut self, piece: impl Piece) {
        piece.put(self);
    }

    fn text(&mut self, write: impl FnOnce(&mut Self)) -> Text {
        write(self);
        let next = Vec::with_capacity(self.out.len());
        Text(std::mem::replace(&mut self.out, next), std::mem::take(&mut self.mentions))
    }

    /// Writes `items` with commas between them.
    #[inline]
    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                put!(self, ", ");
            }
            write(self, item);
        }
    }

    #[inline]
    fn word(&mut self, separator: &str, item: Attr) {
        match Item::of(self.cx, item) {
            Item::Text(text) => put!(self, separator, text),
            Item::Typed(name, ty) => put!(self, separator, name, "(", ty, ")"),
            Item::Group(number, _) => put!(self, separator, "#", number),
        }
    }
}
