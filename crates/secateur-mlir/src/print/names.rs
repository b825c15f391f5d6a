//! The names that values and blocks print with.
//!
//! A region is numbered before the regions inside it. In custom form each of those starts where it stopped; in
//! generic form the count runs on through the whole file, last region first.

use std::fmt::{Arguments, Write};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use secateur_ir::{Block, Body, Module, Op, OpDecl, Region, Table, Value, recurse};

use crate::parse::is_word_byte;
use crate::syntax::Format;

/// The names in one body.
#[derive(Default)]
pub(super) struct BodyNames {
    pub values: Table<Value, ValueName>,
    pub blocks: Table<Block, u32>,
    /// The number of ops in each region, about.
    pub sizes: Table<Region, u32>,
    /// The text before a name's number, `%` included.
    pub stems: Vec<Box<str>>,
    /// Where the numbering of each nested body starts.
    starts: FxHashMap<Op, Start>,
    generic: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct ValueName {
    /// An index into [`BodyNames::stems`].
    pub stem: u32,
    /// One more than the number after the stem, or zero if there is none.
    pub number: u32,
    /// One more than its place in a group of results that share the name, or zero if it has the name alone.
    pub member: u32,
}

const PLAIN: u32 = 0;
const ARG: u32 = 1;

/// How many numbers of each kind have been given out.
#[derive(Clone, Copy, Default)]
struct Counters {
    values: u32,
    args: u32,
    conflicts: u32,
}

#[derive(Clone, Default)]
struct Start {
    counters: Counters,
    /// The stems that are in use without a number.
    taken: Arc<[Box<str>]>,
}

impl BodyNames {
    pub fn of_module(module: &Module, generic: bool) -> Self {
        Self::new(&module.root, &Start::default(), generic)
    }

    /// The names in `body`, which belongs to `op` of this one.
    pub fn of_nested(&self, op: Op, body: &Body) -> Self {
        self.starts.get(&op).map_or_else(Self::default, |start| Self::new(body, start, self.generic))
    }

    /// About how many ops there are inside `op`.
    #[inline]
    pub fn size_inside(&self, ir: &Body, op: Op) -> usize {
        let own = ir
            .body(op)
            .map_or(0, |body| body.op_capacity() + body.bodies().map(|(_, inner)| inner.op_capacity()).sum::<usize>());
        own + ir.regions(op).iter().map(|&region| self.sizes[region] as usize).sum::<usize>()
    }

    fn new(ir: &Body, start: &Start, generic: bool) -> Self {
        let mut names = Self { stems: vec!["%".into(), "%arg".into()], generic, ..Self::default() };
        names.values.grow(ir.value_capacity());
        let (hint, counters) = (String::new(), start.counters);
        let mut namer = Namer {
            ir,
            names,
            counters,
            hint,
            hints: FxHashMap::default(),
            taken: Vec::new(),
            formats: FxHashMap::default(),
        };
        start.taken.iter().for_each(|hint| _ = namer.hinted(format_args!("{hint}")));
        namer.region(ir.root());
        namer.names
    }
}

struct Namer<'a> {
    ir: &'a Body,
    names: BodyNames,
    counters: Counters,
    hint: String,
    /// For each hint: its stem without a number, which is followed by the one with, and whether that is in use.
    hints: FxHashMap<Box<str>, (u32, bool)>,
    /// The stems in use, in the order in which they were taken.
    taken: Vec<u32>,
    formats: FxHashMap<&'static OpDecl, &'static Format>,
}

