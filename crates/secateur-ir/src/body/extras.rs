//! What only some bodies have: nested bodies, a journal of edits, and the side tables that LLVM IR needs.

use std::num::NonZeroU32;

use rustc_hash::FxHashMap;

use super::{Block, Body, Op, Place, Region, Use, Value};
use crate::{Attr, Loc, Name, Table, Traits, Type};

/// The edits made since a driver last looked. Every edit is recorded, however it was made.
#[derive(Clone, Default)]
pub struct Journal {
    /// Ops that were created, moved, or given other operands or attributes.
    pub touched: Vec<Op>,
    /// Values that lost a use.
    pub released: Vec<Value>,
    /// Blocks that lost an op.
    pub thinned: Vec<Block>,
    /// Blocks that lost an incoming edge.
    pub weakened: Vec<Block>,
    /// Regions that gained a block.
    pub grown: Vec<Region>,
}

#[derive(Clone, Default)]
pub(super) struct Rare {
    pub(super) weak_uses: Table<Value, Option<Use>>,
    /// The poison that weak uses of each type last got.
    poison: FxHashMap<Type, Value>,
    /// The op that was last found to have an exclusive use of each value.
    pub(super) claimants: Table<Value, Option<Op>>,
    value_names: Table<Value, Option<Name>>,
    block_names: Table<Block, Option<Name>>,
    arg_attrs: FxHashMap<Value, Attr>,
    anchors: FxHashMap<Block, Name>,
    /// Offsets, plus one.
    written_at: Table<Op, Option<NonZeroU32>>,
}

/// A getter and a setter for each side table.
macro_rules! side_tables {
    ($($(#[$doc:meta])* $get:ident, $set:ident: $table:ident[$key:ty] = $value:ty;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $get(&self, key: $key) -> Option<$value> {
            self.rare.as_ref()?.$table[key]
        }

        #[doc = concat!("Sets what [`Body::", stringify!($get), "`] gives.")]
        pub fn $set(&mut self, key: $key, value: $value) {
            self.rare().$table[key] = Some(value);
        }
    )*};
}

impl Body {
    #[inline]
    pub(super) fn rare(&mut self) -> &mut Rare {
        self.rare.get_or_insert_default()
    }

    side_tables! {
        /// The name that the input gave a value, in formats that keep names.
        value_name, set_value_name: value_names[Value] = Name;
        /// The name that the input gave a block, in formats that keep names.
        block_name, set_block_name: block_names[Block] = Name;
    }

    /// The offset in the source of an op whose location says something else.
    pub fn written_at(&self, op: Op) -> Option<usize> {
        self.rare.as_ref()?.written_at[op].map(|offset| offset.get() as usize - 1)
    }

    /// Sets what [`Body::written_at`] gives. An offset beyond 4 GiB is not kept.
    pub fn set_written_at(&mut self, op: Op, offset: usize) {
        self.rare().written_at[op] = u32::try_from(offset + 1).ok().and_then(NonZeroU32::new);
    }

    /// The offset in the source at which to report on `op`.
    pub fn source_offset(&self, op: Op) -> Option<usize> {
        self.written_at(op).or_else(|| self.loc_offset(self.loc(op)))
    }

    /// What a format attaches to a block argument, such as a PHI's flags and metadata.
    pub fn arg_attr(&self, arg: Value) -> Option<Attr> {
        self.rare.as_ref()?.arg_attrs.get(&arg).copied()
    }

    /// Sets what [`Body::arg_attr`] gives.
    pub fn set_arg_attr(&mut self, arg: Value, attr: Attr) {
        self.rare().arg_attrs.insert(arg, attr);
    }

    /// The stable name of a block whose address is taken. Such a block is never merged, bypassed or copied.
    #[inline]
    pub fn anchor(&self, block: Block) -> Option<Name> {
        self.rare.as_ref()?.anchors.get(&block).copied()
    }

    /// Whether any block has ever had an anchor.
    pub fn has_anchors(&self) -> bool {
        self.rare.as_ref().is_some_and(|rare| !rare.anchors.is_empty())
    }

