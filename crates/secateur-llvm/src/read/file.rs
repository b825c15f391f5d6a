//! What the whole file defines, as all threads see it.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};
use secateur_dialects::ll::metadata::NodeTable;
use secateur_dialects::ll::{self, Facts, Layout, Ty};
use secateur_ir::{Attr, Block, Context, Name, NewOp, Result, Type};

use super::Reader;
use super::cursor::{Cursor, error, shown};
use super::globals::Item;
use super::outline::{Entity, Kind};

pub struct File<'a> {
    pub cx: &'a Arc<Context>,
    pub text: &'a [u8],
    pub layout: Layout<'a>,
    /// `ptr`.
    pub pointer: Type,
    /// The address space of functions.
    pub program_space: u32,
    pub nodes: NodeTable<'a>,
    pub globals: Definitions<'a, Global>,
    pub comdats: Definitions<'a, ()>,
    pub types: Definitions<'a, OnceLock<Type>>,
    pub groups: Definitions<'a, OnceLock<Attr>>,
    /// The text of each kind of metadata on an instruction, at least where it first comes.
    kinds: Mutex<Vec<&'a [u8]>>,
    /// The offset, function and label of each `blockaddress`.
    block_addresses: Mutex<Vec<(usize, Name, Name)>>,
}

/// For each name, where its definition is and what is known of it.
type Definitions<'a, T> = FxHashMap<&'a [u8], (Range<usize>, T)>;

#[derive(Default)]
pub struct Global {
    symbol: OnceLock<Attr>,
    /// The type of a function, and what its attributes promise.
    pub function: OnceLock<(Type, Facts)>,
    pub is_named_by_metadata: AtomicBool,
}

impl Global {
    #[inline]
    pub fn symbol(&self, cx: &Context, name: &[u8]) -> Attr {
        *self.symbol.get_or_init(|| cx.symbol_attr(cx.name(name)))
    }
}

fn definitions<'a, T: Default>(entities: &[Entity<'a>], sigil: char, kinds: &[Kind]) -> Result<Definitions<'a, T>> {
    let wanted = || entities.iter().filter(|entity| kinds.contains(&entity.kind));
    let mut all = Definitions::with_capacity_and_hasher(wanted().count(), Default::default());
    for entity in wanted() {
        if all.insert(entity.name, (entity.rest.clone(), T::default())).is_some() {
            return error(entity.start, format!("'{sigil}{}' is defined twice", shown(entity.name)));
        }
    }
    Ok(all)
}

fn layout<'a>(cx: &'a Context, text: &[u8], entities: &[Entity]) -> Result<Layout<'a>> {
    let mut layout = Layout::parse(cx, "")?;
    for entity in entities.iter().filter(|entity| entity.kind == Kind::Header) {
        let mut cursor = Cursor::new(text, entity.rest.clone());
        let is_layout = entity.name == b"target" && cursor.eat_word("datalayout");
        match entity.name {
            b"module" => cursor.expect_word("asm")?,
            b"target" if !is_layout => cursor.expect_word("triple").and_then(|()| cursor.expect(b'='))?,
            _ => cursor.expect(b'=')?,
        }
        let (at, string) = (cursor.at, String::from_utf8_lossy(cursor.string_at(0)?));
        cursor.expect_end()?;
        if is_layout {
            layout = Layout::parse(cx, string.trim_matches('"')).map_err(|error| error.at(at))?;
        }
    }
    Ok(layout)
}

fn node_table<'a>(cx: &'a Context, text: &[u8], entities: &[Entity]) -> Result<NodeTable<'a>> {
    let mut nodes = Vec::new();
    for entity in entities.iter().filter(|entity| entity.kind == Kind::Node) {
        nodes.push((Cursor::new(text, entity.start..entity.rest.end).number_at::<u32>(1)?, entity));
    }
    let ends = nodes.first().zip(nodes.last());
    let span = ends.map_or(0..0, |(first, last)| first.1.rest.start..last.1.rest.end);
    nodes.sort_by_key(|&(number, _)| number);
    if let Some([_, (number, again)]) = nodes.array_windows().find(|[first, second]| first.0 == second.0) {
        return error(again.start, format!("'!{number}' is defined twice"));
    }
    let places = nodes.iter().map(|(number, it)| (*number, it.rest.start - span.start..it.rest.end - span.start));
    Ok(NodeTable::new(cx, &text[span.clone()], places))
}