impl Namer<'_> {
    fn region(&mut self, region: Region) {
        let (ir, outer, taken, mut holders) = (self.ir, self.counters, self.taken.len(), Vec::new());
        let mut size = 0;
        if let Some(names) = self.format(ir.region_decl(region)).and_then(|format| format.names) {
            (names.args)(ir, region, &mut |arg, hint| self.names.values[arg] = self.hinted(hint));
        }
        for (block, number) in ir.blocks(region).zip(0..) {
            self.names.blocks[block] = number;
            for &arg in ir.args(block) {
                if self.names.values[arg].stem == PLAIN {
                    self.names.values[arg] = self.numbered(if number == 0 { ARG } else { PLAIN });
                }
            }
            for op in ir.ops(block) {
                size += 1;
                self.results(op);
                if !ir.regions(op).is_empty() || ir.has_body(op) {
                    holders.push(op);
                }
            }
        }
        let mut stems_in_use = None;
        for op in holders.into_iter().rev() {
            ir.regions(op).iter().rev().for_each(|&inner| recurse(|| self.region(inner)));
            size += self.names.size_inside(ir, op);
            if let Some(body) = ir.body(op) {
                let in_use = || self.taken.iter().map(|&stem| self.names.stems[stem as usize][1..].into()).collect();
                let taken = Arc::clone(stems_in_use.get_or_insert_with(in_use));
                self.names.starts.insert(op, Start { counters: self.counters, taken });
                if self.names.generic {
                    count_generic(body, &mut self.counters);
                }
            }
        }
        self.names.sizes[region] = size as u32;
        if !self.names.generic {
            self.counters = outer;
            for stem in self.taken.drain(taken..) {
                self.hints.get_mut(&self.names.stems[stem as usize][1..]).expect("it was taken").1 = false;
            }
        }
    }

    /// The format of `decl`, if it may name values.
    #[inline]
    fn format(&mut self, decl: &'static OpDecl) -> Option<&'static Format> {
        (!self.names.generic).then(|| *self.formats.entry(decl).or_insert_with(|| Format::of(decl)))
    }

    #[inline]
    fn results(&mut self, op: Op) {
        let (ir, results) = (self.ir, self.ir.results(op));
        let Some(&first) = results.first() else { return };
        match self.format(ir.decl(op)) {
            Some(Format { named: Some(named), .. }) => {
                self.names.values[first] = self.hinted(format_args!("{}", named.0))
            }
            Some(Format { names: Some(names), .. }) => {
                (names.results)(ir, op, &mut |result, hint| self.names.values[result] = self.hinted(hint))
            }
            _ => {}
        }
        if self.names.values[first].stem == PLAIN {
            self.names.values[first] = self.numbered(PLAIN);
        }
        for pair in results.windows(2) {
            if self.names.values[pair[1]].stem == PLAIN {
                let leader = &mut self.names.values[pair[0]];
                leader.member = leader.member.max(1);
                self.names.values[pair[1]] = ValueName { member: leader.member + 1, ..*leader };
            }
        }
    }

    #[inline]
    fn numbered(&mut self, stem: u32) -> ValueName {
        let counter = match stem {
            PLAIN => &mut self.counters.values,
            ARG => &mut self.counters.args,
            _ => &mut self.counters.conflicts,
        };
        *counter += 1;
        ValueName { stem, number: *counter, member: 0 }
    }

    /// The hint itself if it is free, and else with a number.
    fn hinted(&mut self, hint: Arguments) -> ValueName {
        self.hint.clear();
        self.hint.write_fmt(hint).expect("writing to memory cannot fail");
        let (stem, in_use) = match self.hints.get_mut(self.hint.as_str()) {
            Some(known) => known,
            None => {
                let stem = self.names.stems.len() as u32;
                let valid = self.hint.starts_with(char::is_alphabetic)
                    && self.hint.bytes().all(|byte| is_word_byte(byte) || byte == b'-');
                assert!(valid, "'{}' cannot be the name of a value", self.hint);
                self.names.stems.extend([format!("%{}", self.hint).into(), format!("%{}_", self.hint).into()]);
                self.hints.entry(self.hint.as_str().into()).or_insert((stem, false))
            }
        };
        let stem = *stem;
        if std::mem::replace(in_use, true) {
            return self.numbered(stem + 1);
        }
        self.taken.push(stem);
        ValueName { stem, number: 0, member: 0 }
    }
}

/// Adds the numbers that `ir` takes in generic form.
fn count_generic(ir: &Body, counters: &mut Counters) {
    counters.values += ir.all_ops().filter(|&op| !ir.results(op).is_empty()).count() as u32;
    for block in ir.all_blocks() {
        let is_entry = ir.entry(ir.region_of(block)) == Some(block);
        *if is_entry { &mut counters.args } else { &mut counters.values } += ir.args(block).len() as u32;
    }
    ir.bodies().for_each(|(_, body)| recurse(|| count_generic(body, counters)));
}
