//! Going through a timeline, and erasing the loads and stores that change nothing.

use rustc_hash::FxHashMap;
use secateur_ir::interface::{Position, Uniform};
use secateur_ir::{Attr, Body, Place, Symbols, Type, Value, Values};

use super::timeline::{Event, Kind, Timeline};
use crate::Env;
use crate::analysis::alias::{Location, Object};

/// The most steps in one search. It keeps the pass linear.
const REACH: usize = 128;

/// Names a cell. Equal keys mean the same memory, read as the same type.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    base: Option<Value>,
    offset: i64,
    ty: Type,
    indices: Option<(Values, Option<Attr>)>,
}

/// That a cell held a value after an event.
#[derive(Clone, Copy)]
struct Fact {
    event: u32,
    value: Value,
    /// The cell's previous fact, which may be in scope when this one no longer is.
    shadowed: Option<u32>,
}

/// The events on one private allocation, or on all other memory.
#[derive(Default)]
struct Strand {
    /// All those that write.
    writes: Vec<u32>,
    /// Those passed so far that still stand, each with the number of its cell.
    passed: Vec<(u32, Option<u32>)>,
}

#[derive(Default)]
struct Forwarder {
    timeline: Timeline,
    strands: Vec<Strand>,
    cells: FxHashMap<Key, u32>,
    /// By cell, its latest fact.
    latest: Vec<Option<u32>>,
    facts: Vec<Fact>,
    /// What each erased load was replaced by.
    replaced: FxHashMap<Value, Value>,
}

pub(super) fn run(ir: &mut Body, env: Env) {
    let mut forwarder = Forwarder { timeline: Timeline::new(ir, env.symbols), ..Forwarder::default() };
    for (at, strand) in (0..).zip(forwarder.split_strands()) {
        if forwarder.fold_load(ir, env.symbols, at).is_none() {
            forwarder.visit(ir, at, strand as usize);
        }
    }
    let gone = forwarder.timeline.events.iter().filter(|event| event.kind == Kind::Gone).count();
    env.count("forwarded loads", forwarder.replaced.len());
    env.count("dead stores", gone - forwarder.replaced.len());
}

impl Forwarder {
    /// Makes the strands, and gives that of each event.
    fn split_strands(&mut self) -> Vec<u32> {
        let mut numbers = FxHashMap::default();
        self.strands.push(Strand::default());
        let mut add = |(at, event): (u32, &Event)| {
            let number = match event.location.object {
                Object::Private(address) => *numbers.entry(address).or_insert_with(|| {
                    self.strands.push(Strand::default());
                    self.strands.len() - 1
                }),
                _ => 0,
            };
            if let Kind::Store | Kind::Write | Kind::Discard = event.kind {
                self.strands[number].writes.push(at);
            }
            number as u32
        };
        (0..).zip(&self.timeline.events).map(&mut add).collect()
    }

    fn event(&self, at: u32) -> &Event {
        &self.timeline.events[at as usize]
    }

    fn erase(&mut self, ir: &mut Body, at: u32) {
        ir.erase(self.event(at).op);
        self.timeline.events[at as usize].kind = Kind::Gone;
    }

    /// Replaces the event `at` by a constant, if it is a load from a global that holds nothing else.
    fn fold_load(&mut self, ir: &mut Body, symbols: Symbols, at: u32) -> Option<()> {
        let &Event { op, kind: Kind::Load, location: Location { object: Object::Global(name), .. }, .. } =
            self.event(at)
        else {
            return None;
        };
        let ((module, global), ty) = (symbols.get(name)?, ir.ty(ir.result(op)));
        let value = module.interface::<Uniform>(global)?.0(module, global, ty)?;
        let constant =
            ir.insert(Place::Before(op), &mut ir.constant_op((ir.decl(op).dialect)(), value, ty)?, ir.loc(op));
        self.replace_load(ir, at, ir.result(constant));
        Some(())
    }

    fn replace_load(&mut self, ir: &mut Body, at: u32, value: Value) {
        let result = ir.result(self.event(at).op);
        ir.replace_uses(result, value);
        self.replaced.insert(result, value);
        self.erase(ir, at);
    }

