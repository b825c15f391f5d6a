//! Reading a large body in parallel: a module of many functions, or one huge function.
//!
//! Each piece is read into a body of its own, in which whatever other pieces define is a forward reference, and is
//! then joined to those before it. The cuts depend on the text alone, so the result is the same at any number of
//! threads. An error here need not be the file's fault, and makes the caller read the file again without cuts.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use rayon::iter::{ParallelBridge, ParallelIterator};
use secateur_ir::{Block, Body, Place, Result, Shift, Values, ensure};

use super::Parser;
use super::bindings::Key;

/// An op's text is seldom shorter than this.
const BYTES_PER_OP: usize = 40;

/// The body being filled, and the pieces that are ready before their turn.
struct Assembly<'p, 'a> {
    parser: &'p mut Parser<'a>,
    block: Block,
    joined: usize,
    waiting: BTreeMap<usize, (Parser<'a>, Block)>,
}

impl<'a> Parser<'a> {
    /// Takes the lines of a body, starting in `block`, in pieces that end at `cuts`.
    pub(super) fn lines_in_pieces(&mut self, block: Block, cuts: &[usize]) -> Result {
        let (file, owner, depth, is_file) = (self.file, self.ir.owner(), self.depth, self.scope.is_file);
        let starts = [&[self.pos], cuts].concat();
        // Only functions have many ops of their own.
        let own_ops = |bytes: usize| {
            if owner.traits.contains(secateur_ir::Traits::SYMBOL_TABLE) { 0 } else { bytes / BYTES_PER_OP }
        };
        let assembly = Mutex::new(Assembly { parser: self, block, joined: 0, waiting: BTreeMap::new() });

        starts.iter().enumerate().par_bridge().try_for_each(|(index, &start)| {
            let end = cuts.get(index).copied();
            let mut piece = Parser { depth, ir: Box::new(Body::new(file.cx, owner)), ..Parser::new(file, start) };
            piece.ir.reserve(own_ops(end.unwrap_or(start) - start).min(1 << 14));
            piece.open_scope(piece.ir.root(), 1);
            piece.scope.is_file = is_file;
            let first = piece.ir.add_block(piece.ir.root());
            let last = piece.lines(first, end.unwrap_or(usize::MAX))?;
            ensure!(end.is_none_or(|end| piece.pos == end), "a cut lies inside an op");

            file.source.release(start..piece.pos);

            let assembly = &mut *assembly.lock().unwrap_or_else(PoisonError::into_inner);
            assembly.waiting.insert(index, (piece, last));
            while let Some((piece, last)) = assembly.waiting.remove(&assembly.joined) {
                assembly.block = assembly.parser.join(assembly.block, piece, last, cuts.len() - assembly.joined)?;
                assembly.joined += 1;
            }
            Ok(())
        })
    }

    /// Continues `block` with `piece`, which ended in its block `last` and has `more` after it. Gives the block that
    /// the text is in then.
    fn join(&mut self, block: Block, piece: Self, last: Block, more: usize) -> Result<Block> {
        let (root, piece_root) = (self.ir.root(), piece.ir.root());
        let shift = self.ir.append(*piece.ir, more);
        let blocks: Vec<_> = self.ir.blocks(shift.region(piece_root)).collect();
        self.ir.inline_block(blocks[0], Place::End(block), &[]);
        blocks[1..].iter().for_each(|&later| self.ir.move_block(later, root, None));

        let mut labels: Vec<_> = piece.scope.labels.into_iter().collect();
        labels.sort_unstable_by_key(|&(_, (block, _))| secateur_ir::Handle::index(block));
        labels.into_iter().try_for_each(|(name, label)| self.join_label(name, label, shift))?;
        self.join_values(&piece.values, shift)?;
        self.expand(piece.expansion.bytes)?;
        self.resources.extend(piece.resources);
        self.pos = piece.pos;
        Ok(if shift.block(last) == blocks[0] { block } else { shift.block(last) })
    }

    fn join_label(&mut self, name: Key, (block, first_use): (Block, Option<usize>), shift: Shift) -> Result {
        let new = (shift.block(block), first_use);
        let known = self.scope.labels.entry(name).or_insert(new);
        if *known == new {
            return Ok(());
        }
        ensure!(known.1.is_some() || first_use.is_some(), "a block is defined twice");
        let (stand_in, _) = if first_use.is_none() { std::mem::replace(known, new) } else { new };
        for edge in self.ir.incoming(stand_in).collect::<Vec<_>>().into_iter().rev() {
            let args = Values::from_slice(self.ir.edge_args(edge));
            self.ir.redirect(edge, known.0, &args);
        }
        self.ir.erase_blocks(&[stand_in]);
        Ok(())
    }
}
