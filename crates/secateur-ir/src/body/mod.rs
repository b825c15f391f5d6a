//! The ops of one function or module: a few vectors of small records, and the edits that keep them consistent.

mod append;
mod edit;
mod exclusive;
mod extras;
mod layout;
mod query;
mod slots;
mod uses;
mod walk;

use std::ops::{Deref, Range};
use std::sync::Arc;

pub use append::Shift;
use cranelift_entity::packed_option::ReservedValue;
use cranelift_entity::{EntityList, EntityRef, ListPool};
pub use extras::Journal;
use extras::Rare;
pub use layout::Place;
pub use query::Def;
use uses::UseLink;
pub use uses::User;
pub use walk::Walk;

use crate::handle::{Arena, handles};
use crate::{Attr, Context, Handle, Loc, OpDecl, Type, recurse};

handles! {
    /// An op in a body. The handle of an erased op stays dead.
    Op,
    /// An op's result or a block's argument.
    Value,
    /// A list of ops, with arguments.
    Block,
    /// A list of blocks, owned by an op.
    Region,
    /// One way from a terminator to a block, with the values that it passes.
    Edge,
    /// One operand of an op or of an edge.
    Use,
    /// The uncommon parts of an op.
    Wide,
}

macro_rules! pooled {
    ($($handle:ty),*) => {$(
        impl EntityRef for $handle {
            fn new(index: usize) -> Self {
                Self::nth(index)
            }

            fn index(self) -> usize {
                Handle::index(self)
            }
        }

        impl ReservedValue for $handle {
            fn reserved_value() -> Self {
                Self::nth(u32::MAX as usize)
            }

            fn is_reserved_value(&self) -> bool {
                *self == Self::reserved_value()
            }
        }
    )*};
}
pooled!(Value, Region, Edge);

/// The ops inside one function-like op. A body points to no parent, so threads can each work on their own.
#[derive(Clone)]
pub struct Body {
    cx: Arc<Context>,
    owner: &'static OpDecl,
    ops: Arena<Op, OpRecord>,
    wide: Arena<Wide, WideRecord>,
    values: Arena<Value, ValueRecord>,
    args: Vec<ArgRecord>,
    blocks: Arena<Block, BlockRecord>,
    regions: Arena<Region, RegionRecord>,
    edges: Arena<Edge, EdgeRecord>,
    /// The value of each use. The operands of one op or edge are adjacent.
    operands: Arena<Use, Value>,
    links: Arena<Use, UseLink>,
    /// For each op that has attributes: its dictionary, then its declared attributes.
    attrs: Vec<Option<Attr>>,
    value_lists: ListPool<Value>,
    region_lists: ListPool<Region>,
    edge_lists: ListPool<Edge>,
    /// The ops that were given a body, in the order of their creation.
    hosts: Vec<Op>,
    rare: Option<Box<Rare>>,
    journal: Option<Box<Journal>>,
    revision: u64,
    tidy_at: Option<u64>,
}

#[derive(Clone)]
struct OpRecord {
    decl: &'static OpDecl,
    /// `None` once erased.
    block: Option<Block>,
    prev: Option<Op>,
    next: Option<Op>,
    order: u32,
    operands: Span,
    /// The result of an op that has exactly one.
    result: Option<Value>,
    /// Where its attributes start, or 0 if it has none.
    attrs: u32,
    wide: Option<Wide>,
    loc: Loc,
}

#[derive(Clone, Default)]
struct WideRecord {
    /// The results of an op that has several.
    results: EntityList<Value>,
    regions: EntityList<Region>,
    edges: EntityList<Edge>,
    has_body: bool,
    /// Absent while it is lent out.
    body: Option<Box<Body>>,
}

#[derive(Clone)]
struct ValueRecord {
    ty: Type,
    first_use: Option<Use>,
    /// The defining op. For a block argument, `None`.
    op: Option<Op>,
    /// A result's position. For a block argument, the index of its [`ArgRecord`].
    index: u32,
}

#[derive(Clone)]
struct ArgRecord {
    /// `None` for a placeholder.
    block: Option<Block>,
    index: u32,
    loc: Loc,
}

#[derive(Clone, Default)]
struct BlockRecord {
    /// `None` once erased.
    region: Option<Region>,
    prev: Option<Block>,
    next: Option<Block>,
    first: Option<Op>,
    last: Option<Op>,
    first_incoming: Option<Edge>,
    args: EntityList<Value>,
}