    fn visit(&mut self, ir: &mut Body, at: u32, strand: usize) {
        let &Event { kind, location, .. } = self.event(at);
        let cell = matches!(kind, Kind::Load | Kind::Store).then(|| self.cell(ir, at));
        if let Some((cell, value)) = cell {
            match self.content(cell, at, strand) {
                Some(known) if kind == Kind::Load => {
                    if self.event(known.event).kind == Kind::Load {
                        ir.intersect_promises(self.event(known.event).op, self.event(at).op);
                    }
                    return self.replace_load(ir, at, known.value);
                }
                Some(known) if known.value == value => return self.erase(ir, at),
                _ => {
                    let shadowed = self.latest[cell as usize].replace(self.facts.len() as u32);
                    self.facts.push(Fact { event: at, value, shadowed });
                }
            }
        }
        let cell = cell.map(|(cell, _)| cell);
        if let Kind::Store | Kind::Discard = kind {
            self.erase_overwritten(ir, at, cell, strand, &location);
        }
        self.strands[strand].passed.push((at, cell));
    }

    /// The number of the cell that a load or store touches, and the value that is in it afterwards.
    fn cell(&mut self, ir: &Body, at: u32) -> (u32, Value) {
        let &Event { op, location, .. } = self.event(at);
        let (cell, value) = ir.accessed(op).and_then(|access| access.transfer(ir, op)).expect("a load or a store");
        let ty = ir.ty(value);
        let key = match cell.position {
            Position::Indexed(indices, map) => {
                Key { base: Some(cell.address), offset: 0, ty, indices: Some((indices.into(), map)) }
            }
            Position::Fixed { .. } if location.size.is_some() => {
                let base = location.base.map(|base| *self.replaced.get(&base).unwrap_or(&base));
                Key { base, offset: location.offset, ty, indices: None }
            }
            // Its indices have become constant since it was listed.
            Position::Fixed { offset, .. } => {
                Key { base: Some(cell.address), offset, ty, indices: Some((Values::new(), None)) }
            }
        };
        let number = *self.cells.entry(key).or_insert_with(|| {
            self.latest.push(None);
            self.latest.len() as u32 - 1
        });
        (number, value)
    }

    /// What `cell` is known to hold just before the event `at`.
    fn content(&mut self, cell: u32, at: u32, strand: usize) -> Option<Fact> {
        loop {
            let fact = self.facts[self.latest[cell as usize]? as usize];
            if at < self.timeline.scopes[self.event(fact.event).scope as usize].end {
                return self.survives(fact.event, at, strand).map(|()| fact);
            }
            self.latest[cell as usize] = fact.shadowed;
        }
    }

    /// Checks that nothing that can run between the events `from` and `to` writes what `to` touches.
    fn survives(&self, from: u32, to: u32, strand: usize) -> Option<()> {
        let (timeline, writes) = (&self.timeline, &self.strands[strand].writes);
        let (location, scope) = (&self.event(to).location, timeline.scopes[self.event(to).scope as usize]);
        let mut steps = 0..REACH;
        let mut again = to..to;
        for cycle in timeline.runs(scope.cycle).take_while(|cycle| cycle.start > from) {
            steps.next()?;
            again = cycle.clone();
        }
        let mut end = again.end;
        let bypassed = timeline.runs(scope.bypassed).take_while(|run| run.start > from).cloned();
        for skipped in bypassed.chain(std::iter::once(from..from + 1)) {
            steps.next()?;
            if skipped.end <= again.start {
                let before_end = writes[..writes.partition_point(|&write| write < end)].iter().rev();
                for write in before_end.take_while(|&&write| write >= skipped.end).map(|&write| self.event(write)) {
                    steps.next()?;
                    (write.kind == Kind::Gone || !write.location.may_alias(location)).then_some(())?;
                }
                end = skipped.start;
            }
        }
        Some(())
    }

    /// Erases the stores of this block that the event `at` makes pointless: those to `cell`, or else to its object.
    fn erase_overwritten(&mut self, ir: &mut Body, at: u32, cell: Option<u32>, strand: usize, location: &Location) {
        let scope = self.event(at).scope;
        for index in (0..self.strands[strand].passed.len()).rev().take(REACH) {
            let (earlier, earlier_cell) = self.strands[strand].passed[index];
            let event = self.event(earlier);
            let is_covered = match (cell, location.object) {
                (Some(_), _) => earlier_cell == cell,
                (None, Object::Private(_) | Object::Local(_)) => event.location.object == location.object,
                (None, _) => false,
            };
            match event.kind {
                // Nested blocks have later scopes, so this is the start of the block.
                _ if event.scope < scope => return,
                Kind::Load | Kind::Read if event.location.may_alias(location) => return,
                Kind::Store if is_covered && event.scope == scope => {
                    self.erase(ir, earlier);
                    if cell.is_some() {
                        return;
                    }
                }
                _ => {}
            }
        }
    }
}
