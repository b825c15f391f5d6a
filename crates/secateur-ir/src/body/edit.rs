//! Creating, changing and erasing ops, edges and blocks.

use cranelift_entity::EntityList;

use super::{Block, Body, Edge, EdgeRecord, Op, OpRecord, Place, Region, Span, User, Value, ValueRecord, WideRecord};
use crate::{Attr, Loc, NewOp, Type};

impl Body {
    /// Creates the op that `new` describes. Result types that it leaves out are derived, where the declaration says
    /// how. `new` is borrowed so that a reader can use its buffers again; its body is taken.
    #[inline]
    pub fn insert(&mut self, place: Place, new: &mut NewOp, loc: Loc) -> Op {
        new.complete(self);
        let op = self.ops.next_key();
        let has_attrs = new.dict != Attr::EMPTY_DICT || new.slots.iter().any(Option::is_some);
        let attrs = if has_attrs { self.store_attrs(new.dict, &new.slots, new.decl.slot_count()) } else { 0 };
        let result = if let [ty] = new.types[..] { Some(self.new_result(op, 0, ty)) } else { None };
        let (decl, operands) = (new.decl, Span::default());
        self.ops.push(OpRecord {
            decl,
            block: None,
            prev: None,
            next: None,
            order: 0,
            operands,
            result,
            attrs,
            wide: None,
            loc,
        });
        self.link_op(op, place);
        self.attach_uses(User::Op(op), &new.operands);
        if new.types.len() > 1 || !new.regions.is_empty() || !new.edges.is_empty() || new.body.is_some() {
            self.insert_wide_parts(op, new);
        }
        self.touch(op);
        op
    }

    fn insert_wide_parts(&mut self, op: Op, new: &mut NewOp) {
        if new.types.len() > 1 {
            new.types.iter().for_each(|&ty| _ = self.add_result(op, ty));
        }
        for &region in &new.regions {
            assert!(self.regions[region].op.replace(op).is_none(), "a region belongs to one op");
        }
        self.wide_mut(op).regions = EntityList::from_slice(&new.regions, &mut self.region_lists);
        new.edges.iter().for_each(|(target, args)| _ = self.add_edge(op, *target, args));
        if let Some(body) = new.body.take() {
            self.set_body(op, body);
        }
    }

    #[inline]
    pub(super) fn new_result(&mut self, op: Op, index: usize, ty: Type) -> Value {
        self.values.push(ValueRecord { ty, first_use: None, op: Some(op), index: index as u32 })
    }

    pub(super) fn wide_mut(&mut self, op: Op) -> &mut WideRecord {
        let wide = *self.ops[op].wide.get_or_insert_with(|| self.wide.push(WideRecord::default()));
        &mut self.wide[wide]
    }

    fn store_attrs(&mut self, dict: Attr, slots: &[Option<Attr>], count: usize) -> u32 {
        self.attrs.push(Some(dict));
        let start = self.attrs.len();
        self.attrs.extend((0..count).map(|slot| slots.get(slot).copied().flatten()));
        start as u32
    }

    /// The dictionary of `op`, then its slots.
    fn attrs_mut(&mut self, op: Op) -> &mut [Option<Attr>] {
        self.touch(op);
        let count = self.decl(op).slot_count();
        if self.ops[op].attrs == 0 {
            self.ops[op].attrs = self.store_attrs(Attr::EMPTY_DICT, &[], count);
        }
        &mut self.attrs[self.ops[op].attrs as usize - 1..][..=count]
    }

    /// Sets or removes the declared attribute number `index` of `op`.
    pub fn set_slot(&mut self, op: Op, index: usize, attr: Option<Attr>) {
        let attr =
            attr.filter(|&attr| self.decl(op).attrs.get(index).is_none_or(|field| !field.rule.is_implied(self, attr)));
        if self.slot(op, index) != attr {
            self.attrs_mut(op)[index + 1] = attr;
        }
    }

    /// Sets or removes the declared attribute of `op` called `name`.
    pub fn set_attr(&mut self, op: Op, name: &str, attr: impl Into<Option<Attr>>) {
        self.set_slot(op, self.decl(op).slot_of(name), attr.into());
    }

    /// Sets the dictionary of the attributes of `op` that its declaration does not list.
    pub fn set_dict(&mut self, op: Op, dict: Attr) {
        if self.dict(op) != dict {
            self.attrs_mut(op)[0] = Some(dict);
        }
    }

    /// Sets where `op` came from.
    pub fn set_loc(&mut self, op: Op, loc: Loc) {
        self.revision += u64::from(std::mem::replace(&mut self.ops[op].loc, loc) != loc);
    }

    /// Changes the type of `value`. Its users must accept the new one.
    pub fn set_type(&mut self, value: Value, ty: Type) {
        self.values[value].ty = ty;
        self.users(value).collect::<Vec<_>>().into_iter().for_each(|user| self.touch(user));
        self.note_released(value);
    }

    /// Adds a last edge to `op`.
    pub fn add_edge(&mut self, op: Op, target: Block, args: &[Value]) -> Edge {
        let edge = self.edges.push(EdgeRecord { op, target, args: Span::default(), prev: None, next: None });
        let mut edges = self.wide_mut(op).edges;
        edges.push(edge, &mut self.edge_lists);
        self.wide_mut(op).edges = edges;
        self.link_edge(edge, target, args);
        edge
    }

