//! Runs any op that its traits and interfaces explain, whatever its dialect.

use std::rc::Rc;

use secateur_ir::interface::{Branch, Call, Callee, Elementwise, RegionFlow, Transfer};
use secateur_ir::{Attr, AttrKind, Body, Effects, List, Op, Scalar, Traits, Type, Value};

use super::{Compiler, Fault, Flow, Goto, Label, Machine, Reg, Step};
use crate::semantics::Latitude;
use crate::value::{Datum, Shape};

pub(super) fn compile(c: &mut Compiler, op: Op) -> Step {
    let ir = c.ir;
    if ir.has(op, Traits::CONSTANT) {
        constant(c, op)
    } else if let Some(arithmetic) = ir.interface(op) {
        elementwise(c, op, arithmetic)
    } else if ir.has(op, Traits::JUMP) {
        let goto = c.edge(ir.edges(op)[0]);
        c.branch(move |m| goto.take(m))
    } else if let Some(Branch { taken, .. }) = ir.interface(op) {
        let (known, edges) = (Known::new(c, &[op]), ir.edges(op).iter().map(|&edge| c.edge(edge)).collect::<Vec<_>>());
        c.branch(move |m| edges[taken(ir, op, &|value| known.get(m, value)).ok_or_else(|| known.undecided(m))?].take(m))
    } else if let Some(interface) = ir.interface(op).filter(|_| ir.edges(op).is_empty()) {
        call(c, op, interface)
    } else if let Some(flow) = ir.interface(op) {
        regions(c, op, flow)
    } else if ir.traits(op).intersects(Traits::WEAK | Traits::SYMBOL_TABLE) {
        Ok(())
    } else {
        Err(c.unsupported(op))
    }
}

fn constant(c: &mut Compiler, op: Op) -> Step {
    let (ir, result) = (c.ir, c.ir.result(op));
    let attr = ir.constant(result).expect("a constant op has a constant");
    if let (Some(elements), Some(shape)) = (ir.elements(attr), static_shape(ir, ir.ty(result))) {
        return c.define(op, move |m| m.array(shape.clone(), |_, position| Ok(elements.get(position))));
    }
    let value = match &ir[attr] {
        AttrKind::Symbol(_) => c.resolve(attr).map(|id| Datum::Function(id, Rc::clone(&c.symbols[id].name)))?,
        _ => ir.splat(attr).ok_or_else(|| c.unsupported(op))?.into(),
    };
    c.define(op, move |_| Ok(value.clone()))
}

/// The shape of a vector or tensor of numbers, if the type alone gives it.
pub(super) fn static_shape(cx: &secateur_ir::Context, ty: Type) -> Option<Shape> {
    cx.bit_width(cx.element(ty))?;
    cx.shape(ty)?.iter().copied().collect()
}

fn elementwise(c: &mut Compiler, op: Op, Elementwise(compute): &'static Elementwise) -> Step {
    let (ir, operands, results) = (c.ir, c.operands(op), c.results(op));
    let types = || ir.operands(op).iter().chain(ir.results(op)).map(|&value| ir.ty(value));
    if !types().all(|ty| ir.bit_width(ir.element(ty)).is_some() && !ir.is_memref(ty)) {
        return Err(c.unsupported(op));
    }
    let (latitude, is_scalar) = (Latitude::of(ir, op), types().all(|ty| ir.shaped(ty).is_none()));
    match (&operands[..], &results[..], is_scalar && latitude.is_none()) {
        (&[a], [_], true) => return scalar(c, op, [a], *compute),
        (&[a, b], [_], true) => return scalar(c, op, [a, b], *compute),
        _ => {}
    }
    let declared = types().find_map(|ty| static_shape(ir, ty));
    let at = move |m: &mut Machine, operands: &[Reg], position| {
        let mut scalars: List<Scalar> = operands.iter().map(|&reg| m[reg].element(position).clone()).collect();
        latitude.iter().for_each(|latitude| latitude.vary_operands(m, &mut scalars));
        let mut computed = compute(ir, op, &scalars).map_err(Fault::undefined)?;
        latitude.iter().for_each(|latitude| latitude.vary_results(m, &scalars, &mut computed));
        Ok(computed)
    };
    c.emit(move |m| {
        let Some(shape) = common_shape(m, &operands)?.or_else(|| declared.clone()) else {
            // Without an array there are only scalars, or tensors of unknown shape that are all poison.
            results.iter().zip(at(m, &operands, 0)?).for_each(|(&reg, scalar)| m[reg] = scalar.into());
            return Ok(());
        };
        results.iter().enumerate().try_for_each(|(index, &reg)| {
            m[reg] = m.array(shape.clone(), |m, position| Ok(at(m, &operands, position)?.swap_remove(index)))?;
            Ok(())
        })
    })
}

type Arithmetic = fn(&Body, Op, &[Scalar]) -> Result<secateur_ir::interface::Scalars, &'static str>;

