//! Writing what survives into another body.

use secateur_ir::interface::{Branch, Relocate};
use secateur_ir::{Attr, Block, Body, Edge, Loc, NewOp, Op, Place, Region, Traits, Value, Values};

use super::prune::{Action, Pruner, Step};

/// Where a copy goes.
pub(crate) struct Target<'a> {
    /// What stands for the parameters.
    pub args: &'a [Value],
    /// The region that gets the other blocks of the source's root.
    pub region: Region,
    /// Where the ops of the entry block go: before an op, or at the end of a block.
    pub head: Place,
    /// Where the ops of the block that returns go, if there is just one and it is another. Its copy stays empty.
    pub tail: Option<Place>,
}

/// What is left to do for a copy.
#[derive(Default)]
pub(crate) struct Emitted {
    /// The blocks that were added to [`Target::region`].
    pub blocks: Vec<Block>,
    /// The one among them whose ops went to [`Target::tail`].
    pub tail: Option<Block>,
    /// For each return: where it would go, the original, and what it returns.
    pub returns: Vec<(Place, Op, Values)>,
}

impl Pruner {
    /// Copies what [`Pruner::prune`] has just found of `source` into `ir`, all but its returns.
    pub fn emit(&mut self, source: &Body, ir: &mut Body, target: Target, relocate: Relocate) -> Emitted {
        let mut emitted = self.emit_blocks(source, ir, &target, relocate);
        let (steps, mut new) = (std::mem::take(&mut self.steps), NewOp::new(source.owner()));
        for &Step { op, home, action } in &steps {
            let place = self.arrivals[home].place.expect("each surviving block has a place");
            if action == Action::Return {
                let values = source.operands(op).iter().map(|&value| self.copy_of(source, ir, value));
                emitted.returns.push((place, op, values.collect()));
                continue;
            }
            let loc = if source.has(op, Traits::POOLED) { Loc::UNKNOWN } else { relocate(ir, source.loc(op)) };
            match action {
                Action::Constant(result) => {
                    let constant = ir.insert(place, &mut self.constant(source, op, result), loc);
                    self.define(source, ir, result, ir.result(constant));
                }
                Action::Jump(edge) if !source.has(op, Traits::JUMP) => {
                    let branch = source.interface::<Branch>(op).expect("only a branch is decided");
                    let jump = ir.insert(place, &mut NewOp::new(branch.jump), loc);
                    self.emit_edge(source, ir, edge, jump);
                }
                _ => self.emit_op(source, ir, op, &mut new, place, loc),
            }
        }
        self.steps = steps;
        emitted
    }

    fn emit_blocks(&mut self, source: &Body, ir: &mut Body, target: &Target, relocate: Relocate) -> Emitted {
        let (blocks, mut emitted) = (std::mem::take(&mut self.blocks), Emitted::default());
        self.arrivals[blocks[0]].place = Some(target.head);
        for (&param, &arg) in source.args(blocks[0]).iter().zip(target.args) {
            self.fate_mut(param).copy = Some(arg);
        }
        let mut returns = self.steps.iter().filter(|step| step.action == Action::Return).map(|step| step.home);
        let last = returns.next().filter(|_| returns.next().is_none());
        for &block in &blocks[1..] {
            let region = source.region_of(block);
            let into = if region == source.root() { target.region } else { self.region_copy(ir, region) };
            let copy = ir.add_block(into);
            let tail = target.tail.filter(|_| Some(block) == last);
            let arrival = &mut self.arrivals[block];
            (arrival.copy, arrival.place) = (Some(copy), tail.or(Some(Place::End(copy))));
            emitted.tail = emitted.tail.or(tail.map(|_| copy));
            emitted.blocks.extend((region == source.root()).then_some(copy));
            source.block_name(block).into_iter().for_each(|name| ir.set_block_name(copy, name));
            for &arg in source.args(block) {
                if self.fate(arg).alias.is_none() {
                    let loc = relocate(ir, source.value_loc(arg));
                    let copy = ir.add_arg(copy, source.ty(arg), loc);
                    source.arg_attr(arg).into_iter().for_each(|attr| ir.set_arg_attr(copy, attr));
                    self.define(source, ir, arg, copy);
                }
            }
        }
        self.blocks = blocks;
        emitted
    }

    fn region_copy(&mut self, ir: &mut Body, region: Region) -> Region {
        *self.regions[region].get_or_insert_with(|| ir.add_region())
    }

    /// Copies `op` through the buffers of `new`.
    #[inline]
    fn emit_op(&mut self, source: &Body, ir: &mut Body, op: Op, new: &mut NewOp, place: Place, loc: Loc) {
        (new.decl, new.dict, new.types_given) = (source.decl(op), source.dict(op), true);
        new.operands.clear();
        for &operand in source.operands(op) {
            let is_lost = source.has(op, Traits::WEAK) && self.fate(self.resolve(operand)).copy.is_none();
            new.operands.push(if is_lost {
                poison(source, ir, op, operand, place)
            } else {
                self.copy_of(source, ir, operand)
            });
        }
        new.types.clear();
        new.types.extend(source.results(op).iter().map(|&result| source.ty(result)));
        new.slots.clear();
        new.slots.extend_from_slice(source.slots(op));
        new.regions.clear();
        for &region in source.regions(op) {
            new.regions.push(self.region_copy(ir, region));
            self.regions[region] = None;
        }
        new.body = source.body(op).map(|body| Box::new(body.clone()));
        let copy = ir.insert(place, new, loc);
        for (index, &result) in source.results(op).iter().enumerate() {
            self.define(source, ir, result, ir.results(copy)[index]);
        }
        source.edges(op).iter().for_each(|&edge| self.emit_edge(source, ir, edge, copy));
    }

    fn emit_edge(&mut self, source: &Body, ir: &mut Body, edge: Edge, from: Op) {
        let mut args: Values = self.passed(source, edge).collect();
        args.iter_mut().for_each(|arg| *arg = self.copy_of(source, ir, *arg));
        ir.add_edge(from, self.arrivals[source.target(edge)].copy.expect("the target survives"), &args);
    }

    /// The copy of `value`. In a graph region that may be a placeholder.
    #[inline]
    fn copy_of(&mut self, source: &Body, ir: &mut Body, value: Value) -> Value {
        *self.fate_mut(self.resolve(value)).copy.get_or_insert_with(|| ir.placeholder(source.ty(value)))
    }

    #[inline]
    fn define(&mut self, source: &Body, ir: &mut Body, value: Value, copy: Value) {
        self.fate_mut(value).copy.replace(copy).into_iter().for_each(|placeholder| ir.replace_uses(placeholder, copy));
        source.value_name(value).into_iter().for_each(|name| ir.set_value_name(copy, name));
    }

    /// The constant that `result` of `op` has folded to.
    pub(super) fn constant(&self, source: &Body, op: Op, result: Value) -> NewOp {
        let make = |value| source.constant_op((source.decl(op).dialect)(), value, source.ty(result));
        self.fate(result).constant.and_then(make).expect("the fold was checked")
    }
}

/// What a debug record gets for a value that did not survive.
fn poison(source: &Body, ir: &mut Body, record: Op, value: Value, place: Place) -> Value {
    let new = source.constant_op((source.decl(record).dialect)(), Attr::POISON, source.ty(value));
    let constant = ir.insert(place, &mut new.expect("a format with weak uses has poison"), Loc::UNKNOWN);
    ir.result(constant)
}