#[derive(Clone, Default)]
struct RegionRecord {
    op: Option<Op>,
    first: Option<Block>,
    last: Option<Block>,
}

#[derive(Clone)]
struct EdgeRecord {
    op: Op,
    target: Block,
    args: Span,
    prev: Option<Edge>,
    next: Option<Edge>,
}

/// A run of uses.
#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    len: u32,
}

const _: () = assert!(size_of::<OpRecord>() == 48 && size_of::<ValueRecord>() == 16 && size_of::<UseLink>() == 12);

impl Span {
    #[inline]
    fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

impl Body {
    /// The body of an op declared by `owner`: one region, with no block yet.
    pub fn new(cx: &Arc<Context>, owner: &'static OpDecl) -> Self {
        let mut body = Self {
            cx: Arc::clone(cx),
            owner,
            ops: Arena::default(),
            wide: Arena::default(),
            values: Arena::default(),
            args: Vec::new(),
            blocks: Arena::default(),
            regions: Arena::default(),
            edges: Arena::default(),
            operands: Arena::default(),
            links: Arena::default(),
            attrs: Vec::new(),
            value_lists: ListPool::new(),
            region_lists: ListPool::new(),
            edge_lists: ListPool::new(),
            hosts: Vec::new(),
            rare: None,
            journal: None,
            revision: 0,
            tidy_at: None,
        };
        body.add_region();
        body
    }

    /// Makes room for about `ops` more ops, so that a large body is not copied as it grows.
    pub fn reserve(&mut self, ops: usize) {
        self.ops.records.reserve(ops);
        self.values.records.reserve(ops);
        self.operands.records.reserve(2 * ops);
        self.links.records.reserve(2 * ops);
    }

    /// Gives back the room that a small body has grown into and does not use, for the next body to be read into.
    pub fn trim(&mut self) {
        const SMALL: usize = 1 << 15;
        for buffer in
            self.buffers().into_iter().filter(|buffer| buffer.len() < SMALL && buffer.spare() > buffer.len() / 4 + 4)
        {
            buffer.resize_spare(buffer.len() / 16);
        }
    }

    fn buffers(&mut self) -> [&mut dyn Buffer; 10] {
        let Self { ops, wide, values, args, blocks, regions, edges, operands, links, attrs, .. } = self;
        let (ops, wide, values) = (&mut ops.records, &mut wide.records, &mut values.records);
        let (blocks, regions, edges) = (&mut blocks.records, &mut regions.records, &mut edges.records);
        [ops, wide, values, args, blocks, regions, edges, &mut operands.records, &mut links.records, attrs]
    }

    /// The context that its types and attributes live in.
    #[inline]
    pub fn context(&self) -> &Arc<Context> {
        &self.cx
    }

    /// The declaration of the op that owns it.
    #[inline]
    pub fn owner(&self) -> &'static OpDecl {
        self.owner
    }

    /// Its outermost region.
    #[inline]
    pub fn root(&self) -> Region {
        Region::nth(0)
    }

    /// A number that every edit raises. Edits of nested bodies do not count.
    #[inline]
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Notes that a pipeline has found nothing more to clean up here.
    pub fn mark_tidy(&mut self) {
        self.tidy_at = Some(self.revision);
    }

    /// Whether there has been no edit since [`Body::mark_tidy`].
    pub fn is_tidy(&self) -> bool {
        self.tidy_at == Some(self.revision)
    }

    /// The number of op handles given out so far, those of erased ops included.
    pub fn op_capacity(&self) -> usize {
        self.ops.len()
    }

    /// The number of value handles given out so far.
    pub fn value_capacity(&self) -> usize {
        self.values.len()
    }
}

/// A vector of records of any type.
trait Buffer {
    fn len(&self) -> usize;
    fn spare(&self) -> usize;
    fn resize_spare(&mut self, spare: usize);
}

impl<T> Buffer for Vec<T> {
    fn len(&self) -> usize {
        self.len()
    }

    fn spare(&self) -> usize {
        self.capacity() - self.len()
    }

    /// Moves the records, because an allocator may ignore a request to shrink.
    fn resize_spare(&mut self, spare: usize) {
        let mut old = std::mem::take(self);
        self.reserve_exact(Vec::len(&old) + spare);
        self.append(&mut old);
    }
}

impl Deref for Body {
    type Target = Context;

    #[inline]
    fn deref(&self) -> &Context {
        &self.cx
    }
}

impl Drop for Body {
    fn drop(&mut self) {
        if !self.hosts.is_empty() {
            recurse(|| self.wide.records.clear());
        }
    }
}
