//! Reading. A scan finds the entities; types and attribute groups are read first, then the headers of functions and
//! the globals in parallel, then the bodies in parallel.

mod body;
mod call;
mod constants;
mod cursor;
mod file;
mod globals;
mod instruction;
mod locals;
mod metadata;
mod outline;
mod phis;
mod types;
mod words;

use std::ops::{Deref, DerefMut, Range};
use std::sync::Arc;

use cursor::{Cursor, error};
use file::File;
use globals::Item;
use outline::{Entity, Kind};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use secateur_dialects::ll::{self, Facts, Flags};
use secateur_ir::{
    Attr, Body, Context, Diagnostic, Loc, MAX_NESTING, Module, Place, Result, Source, Table, Type, View, recurse,
};

/// Below this many bytes, sharing a file among threads costs more than it saves.
const PARALLEL_BYTES: usize = 256 << 10;
/// Into how many runs the work is cut for each thread. Each run starts with empty caches.
const RUNS_PER_THREAD: usize = 4;

/// Reads the module in `range` of `source`. It still has to be verified.
pub fn read(cx: &Arc<Context>, source: &Source, range: Range<usize>) -> Result<Module> {
    if matches!(source.text(), [b'B', b'C', 0xc0, 0xde, ..] | [0xde, 0xc0, 0x17, 0x0b, ..]) {
        let help = format!("convert it to text: llvm-dis {} -o program.ll", source.name());
        return Err(Diagnostic::new("this file is LLVM bitcode, and only text can be read").help(help));
    }
    let whole = Cursor::new(source.text(), range.clone());
    let entities = outline::scan(cx, whole)?;
    let file = File::new(cx, whole.text, &entities)?;
    let module = Reader::new(&file).module(&entities)?;

    let is_item =
        |entity: &&Entity| matches!(entity.kind, Kind::Definition | Kind::Declaration | Kind::Global | Kind::Comdat);
    let mut items: Vec<_> = entities.iter().filter(is_item).map(Item::new).collect();
    file.in_parallel(&mut items, |item| item.entity.rest.len().min(1024), |reader, item| reader.item(item))?;
    let mut texts: Vec<_> = entities.iter().filter(|it| matches!(it.kind, Kind::Node | Kind::NamedMetadata)).collect();
    file.in_parallel(&mut texts, |entity| entity.rest.len(), |reader, entity| reader.check_definition(entity))?;
    source.release(range.clone());
    file.in_parallel(
        &mut items,
        |item| item.body_text.len(),
        |reader, item| {
            let text = item.body_text.clone();
            reader.body(item).map(|()| reader.release(source, text))
        },
    )?;
    file.anchor_blocks(&mut items)?;

    let mut ir = Body::new(cx, ll::Module::DECL);
    let end = Place::End(ir.add_block(ir.root()));
    for Item { entity, new, debug_info, .. } in &mut items {
        let op = ir.insert(end, new, debug_info.map_or(cx.source_loc(entity.start), Loc::of));
        ir.set_written_at(op, entity.start);
    }
    if let Some(symbols) = file.named_by_metadata(&items) {
        ir.insert(end, &mut ll::Keep::new().with("symbols", symbols), Loc::UNKNOWN);
    }
    Ok(Module::new(cx, module.with("kinds", file.kinds()).body(Box::new(ir)), cx.source_loc(range.start)))
}

impl<'a> File<'a> {
    /// Does `work` on runs of `items` of about equal weight. The error is that of the first item that has one.
    fn in_parallel<T: Send>(
        &'a self,
        mut items: &mut [T],
        weight: impl Fn(&T) -> usize,
        work: impl Fn(&mut Reader<'a>, &mut T) -> Result + Sync,
    ) -> Result {
        let (total, threads) = (items.iter().map(&weight).sum::<usize>(), rayon::current_num_threads);
        let run = |items: &mut [T]| {
            let mut reader = Reader::new(self);
            items.iter_mut().try_for_each(|item| work(&mut reader, item))
        };
        if total < PARALLEL_BYTES || threads() == 1 {
            return run(items);
        }
        let (share, mut runs) = (total / (RUNS_PER_THREAD * threads()), Vec::new());
        while !items.is_empty() {
            let mut sum = 0;
            let len = items
                .iter()
                .position(|item| {
                    sum += weight(item);
                    sum > share
                })
                .map_or(items.len(), |last| last + 1);
            runs.extend(items.split_off_mut(..len));
        }
        runs.into_par_iter().with_max_len(1).find_map_first(|items| run(items).err()).map_or(Ok(()), Err)
    }
}

/// One thread's place in the file, and what it has interned already.
struct Reader<'a> {
    cursor: Cursor<'a>,
    file: &'a File<'a>,
    cx: &'a Context,
    depth: usize,
    /// The named types whose definitions are being read.
    open_types: FxHashSet<&'a [u8]>,
    cache: Cache<'a>,
    locals: locals::Locals<'a>,
    phis: phis::Phis,
    /// The start of the text that this reader is done with, but has not released.
    unreleased: Option<usize>,
}

