//! PHIs become block arguments at once. Their entries wait until every edge exists, and then move onto the edges.

use std::ops::Range;

use secateur_dialects::ll::{Flags, Phi};
use secateur_ir::{Block, Body, Edge, Result, Table, Value};

use super::body::BodyReader;
use super::cursor::error;

#[derive(Default)]
pub struct Phis {
    /// Each PHI, in the order of the text, with its offset and its part of `entries`.
    all: Vec<(Block, usize, Range<usize>)>,
    entries: Vec<(Value, Block)>,
    /// What each placeholder stood for.
    resolved: Vec<(Value, Value)>,
}

impl Phis {
    #[inline]
    pub fn resolve(&mut self, placeholder: Value, value: Value) {
        self.resolved.push((placeholder, value));
    }

    /// Gives every edge its arguments, and leaves this empty.
    pub fn connect(&mut self, ir: &mut Body) -> Result {
        let (mut resolved, mut rows) = (Table::default(), Table::<Block, (Option<Block>, usize)>::default());
        self.resolved.drain(..).for_each(|(placeholder, value)| resolved[placeholder] = Some(value));
        let (mut edges, mut passed, mut args) = (Vec::<(Edge, usize)>::new(), Vec::new(), Vec::new());
        for phis in self.all.chunk_by(|a, b| a.0 == b.0) {
            // `passed` has a row for each predecessor and a column for each PHI.
            let (block, mut row_count) = (phis[0].0, 0);
            for edge in ir.incoming(block) {
                let row = &mut rows[ir.block_of(ir.edge_op(edge))];
                if row.0 != Some(block) {
                    (*row, row_count) = ((Some(block), row_count), row_count + 1);
                }
                edges.push((edge, row.1));
            }
            if let Some((_, at, entries)) = phis.iter().find(|phi| phi.2.len() != edges.len()) {
                let (has, needs) = (entries.len(), edges.len());
                return error(*at, format!("a PHI needs one entry for each edge into its block: {needs}, not {has}"));
            }
            passed.clear();
            passed.resize(row_count * phis.len(), None);
            for (column, (_, at, entries)) in phis.iter().enumerate() {
                for (number, &(value, from)) in self.entries[entries.clone()].iter().enumerate() {
                    let (value, (target, row)) = (resolved[value].unwrap_or(value), rows[from]);
                    if target != Some(block) {
                        return error(
                            *at,
                            format!("entry #{number} of this PHI is for a block that does not lead here"),
                        );
                    }
                    if *passed[row * phis.len() + column].get_or_insert(value) != value {
                        return error(*at, format!("entry #{number} of this PHI differs from another for its block"));
                    }
                }
            }
            if let Some(gap) = passed.iter().position(Option::is_none) {
                return error(phis[gap % phis.len()].1, "this PHI has no entry for a block that leads here");
            }
            for (edge, row) in edges.drain(..).rev() {
                args.clear();
                args.extend(passed[row * phis.len()..][..phis.len()].iter().flatten());
                ir.redirect(edge, block, &args);
            }
        }
        self.all.clear();
        self.entries.clear();
        Ok(())
    }
}

impl BodyReader<'_, '_> {
    /// What follows `phi`.
    pub(super) fn phi(&mut self, at: usize) -> Result<Value> {
        if self.block == self.entry || self.ir.first_op(self.block).is_some() {
            return error(at, "a PHI must be at the start of a block other than the entry");
        }
        let (flags, ty, first) = (self.flags(Flags::FAST), self.value_type()?, self.phis.entries.len());
        let mut more = self.peek() == b'[';
        while more {
            let value = self.expect(b'[').and_then(|()| self.value(ty))?;
            let from = self.expect(b',').and_then(|()| self.block_name())?;
            self.phis.entries.push((value, from));
            more = self.expect(b']').map(|()| self.more_operands())?;
        }
        let ((location, dict), block, end) = (self.attachments()?, self.block, self.phis.entries.len());
        self.phis.all.push((block, at, first..end));
        let arg = self.ir.add_arg(block, ty, self.loc(location, at));
        Phi { flags, dict }.attach(&mut self.ir, arg);
        Ok(arg)
    }
}
