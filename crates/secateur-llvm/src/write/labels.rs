//! What the values and blocks of a function are called, and which edges need a block of their own.

use rustc_hash::FxHashMap;
use secateur_ir::{Block, Body, Edge, Name, Table, Traits, Value};

use super::{Piece, Writer, put};

/// What follows a `%`.
#[derive(Clone, Copy)]
pub enum Label {
    Name(Name),
    Number(u32),
}

impl Default for Label {
    fn default() -> Self {
        Self::Number(0)
    }
}

impl Piece for Label {
    #[inline]
    fn put(self, writer: &mut Writer) {
        match self {
            Self::Name(name) => put!(writer, name),
            Self::Number(number) => put!(writer, number),
        }
    }
}

/// The tables are used again for each function.
#[derive(Default)]
pub struct Labels {
    values: Table<Value, Label>,
    /// Each block's label and position.
    blocks: Table<Block, (Label, u32)>,
    /// A PHI has one value for each predecessor. So of two edges from one block that pass different values, the
    /// second goes through a block with this number, which it shares with the edges like it. This is the first of them.
    detours: FxHashMap<Edge, (u32, Edge)>,
    function: u32,
    /// The function that last used each name. A name that passes have copied goes to its first holder.
    taken: Table<Name, u32>,
    next_number: u32,
    /// For each block, the first edge to it from the terminator being looked at.
    first_edges: Table<Block, Option<Edge>>,
}

impl Labels {
    /// With `name_anchors`, a block whose address is taken gets a name if it has none.
    pub fn assign(&mut self, ir: &Body, name_anchors: bool) {
        (self.function, self.next_number) = (self.function + 1, 0);
        if !self.detours.is_empty() {
            self.detours = FxHashMap::default();
        }
        for (block, position) in ir.blocks(ir.root()).zip(0..) {
            // The parameters come before the entry's label, and PHIs after theirs.
            let (params, phis) = ir.args(block).split_at(if position == 0 { ir.args(block).len() } else { 0 });
            params.iter().for_each(|&param| self.assign_value(ir, param));
            let made_up = || ir.anchor(block).map(|anchor| ir.name(format!("\"address {}\"", ir.text(anchor))));
            self.blocks[block] = (self.claim(ir.block_name(block).or_else(|| name_anchors.then(made_up)?)), position);
            phis.iter().for_each(|&phi| self.assign_value(ir, phi));
            for op in ir.ops(block).filter(|&op| !ir.has(op, Traits::POOLED)) {
                ir.results(op).iter().for_each(|&result| self.assign_value(ir, result));
            }
            if let edges @ [_, _, ..] = ir.outgoing(block) {
                self.find_detours(ir, edges);
            }
        }
    }

    #[inline]
    fn assign_value(&mut self, ir: &Body, value: Value) {
        self.values[value] = self.claim(ir.value_name(value));
    }

    #[inline]
    fn claim(&mut self, name: Option<Name>) -> Label {
        match name {
            Some(name) if std::mem::replace(&mut self.taken[name], self.function) != self.function => Label::Name(name),
            _ => Label::Number(self.number()),
        }
    }

    #[inline]
    fn number(&mut self) -> u32 {
        self.next_number += 1;
        self.next_number - 1
    }

    fn find_detours(&mut self, ir: &Body, edges: &[Edge]) {
        let passing = || edges.iter().copied().filter(|&edge| !ir.edge_args(edge).is_empty());
        let known = |&value: &Value| ir.constant(value).ok_or(value);
        let mut shared = FxHashMap::default();
        for edge in passing() {
            let first = *self.first_edges[ir.target(edge)].get_or_insert(edge);
            let passed = |edge| ir.edge_args(edge).iter().map(known);
            if first != edge && !passed(first).eq(passed(edge)) {
                let way = (ir.target(edge), passed(edge).collect::<Vec<_>>());
                let detour = *shared.entry(way).or_insert_with(|| (self.number(), edge));
                self.detours.insert(edge, detour);
            }
        }
        passing().for_each(|edge| self.first_edges[ir.target(edge)] = None);
    }

    #[inline]
    pub fn value(&self, value: Value) -> Label {
        self.values[value]
    }

    #[inline]
    pub fn block(&self, block: Block) -> Label {
        self.blocks[block].0
    }

    #[inline]
    pub fn position(&self, block: Block) -> u32 {
        self.blocks[block].1
    }

    #[inline]
    pub fn detour(&self, edge: Edge) -> Option<u32> {
        Some(self.detours.get(&edge)?.0)
    }

    /// Whether `edge` joins the detour of an earlier edge.
    #[inline]
    pub fn joins_detour(&self, edge: Edge) -> bool {
        self.detours.get(&edge).is_some_and(|&(_, first)| first != edge)
    }
}
