//! The body of a function: its blocks, PHIs, operands and debug records.

use std::ops::{Deref, DerefMut};

use secateur_dialects::ll::metadata::debug_node;
use secateur_dialects::ll::{self, Phi};
use secateur_ir::{Attr, Block, Body, Edge, List, Loc, Op, Traits, Value, View};

use super::labels::Label;
use super::{Writer, put};
use crate::instructions::{Instruction, record_fields};

pub(super) struct BodyWriter<'a, 'w> {
    pub writer: &'w mut Writer<'a>,
    pub ir: &'w Body,
    pub variadic: bool,
}

impl BodyWriter<'_, '_> {
    pub fn blocks(&mut self) {
        let ir = self.ir;
        put!(self, " {\n");
        for (index, block) in ir.blocks(ir.root()).enumerate() {
            match (index, self.labels.block(block)) {
                (0, Label::Number(_)) => {}
                (0, label) => put!(self, label, ":\n"),
                (_, label) => put!(self, "\n", label, ":\n"),
            }
            if index > 0 && !ir.args(block).is_empty() {
                self.phis(block);
            }
            self.statements(block);
            for &edge in ir.outgoing(block) {
                if let Some(detour) = self.labels.detour(edge).filter(|_| !self.labels.joins_detour(edge)) {
                    put!(self, "\n", detour, ":\n  br label %", self.labels.block(ir.target(edge)), "\n");
                }
            }
        }
        put!(self, "}");
    }

    fn phis(&mut self, block: Block) {
        let ir = self.ir;
        let from = |edge| ir.block_of(ir.edge_op(edge));
        let mut edges: List<Edge> = ir.incoming(block).filter(|&edge| !self.labels.joins_detour(edge)).collect();
        edges.sort_unstable_by_key(|&edge| (self.labels.position(from(edge)), self.labels.detour(edge)));
        for (index, &arg) in ir.args(block).iter().enumerate() {
            let Phi { flags, dict } = Phi::of(ir, arg);
            put!(self, "  %", self.labels.value(arg), " = phi", flags, " ", ir.ty(arg));
            for (number, &edge) in edges.iter().enumerate() {
                put!(self, if number == 0 { " [ " } else { ", [ " });
                self.value(ir.edge_args(edge)[index]);
                put!(self, ", %", self.labels.detour(edge).map_or(self.labels.block(from(edge)), Label::Number), " ]");
            }
            self.end_line(ir.value_loc(arg), dict);
        }
    }

    #[inline]
    fn statements(&mut self, block: Block) {
        let ir = self.ir;
        // Passes put debug records at the start of a block, where a pad must be.
        let first = ir.ops(block).find(|&op| !ir.traits(op).intersects(Traits::POOLED | Traits::WEAK));
        let pad = first.filter(|&first| ll::is_pad(ir, first));
        pad.inspect(|&pad| self.statement(pad));
        if !pad.is_some_and(|pad| ir.has(pad, Traits::TERMINATOR)) {
            ir.ops(block).filter(|&op| Some(op) != pad).for_each(|op| self.statement(op));
        }
    }

    #[inline]
    fn statement(&mut self, op: Op) {
        let ir = self.ir;
        if ir.has(op, Traits::POOLED) {
            return;
        }
        let Some(instruction) = Instruction::of(ir.decl(op)) else { return self.record(op) };
        match ir.results(op) {
            &[result] => put!(self, "  %", self.labels.value(result), " = "),
            _ => put!(self, "  "),
        }
        self.instruction(op, instruction);
        self.end_line(ir.loc(op), ir.dict(op));
    }

    #[inline]
    fn end_line(&mut self, loc: Loc, dict: Attr) {
        let cx = self.cx;
        debug_node(self.cx, loc).inspect(|&node| self.attachment(", ", b"dbg", node));
        if dict != Attr::EMPTY_DICT {
            let mut entries = List::from_slice(cx.as_dict(dict).unwrap_or_default());
            entries.sort_by_key(|&(kind, _)| self.shared.map(|shared| shared.kinds[kind]));
            entries.into_iter().for_each(|(kind, node)| self.attachment(", ", &cx[kind], node));
        }
        put!(self, "\n");
    }

    #[inline]
    pub(super) fn value(&mut self, value: Value) {
        let ir = self.ir;
        match ir.definer(value).filter(|&op| ir.has(op, Traits::POOLED)) {
            None => put!(self, "%", self.labels.value(value)),
            Some(_) if let Some(constant) = ir.constant(value) => self.constant(constant, ir.ty(value)),
            Some(op) => _ = self.wrapped_values(ir.operands(op), ir.slot(op, 0)),
        }
    }

    #[inline]
    pub(super) fn typed(&mut self, value: Value) {
        put!(self, self.ir.ty(value), " ");
        self.value(value);
    }

    /// `values` with their types, and commas between them.
    #[inline]
    pub(super) fn typed_list(&mut self, values: &[Value]) {
        for (index, &value) in values.iter().enumerate() {
            if index > 0 {
                put!(self, ", ");
            }
            self.typed(value);
        }
    }

    /// Writes as many of `values` as `shape` says, and gives the rest.
    fn wrapped_values<'v>(&mut self, values: &'v [Value], shape: Option<Attr>) -> &'v [Value] {
        let listed = shape.and_then(|shape| self.cx.as_i64(shape));
        if let (Some(metadata), None) = (shape, listed) {
            self.metadata(metadata);
            return values;
        }
        let (own, rest) = values.split_at(listed.unwrap_or(1) as usize);
        put!(self, if listed.is_some() { "!DIArgList(" } else { "" });
        self.typed_list(own);
        put!(self, if listed.is_some() { ")" } else { "" });
        rest
    }

    /// A record whose location has been stripped is left out.
    fn record(&mut self, op: Op) {
        let ir = self.ir;
        assert!(ir.is::<ll::DebugRecord>(op), "'{}' is not an op of LLVM", ir.op_name(op));
        let Some(location) = debug_node(self.cx, ir.loc(op)) else { return };
        let keyword = ll::RECORD_KINDS.cases[ir.enum_value(ir.slot(op, 0)) as usize].0;
        put!(self, "    #", keyword, "(");
        let mut values = ir.operands(op);
        for slot in record_fields(keyword.as_bytes()) {
            match ir.slot(op, slot) {
                Some(field) if !ll::DebugRecord::DECL.attrs[slot].name.ends_with("shape") => self.metadata(field),
                shape => values = self.wrapped_values(values, shape),
            }
            put!(self, ", ");
        }
        self.metadata(location);
        put!(self, ")\n");
    }
}

impl<'a> Deref for BodyWriter<'a, '_> {
    type Target = Writer<'a>;

    #[inline]
    fn deref(&self) -> &Writer<'a> {
        self.writer
    }
}

impl DerefMut for BodyWriter<'_, '_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.writer
    }
}