impl<'a> File<'a> {
    pub fn new(cx: &'a Arc<Context>, text: &'a [u8], entities: &[Entity<'a>]) -> Result<Self> {
        let layout = layout(cx, text, entities)?;
        Ok(Self {
            cx,
            text,
            layout,
            pointer: Ty::Pointer { space: 0 }.intern(layout),
            program_space: layout.space(b'P').unwrap_or(0),
            nodes: node_table(cx, text, entities)?,
            globals: definitions(entities, '@', &[Kind::Definition, Kind::Declaration, Kind::Global])?,
            comdats: definitions(entities, '$', &[Kind::Comdat])?,
            types: definitions(entities, '%', &[Kind::Type])?,
            groups: definitions(entities, '#', &[Kind::Group])?,
            kinds: Mutex::default(),
            block_addresses: Mutex::default(),
        })
    }

    #[inline]
    pub fn global(&self, name: &[u8], at: usize) -> Result<&Global> {
        match self.globals.get(name) {
            Some((_, global)) => Ok(global),
            None => error(at, format!("'@{}' is not defined", shown(name))),
        }
    }

    pub fn note_kinds(&self, kinds: impl Iterator<Item = &'a [u8]>) {
        self.kinds.lock().unwrap_or_else(PoisonError::into_inner).extend(kinds);
    }

    /// The kinds of metadata on instructions, in the order in which they first come. LLVM numbers them so.
    pub fn kinds(&self) -> Attr {
        let (mut kinds, mut seen) = (self.kinds.lock().unwrap_or_else(PoisonError::into_inner), FxHashSet::default());
        kinds.sort_unstable_by_key(|kind| self.text.element_offset(&kind[0]));
        self.cx.array_attr(kinds.iter().filter(|&&kind| seen.insert(kind)).map(|kind| self.cx.str_attr(kind)))
    }

    pub fn note_block_address(&self, at: usize, function: Name, label: Name) {
        self.block_addresses.lock().unwrap_or_else(PoisonError::into_inner).push((at, function, label));
    }

    /// Gives each block whose address is taken its label as an anchor.
    pub fn anchor_blocks(&self, items: &mut [Item]) -> Result {
        let (cx, mut wanted) = (self.cx, self.block_addresses.lock().unwrap_or_else(PoisonError::into_inner));
        if wanted.is_empty() {
            return Ok(());
        }
        wanted.sort_by_key(|&(at, ..)| at);
        let defined = items.iter_mut().filter(|item| item.entity.kind == Kind::Definition);
        let mut functions: FxHashMap<_, _> = defined.map(|item| (item.entity.name, (item, None))).collect();
        for &(at, function, label) in wanted.iter() {
            let anchored = functions.get_mut(&cx[function]).and_then(|(item, labels)| {
                let block = *labels.get_or_insert_with(|| self.labels(item)).get(&label)?;
                item.new.body.as_mut().map(|ir| ir.set_anchor(block, label))
            });
            if anchored.is_none() {
                return error(at, format!("'@{}' has no block '%{}'", cx.text(function), cx.text(label)));
            }
        }
        Ok(())
    }

    fn labels(&self, item: &Item) -> FxHashMap<Name, Block> {
        let named = item.new.body.iter().flat_map(|ir| ir.all_blocks().filter_map(|it| Some((ir.block_name(it)?, it))));
        named.chain(item.numbered_blocks.iter().map(|&(number, it)| (self.cx.name(number.to_string()), it))).collect()
    }

    /// The globals that the text of some metadata names, if there are any.
    pub fn named_by_metadata(&self, items: &[Item]) -> Option<Attr> {
        let is_named = |global: &Global| global.is_named_by_metadata.load(Ordering::Relaxed);
        self.globals.values().any(|(_, global)| is_named(global)).then(|| {
            let names = items.iter().filter(|item| item.entity.kind != Kind::Comdat).map(|item| item.entity.name);
            let named = names.filter(|name| is_named(&self.globals[name].1));
            self.cx.array_attr(named.map(|name| self.cx.symbol_attr(self.cx.name(name))))
        })
    }
}

impl<'a> Reader<'a> {
    /// The module's op, without its body.
    pub(super) fn module(&mut self, entities: &[Entity<'a>]) -> Result<NewOp> {
        let (cx, file) = (self.cx, self.file);
        let of_kind = |kind| entities.iter().filter(move |entity| entity.kind == kind);
        let lines = |kind| cx.array_attr(of_kind(kind).map(|it| cx.str_attr(&file.text[it.start..it.rest.end])));
        let (mut types, mut groups) = (Vec::new(), Vec::new());
        for entity in of_kind(Kind::Type) {
            types.extend([cx.str_attr(entity.name), cx.type_attr(self.named_type(entity.name, entity.start)?)]);
        }
        for entity in of_kind(Kind::Group) {
            groups.push(self.group(entity.name, entity.start)?);
        }
        Ok(ll::Module::new()
            .with("layout", file.layout.attr())
            .with("metadata", file.nodes.attr())
            .with("header", lines(Kind::Header))
            .with("types", cx.array_attr(types))
            .with("groups", cx.array_attr(groups))
            .with("named_metadata", lines(Kind::NamedMetadata)))
    }
}
