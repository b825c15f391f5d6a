//! An op whose fields arrive in the order of its syntax.

use std::ops::Range;

use secateur_ir::{Arity, Attr, Body, NewOp, OpDecl, Result, Type, Value, bail};

use crate::Item;

/// The most groups of operands, or of results, that a format string can spell.
const GROUPS: usize = 8;

/// An op that a format string is filling. A [`Directive`](crate::Directive) adds its fields to it.
pub struct Draft {
    /// The op so far. Regions and edges are added to it in the order of their declaration.
    pub new: NewOp,
    operand_runs: Runs,
    result_runs: Runs,
}

/// Where each group lies among the items read so far.
#[derive(Default)]
struct Runs {
    ranges: [Range<u32>; GROUPS],
    /// One more than the highest group seen. Zero if the items were given all at once.
    groups: usize,
    shuffled: bool,
}

impl Runs {
    #[inline]
    fn note(&mut self, group: usize, start: usize, end: usize) {
        self.shuffled |= group < self.groups;
        self.groups = self.groups.max(group + 1);
        self.ranges[group] = start as u32..end as u32;
    }

    #[inline]
    fn get(&self, group: usize) -> Range<usize> {
        self.ranges[group].start as usize..self.ranges[group].end as usize
    }
}

impl Draft {
    #[inline]
    pub(super) fn new(decl: &'static OpDecl) -> Self {
        Self { new: NewOp::new(decl), operand_runs: Runs::default(), result_runs: Runs::default() }
    }

    /// Gives the operands of `item`.
    pub fn set_operands(&mut self, item: Item, values: &[Value]) {
        let start = self.new.operands.len();
        self.new.operands.extend_from_slice(values);
        self.close_operands(item, start);
    }

    /// Says that the operands from `start` on are those of `item`.
    #[inline]
    pub(super) fn close_operands(&mut self, item: Item, start: usize) {
        if let Item::Operands(group) = item {
            self.operand_runs.note(group, start, self.new.operands.len());
        }
    }

    /// The operands read for `item`.
    #[inline]
    pub fn operands(&mut self, item: Item) -> &[Value] {
        let all = self.new.operands.len();
        let range = match item {
            Item::Operands(group) if self.operand_runs.groups > 0 => self.operand_runs.get(group),
            Item::Operands(group) => Arity::range(self.new.decl.operands, group, all),
            _ => {
                self.sort_operands();
                0..all
            }
        };
        self.new.operands.get(range).unwrap_or_default()
    }

    /// Gives the types of the results of `item`.
    #[inline]
    pub fn set_results(&mut self, item: Item, types: &[Type]) {
        let start = self.new.types.len();
        types.iter().for_each(|&ty| self.new.types.push(ty));
        self.new.types_given = true;
        if let Item::Results(group) = item {
            self.result_runs.note(group, start, self.new.types.len());
        }
    }

    /// Gives the attribute `item`.
    pub fn set_attr(&mut self, item: Item, attr: Attr) {
        let Item::Attr(slot) = item else { panic!("{item:?} of '{}' is not an attribute", self.new.decl.name) };
        self.new.set_slot(slot, Some(attr));
    }

    /// The attribute read for `item`.
    pub fn attr(&self, item: Item) -> Option<Attr> {
        if let Item::Attr(slot) = item { self.new.slot(slot) } else { None }
    }

    #[inline]
    fn sort_operands(&mut self) {
        if self.operand_runs.shuffled {
            let (old, runs) = (std::mem::take(&mut self.new.operands), std::mem::take(&mut self.operand_runs));
            (0..runs.groups).for_each(|group| self.set_operands(Item::Operands(group), &old[runs.get(group)]));
        }
    }

    /// Puts the groups in the order of their declaration, and derives the result types that were not spelled.
    #[inline]
    pub(super) fn finish(&mut self, ir: &Body) -> Result {
        let decl = self.new.decl;
        self.sort_operands();
        if decl.segmented {
            self.new
                .groups
                .extend(self.operand_runs.ranges[..decl.operands.len()].iter().map(|range| range.end - range.start));
        }
        if self.result_runs.groups == 0 || (decl.results.len() == 1 && !self.result_runs.shuffled) {
            return Ok(());
        }
        let spelled = std::mem::take(&mut self.new.types);
        for (group, field) in decl.results.iter().enumerate() {
            match &spelled[self.result_runs.get(group)] {
                [] if field.arity == Arity::One => match self.new.derived_type(ir, group) {
                    Some(ty) => self.new.types.push(ty),
                    None => bail!("cannot work out the type of the result '{}'", field.name),
                },
                types => self.new.types.extend_from_slice(types),
            }
        }
        Ok(())
    }
}