    /// Keeps the edges of `op` whose position passes `keep`.
    pub fn retain_edges(&mut self, op: Op, keep: impl Fn(usize) -> bool) {
        let mut kept = EntityList::new();
        for at in 0..self.edges(op).len() {
            let edge = self.edges(op)[at];
            if keep(at) { _ = kept.push(edge, &mut self.edge_lists) } else { self.unlink_edge(edge) }
        }
        self.wide_mut(op).edges = kept;
        self.touch(op);
    }

    /// Makes `edge` lead to `target` and pass `args`.
    pub fn redirect(&mut self, edge: Edge, target: Block, args: &[Value]) {
        self.unlink_edge(edge);
        self.link_edge(edge, target, args);
    }

    fn link_edge(&mut self, edge: Edge, target: Block, args: &[Value]) {
        let next = self.blocks[target].first_incoming.replace(edge);
        let record = &mut self.edges[edge];
        (record.target, record.prev, record.next) = (target, None, next);
        if let Some(next) = next {
            self.edges[next].prev = Some(edge);
        }
        self.attach_uses(User::Edge(edge), args);
        self.touch(self.edge_op(edge));
    }

    fn unlink_edge(&mut self, edge: Edge) {
        let EdgeRecord { target, prev, next, .. } = self.edges[edge];
        match prev {
            Some(prev) => self.edges[prev].next = next,
            None => self.blocks[target].first_incoming = next,
        }
        if let Some(next) = next {
            self.edges[next].prev = prev;
        }
        self.retain_uses(User::Edge(edge), |_| false);
        self.note(|journal| journal.weakened.push(target));
    }

    /// Takes the regions away from `op`, to give them to a new op. `op` must be erased next.
    pub fn take_regions(&mut self, op: Op) -> Vec<Region> {
        let regions = self.regions(op).to_vec();
        regions.iter().for_each(|&region| self.regions[region].op = None);
        self.wide_mut(op).regions = EntityList::new();
        regions
    }

    /// Moves the ops of `block` to `place`, with `args` for its arguments, and erases it. No edge may lead to it.
    pub fn inline_block(&mut self, block: Block, mut place: Place, args: &[Value]) {
        assert_eq!(self.args(block).len(), args.len(), "each argument of an inlined block needs a value");
        for (index, &value) in args.iter().enumerate() {
            self.replace_uses(self.args(block)[index], value);
        }
        while let Some(op) = self.first_op(block) {
            self.move_op(op, place);
            place = Place::After(op);
        }
        self.erase_blocks(&[block]);
    }

    /// Moves `first` and the ops after it into a new block, which follows theirs. No edge leads to it yet.
    pub fn split_block(&mut self, first: Op) -> Block {
        let head = self.block_of(first);
        let (region, after) = (self.region_of(head), self.next_block(head));
        let tail = self.add_block(region);
        self.move_block(tail, region, after);
        let mut next = Some(first);
        while let Some(op) = next {
            next = self.next_op(op);
            self.move_op(op, Place::End(tail));
        }
        tail
    }

    /// Erases `op` and everything inside it.
    ///
    /// # Panics
    /// If a result still has uses: no operand is ever left dangling.
    #[inline]
    pub fn erase(&mut self, op: Op) {
        if self.ops[op].wide.is_some() {
            return self.erase_all(&[op], &[]);
        }
        self.retain_uses(User::Op(op), |_| false);
        self.unlink_op(op);
        if let Some(result) = self.ops[op].result {
            self.retire(result);
        }
    }

    /// Erases `blocks`, which may refer to each other, and everything inside them.
    pub fn erase_blocks(&mut self, blocks: &[Block]) {
        self.erase_all(&[], blocks);
    }

    /// Erases `ops` and `blocks`, which may refer to and contain each other, and everything inside them.
    ///
    /// # Panics
    /// If anything that stays still refers to them.
    pub fn erase_all(&mut self, ops: &[Op], blocks: &[Block]) {
        let (mut ops, mut blocks) = (ops.to_vec(), blocks.to_vec());
        let (mut done_ops, mut done_blocks) = (0, 0);
        while done_ops < ops.len() || done_blocks < blocks.len() {
            for &block in &blocks[std::mem::replace(&mut done_blocks, blocks.len())..] {
                ops.extend(self.ops(block));
                self.unlink_block(block);
            }
            for &op in &ops[std::mem::replace(&mut done_ops, ops.len())..] {
                if !self.is_erased(op) {
                    blocks.extend(self.regions(op).iter().flat_map(|&region| self.blocks(region)));
                    self.disconnect(op);
                }
            }
        }
        self.revision += (ops.len() + blocks.len()) as u64;
        for op in ops {
            (0..self.results(op).len()).for_each(|index| self.retire(self.results(op)[index]));
        }
        for block in blocks {
            assert!(self.incoming(block).next().is_none(), "erased a block that an edge still leads to");
            (0..self.args(block).len()).for_each(|index| self.retire(self.args(block)[index]));
        }
    }

    fn disconnect(&mut self, op: Op) {
        self.retain_uses(User::Op(op), |_| false);
        (0..self.edges(op).len()).for_each(|index| self.unlink_edge(self.edges(op)[index]));
        self.unlink_op(op);
        if let Some(wide) = self.ops[op].wide {
            self.wide[wide].body = None;
        }
    }

    /// Checks that a value may go, and gives its weak uses poison.
    #[inline]
    pub(super) fn retire(&mut self, value: Value) {
        assert!(!self.is_used(value), "erased a value that still has uses; replace them first");
        if self.rare.is_some() {
            self.poison_weak_uses(value);
        }
    }
}