/// Interning takes a lock and may allocate, so each thread remembers what it has asked for.
#[derive(Default)]
struct Cache<'a> {
    types: FxHashMap<&'a [u8], Type>,
    type_attrs: Table<Type, Option<Attr>>,
    ints: FxHashMap<(Type, i64), Attr>,
    flags: FxHashMap<Flags, Option<Attr>>,
    facts: FxHashMap<Facts, Option<Attr>>,
    promises: FxHashMap<Attr, Facts>,
    /// Lists of words, and inline metadata, by their text.
    spelled: FxHashMap<&'a [u8], Attr>,
    /// Constants that are one keyword.
    constants: FxHashMap<&'a [u8], Attr>,
    arrays: FxHashMap<Box<[Attr]>, Attr>,
    dicts: FxHashMap<Box<[metadata::Attachment<'a>]>, Attr>,
    /// Recent metadata nodes, at their numbers modulo the length.
    nodes: Vec<Option<(u32, Attr)>>,
}

impl<'a> Reader<'a> {
    fn new(file: &'a File<'a>) -> Self {
        Self {
            cursor: Cursor::new(file.text, 0..0),
            file,
            cx: file.cx,
            depth: 0,
            open_types: FxHashSet::default(),
            cache: Cache::default(),
            locals: locals::Locals::default(),
            phis: phis::Phis::default(),
            unreleased: None,
        }
    }

    /// Lets go of the text up to the end of `done`, a mebibyte at a time.
    fn release(&mut self, source: &Source, done: Range<usize>) {
        if !done.is_empty() && done.end - *self.unreleased.get_or_insert(done.start) >= 1 << 20 {
            self.unreleased.take().into_iter().for_each(|start| source.release(start..done.end));
        }
    }

    /// Reads all of another part of the file, and comes back.
    fn elsewhere<T>(&mut self, range: Range<usize>, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let back = std::mem::replace(&mut self.cursor, Cursor::new(self.file.text, range));
        let outcome = read(self)?;
        self.expect_end()?;
        self.cursor = back;
        Ok(outcome)
    }

    /// Reads a type or constant inside another.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_NESTING {
            return error(self.at, format!("types and constants may nest at most {MAX_NESTING} deep"));
        }
        self.depth += 1;
        let outcome = recurse(|| read(self));
        self.depth -= 1;
        outcome
    }

    /// The name after the sigil.
    #[inline]
    fn name(&mut self) -> Result<&'a [u8]> {
        self.cursor.name_at(1, self.cx)
    }

    #[inline]
    fn int_attr(&mut self, ty: Type, value: i64) -> Attr {
        *self.cache.ints.entry((ty, value)).or_insert_with(|| self.cx.int_attr(ty, value))
    }

    #[inline]
    fn type_attr(&mut self, ty: Type) -> Attr {
        *self.cache.type_attrs[ty].get_or_insert_with(|| self.cx.type_attr(ty))
    }

    #[inline]
    fn flags_attr(&mut self, flags: Flags) -> Option<Attr> {
        if flags.is_empty() { None } else { *self.cache.flags.entry(flags).or_insert_with(|| flags.attr(self.cx)) }
    }

    fn array_attr(&mut self, items: &[Attr]) -> Attr {
        self.cache.arrays.get(items).copied().unwrap_or_else(|| {
            *self.cache.arrays.entry(items.into()).or_insert(self.cx.array_attr(items.iter().copied()))
        })
    }
}

impl<'a> Deref for Reader<'a> {
    type Target = Cursor<'a>;

    #[inline]
    fn deref(&self) -> &Cursor<'a> {
        &self.cursor
    }
}

impl DerefMut for Reader<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.cursor
    }
}