/// The step that most programs spend their time in.
fn scalar<const N: usize>(c: &mut Compiler, op: Op, operands: [Reg; N], compute: Arithmetic) -> Step {
    let ir = c.ir;
    c.define(op, move |m| {
        let mut results = compute(ir, op, &operands.map(|reg| m[reg].element(0).clone())).map_err(Fault::undefined)?;
        Ok(results.pop().into())
    })
}

fn common_shape(m: &Machine, operands: &[Reg]) -> Step<Option<Shape>> {
    let mut shapes =
        operands.iter().filter_map(|&reg| if let Datum::Array(a) = &m[reg] { Some(&a.shape) } else { None });
    let first = shapes.next();
    if shapes.all(|shape| Some(shape) == first) { Ok(first.cloned()) } else { Err(Fault::undefined("shapes differ")) }
}

fn call(c: &mut Compiler, op: Op, call: &Call) -> Step {
    let (ir, args, results) = (c.ir, c.regs(c.ir.call_args(op)), c.results(op));
    let callee = match (call.callee)(ir, op) {
        Callee::Symbol(name) => Ok(c.resolve(name)?),
        Callee::Value(value) => Err(c.reg(value)),
        Callee::Other => return Err(c.unsupported(op)),
    };
    if callee.is_ok_and(|id| !(call.agrees)(ir, op, c.symbols[id].ir, c.symbols[id].op)) {
        return Err(c.unsupported(op));
    }
    // What is made up for an external function would break any promise that it has fewer effects.
    if let Some(id) = callee.ok().filter(|&id| !c.symbols[id].is_defined_function() && ir.effects(op) != Effects::ANY) {
        return Err(Fault::unsupported(format!("cannot run @{}", c.symbols[id].name)));
    }
    c.branch(move |m| {
        m.send(&args);
        callee.map(Flow::Call).or_else(|reg| match m[reg] {
            Datum::Function(id, _) => Ok(Flow::Call(id)),
            _ => Err(Fault::undefined("the callee is poison")),
        })
    })?;
    c.receive(results);
    Ok(())
}

/// The operands of some ops, as the constants that an interface decides by.
struct Known<'a> {
    ir: &'a Body,
    operands: Vec<(Value, Reg)>,
}

impl<'a> Known<'a> {
    fn new(c: &mut Compiler<'a, '_>, ops: &[Op]) -> Self {
        let ir = c.ir;
        Self { ir, operands: ops.iter().flat_map(|&op| ir.operands(op)).map(|&value| (value, c.reg(value))).collect() }
    }

    fn get(&self, m: &Machine, value: Value) -> Option<Attr> {
        let Datum::Scalar(scalar) = &m[self.operands.iter().find(|operand| operand.0 == value)?.1] else { return None };
        // A folder may take any way that it likes on poison, but a run must not.
        self.ir.splat_attr(self.ir.ty(value), scalar.clone()).filter(|&attr| attr != Attr::POISON)
    }

    fn undecided(&self, m: &Machine) -> Fault {
        if self.operands.iter().any(|&(_, reg)| matches!(m[reg], Datum::Scalar(Scalar::Poison))) {
            return Fault::undefined("control depends on poison");
        }
        Fault::unsupported("the op's interface does not say where control goes")
    }
}

fn regions(c: &mut Compiler, op: Op, flow: &'static RegionFlow) -> Step {
    let (ir, done) = (c.ir, c.label());
    if ir.traits(op).intersects(Traits::GRAPH | Traits::NO_TERMINATOR) {
        return Err(c.unsupported(op));
    }
    transfer(c, op, op, flow, done)?;
    ir.regions(op).iter().for_each(|&region| c.region(region, &mut |c, end| transfer(c, op, end, flow, done)));
    c.place(done);
    Ok(())
}

/// Adds the step that takes whichever transfer follows `from`.
fn transfer(c: &mut Compiler, op: Op, from: Op, RegionFlow(flow): &'static RegionFlow, done: Label) -> Step {
    let (ir, known) = (c.ir, Known::new(c, &[op, from]));
    let mut gotos: Vec<(Transfer, Goto)> = Vec::new();
    for transfer in flow(ir, op, from, &|_| None) {
        let (passed, inputs) = (&ir.operands(from)[transfer.operands.clone()], transfer.inputs(ir, op));
        // What the op computes itself, such as an induction variable, the interface cannot tell.
        if transfer.first_input > 0 || passed.len() != inputs.len() {
            return Err(c.unsupported(op));
        }
        let label = transfer.to.and_then(|region| ir.entry(region)).map_or(done, |entry| c.block(entry));
        gotos.push((transfer, c.goto(label, passed, inputs)));
    }
    c.branch(move |m| {
        let open = flow(ir, op, from, &|value| known.get(m, value));
        let taken = gotos.iter().find(|(transfer, _)| matches!(&open[..], [only] if only == transfer));
        taken.ok_or_else(|| known.undecided(m))?.1.take(m)
    })
}