    /// Sets what [`Body::anchor`] gives.
    pub fn set_anchor(&mut self, block: Block, name: Name) {
        self.rare().anchors.insert(block, name);
    }

    /// Makes the weak uses of `value`, which is going away, refer to poison.
    pub(super) fn poison_weak_uses(&mut self, value: Value) {
        let Some(first) = self.weak_uses(value).next() else { return };
        let (ty, dialect) = (self.ty(value), self.decl(self.user_op(first)).dialect);
        let known = self.rare().poison.get(&ty).copied();
        let poison =
            known.filter(|&poison| self.definer(poison).is_some_and(|op| !self.is_erased(op))).unwrap_or_else(|| {
                let mut new =
                    self.constant_op(dialect(), Attr::POISON, ty).expect("a format with weak uses has poison");
                let entry = self.entry(self.root()).expect("a body with ops has a block");
                let op = self.insert(Place::Start(entry), &mut new, Loc::UNKNOWN);
                self.result(op)
            });
        self.rare().poison.insert(ty, poison);
        self.replace_uses(value, poison);
    }

    /// Starts or stops recording edits.
    pub fn keep_journal(&mut self, keep: bool) {
        self.journal = keep.then(Box::default);
    }

    /// Exchanges the recorded edits for `empty`, whose buffers are used again.
    #[inline]
    pub fn swap_journal(&mut self, empty: &mut Journal) {
        if let Some(journal) = &mut self.journal {
            std::mem::swap(&mut **journal, empty);
        }
    }

    #[inline]
    pub(super) fn note(&mut self, record: impl FnOnce(&mut Journal)) {
        self.revision += 1;
        if let Some(journal) = &mut self.journal {
            record(journal);
        }
    }

    #[inline]
    pub(super) fn touch(&mut self, op: Op) {
        self.note(|journal| journal.touched.push(op));
    }

    #[inline]
    pub(super) fn note_released(&mut self, value: Value) {
        if let Some(journal) = &mut self.journal {
            journal.released.push(value);
        }
    }

    /// Whether `op` has a body, here or lent out. A function that is only declared has none.
    pub fn has_body(&self, op: Op) -> bool {
        self.wide_record(op).is_some_and(|wide| wide.has_body)
    }

    /// The body of `op`, unless it has none or it is lent out.
    #[inline]
    pub fn body(&self, op: Op) -> Option<&Body> {
        self.wide_record(op)?.body.as_deref()
    }

    /// The body of `op`, unless it has none or it is lent out.
    pub fn body_mut(&mut self, op: Op) -> Option<&mut Body> {
        self.wide[self.ops[op].wide?].body.as_deref_mut()
    }

    /// Gives `op` a body, or gives back the one that it lent.
    pub fn set_body(&mut self, op: Op, body: Box<Body>) {
        assert!(self.has(op, Traits::OWNS_BODY), "'{}' does not own a body", self.op_name(op));
        let wide = self.wide_mut(op);
        wide.body = Some(body);
        if !std::mem::replace(&mut wide.has_body, true) {
            self.hosts.push(op);
        }
    }

    /// Lends out the body of `op`, so that it can be edited while this one is read.
    pub fn take_body(&mut self, op: Op) -> Option<Box<Body>> {
        self.wide[self.ops[op].wide?].body.take()
    }

    /// The bodies directly inside this one, each with its op.
    pub fn bodies(&self) -> impl Iterator<Item = (Op, &Body)> {
        self.hosts.iter().filter_map(|&op| Some((op, self.body(op)?)))
    }

    /// Lends out all the bodies directly inside this one, so that `work` can edit them in parallel while it reads
    /// this one.
    pub fn lend_bodies<T>(&mut self, work: impl FnOnce(&Self, &mut [(Op, Box<Body>)]) -> T) -> T {
        let hosts = self.hosts.clone();
        let mut lent: Vec<_> = hosts.into_iter().filter_map(|op| Some((op, self.take_body(op)?))).collect();
        let outcome = work(self, &mut lent);
        lent.into_iter().for_each(|(op, body)| self.set_body(op, body));
        outcome
    }
}
