//! Joining two bodies, so that threads can each read a piece of one huge function.

use std::mem::take;

use cranelift_entity::EntityList;

use super::{ArgRecord, Block, BlockRecord, Body, Edge, EdgeRecord, Op, OpRecord, Region, RegionRecord, Span, Use};
use super::{Value, ValueRecord, Wide, WideRecord};
use crate::Handle;

/// How the handles of a body changed when it was appended to another.
#[derive(Clone, Copy)]
pub struct Shift {
    ops: usize,
    wide: usize,
    values: usize,
    args: u32,
    blocks: usize,
    regions: usize,
    edges: usize,
    uses: usize,
    attrs: u32,
}

macro_rules! shifted {
    ($($visibility:vis $name:ident: $handle:ident by $count:ident,)*) => {$(
        #[doc = concat!("The new handle of a [`", stringify!($handle), "`].")]
        #[inline]
        $visibility fn $name(self, old: $handle) -> $handle {
            $handle::at(old.index() + self.$count)
        }
    )*};
}

impl Shift {
    shifted! {
        pub value: Value by values,
        pub block: Block by blocks,
        pub region: Region by regions,
        pub(super) op: Op by ops,
        pub(super) edge: Edge by edges,
        pub(super) used: Use by uses,
        wide: Wide by wide,
    }

    fn span(self, span: Span) -> Span {
        Span { start: span.start + self.uses as u32, ..span }
    }
}

impl Body {
    /// Takes in all of `other`, whose root becomes a region that belongs to no op. `other` may have no weak uses,
    /// and of its side tables only [`Body::written_at`] is kept. If room is short, it is made for `more` like it too.
    pub fn append(&mut self, mut other: Self, more: usize) -> Shift {
        for (ours, theirs) in self.buffers().into_iter().zip(other.buffers()) {
            if ours.spare() < theirs.len() {
                ours.resize_spare(theirs.len() * (1 + more + more / 4));
            }
        }
        let shift = Shift {
            ops: self.ops.len(),
            wide: self.wide.len(),
            values: self.values.len(),
            args: self.args.len() as u32,
            blocks: self.blocks.len(),
            regions: self.regions.len(),
            edges: self.edges.len(),
            uses: self.operands.len(),
            attrs: self.attrs.len() as u32,
        };
        if other.rare.is_some() {
            let written = other.all_ops().filter_map(|op| Some((op, other.written_at(op)?)));
            written.for_each(|(op, offset)| self.set_written_at(shift.op(op), offset));
        }
        self.append_ops(&mut other, shift);
        self.append_values(&other, shift);
        self.append_blocks(&other, shift);
        self.revision += 1;
        shift
    }

    fn append_ops(&mut self, other: &mut Self, shift: Shift) {
        self.ops.records.extend(other.ops.records.iter().map(|op| OpRecord {
            block: op.block.map(|block| shift.block(block)),
            prev: op.prev.map(|op| shift.op(op)),
            next: op.next.map(|op| shift.op(op)),
            operands: shift.span(op.operands),
            result: op.result.map(|value| shift.value(value)),
            attrs: if op.attrs == 0 { 0 } else { op.attrs + shift.attrs },
            wide: op.wide.map(|wide| shift.wide(wide)),
            ..*op
        }));
        for wide in take(&mut other.wide.records) {
            let results = wide.results.as_slice(&other.value_lists).iter().map(|&value| shift.value(value));
            let regions = wide.regions.as_slice(&other.region_lists).iter().map(|&region| shift.region(region));
            let edges = wide.edges.as_slice(&other.edge_lists).iter().map(|&edge| shift.edge(edge));
            self.wide.push(WideRecord {
                results: EntityList::from_iter(results, &mut self.value_lists),
                regions: EntityList::from_iter(regions, &mut self.region_lists),
                edges: EntityList::from_iter(edges, &mut self.edge_lists),
                ..wide
            });
        }
        self.attrs.extend_from_slice(&other.attrs);
        self.hosts.extend(other.hosts.iter().map(|&op| shift.op(op)));
    }

    fn append_values(&mut self, other: &Self, shift: Shift) {
        self.values.records.extend(other.values.records.iter().map(|value| ValueRecord {
            first_use: value.first_use.map(|used| shift.used(used)),
            op: value.op.map(|op| shift.op(op)),
            index: value.index + if value.op.is_none() { shift.args } else { 0 },
            ..*value
        }));
        self.args.extend(other.args.iter().map(|arg| ArgRecord { block: arg.block.map(|at| shift.block(at)), ..*arg }));
        self.operands.records.extend(other.operands.records.iter().map(|&value| shift.value(value)));
        self.links.records.extend(other.links.records.iter().map(|link| link.shifted(shift)));
    }

    fn append_blocks(&mut self, other: &Self, shift: Shift) {
        let (op, block, edge) = (|op| shift.op(op), |block| shift.block(block), |edge| shift.edge(edge));
        for old in &other.blocks.records {
            let args = old.args.as_slice(&other.value_lists).iter().map(|&arg| shift.value(arg));
            self.blocks.push(BlockRecord {
                region: old.region.map(|region| shift.region(region)),
                prev: old.prev.map(block),
                next: old.next.map(block),
                first: old.first.map(op),
                last: old.last.map(op),
                first_incoming: old.first_incoming.map(edge),
                args: EntityList::from_iter(args, &mut self.value_lists),
            });
        }
        self.regions.records.extend(other.regions.records.iter().map(|old| RegionRecord {
            op: old.op.map(op),
            first: old.first.map(block),
            last: old.last.map(block),
        }));
        self.edges.records.extend(other.edges.records.iter().map(|old| EdgeRecord {
            op: op(old.op),
            target: block(old.target),
            args: shift.span(old.args),
            prev: old.prev.map(edge),
            next: old.next.map(edge),
        }));
    }
}
