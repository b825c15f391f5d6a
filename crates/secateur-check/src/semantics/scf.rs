//! `scf`. Loops that may run in any order run in the plain one.

use rustc_hash::FxHashMap;
use secateur_dialects::scf::{Condition, For, Forall, If, IndexSwitch, Parallel, While};
use secateur_dialects::shaped::Index;
use secateur_ir::{Op, Region, recurse};

use super::{parts, semantics};
use crate::interpret::{Compiler, Fault, Flow, Label, Reg, Regs, Step};
use crate::value::Datum;

semantics! {
    For => for_loop,
    Forall => forall,
    If => conditional,
    IndexSwitch => index_switch,
    Parallel => parallel,
    While => while_loop,
}

/// The registers of a counted loop.
#[derive(Clone, Copy)]
pub(super) struct Counter {
    pub variable: Reg,
    pub lower: Reg,
    pub upper: Reg,
    pub step: Reg,
}

/// Adds a nest of loops around the steps that `body` adds. A counter never wraps.
pub(super) fn count<'a, 's>(
    c: &mut Compiler<'a, 's>,
    counters: &[Counter],
    unsigned: bool,
    body: &mut dyn FnMut(&mut Compiler<'a, 's>),
) -> Step {
    let [Counter { variable, lower, upper, step }, ref inner @ ..] = *counters else {
        body(c);
        return Ok(());
    };
    let (top, done) = (c.label(), c.label());
    c.branch(move |m| {
        let (first, end, step) =
            (m.defined(lower, "a bound")?, m.defined(upper, "a bound")?, m.defined(step, "the step")?);
        if step.is_zero() || step.is_negative() && !unsigned {
            return Err(Fault::undefined("the step is not positive"));
        }
        let enters = if unsigned { first.cmp_unsigned(end) } else { first.cmp_signed(end) }.is_lt();
        m[variable] = m[lower].clone();
        Ok(if enters { Flow::Next } else { Flow::Goto(done) })
    })?;
    c.place(top);
    recurse(|| count(c, inner, unsigned, body))?;
    c.branch(move |m| {
        let [now, end, step] = [variable, upper, step].map(|reg| m[reg].int().expect("it was checked on entry"));
        if end.sub(now).cmp_unsigned(step).is_le() {
            return Ok(Flow::Next);
        }
        m[variable] = Datum::Scalar(now.add(step).into());
        Ok(Flow::Goto(top))
    })?;
    c.place(done);
    Ok(())
}

pub(super) fn counters(variables: &[Reg], [lower, upper, step]: [Regs; 3]) -> Vec<Counter> {
    (0..lower.len())
        .map(|at| Counter { variable: variables[at], lower: lower[at], upper: upper[at], step: step[at] })
        .collect()
}

/// Adds the loops that take `point` through the shape that `extents` gives, in row-major order.
#[cfg(feature = "tensor")]
pub(super) fn each_point<'a, 's>(
    c: &mut Compiler<'a, 's>,
    point: &[Reg],
    extents: impl Fn(&crate::interpret::Machine) -> Step<crate::value::Shape> + 'a,
    body: &mut dyn FnMut(&mut Compiler<'a, 's>),
) -> Step {
    let upper: Regs = point.iter().map(|_| c.temporary()).collect();
    let [lower, step] = [0, 1].map(|number| Regs::from_elem(c.constant(number.into()), point.len()));
    let counters = counters(point, [lower, upper.clone(), step]);
    c.emit(move |m| extents(m).map(|sizes| upper.iter().zip(sizes).for_each(|(&reg, size)| m[reg] = size.into())))?;
    count(c, &counters, false, body)
}

fn for_loop(c: &mut Compiler, op: Op) -> Step {
    let For { lower, upper, step, inits, unsigned, body, .. } = parts(c, op);
    let (args, inits, results) = (c.args(body), c.regs(&inits), c.results(op));
    let counters = counters(&args, [lower, upper, step].map(|bound| c.regs(&[bound])));
    c.copy(&inits, &args[1..]);
    count(c, &counters, unsigned.is_some(), &mut |c| c.straight(body, &args[1..]))?;
    c.copy(&args[1..], &results);
    Ok(())
}

fn parallel(c: &mut Compiler, op: Op) -> Step {
    let Parallel { lower, upper, step, inits, body, .. } = parts(c, op);
    let (inits, results) = (c.regs(&inits), c.results(op));
    let counters = counters(&c.args(body), [lower, upper, step].map(|bounds| c.regs(&bounds)));
    c.copy(&inits, &results);
    count(c, &counters, false, &mut |c| {
        c.region(body, &mut |c, reduce| {
            for ((&combiner, value), &total) in c.ir.regions(reduce).iter().zip(c.operands(reduce)).zip(&results) {
                let args = c.args(combiner);
                c.copy(&[total, value], &args);
                c.straight(combiner, &[total]);
            }
            Ok(())
        });
    })
}

fn forall(c: &mut Compiler, op: Op) -> Step {
    let forall: Forall = parts(c, op);
    let bounds = forall.bounds(c.ir);
    let mut reg = |bound| match bound {
        Index::Static(number) => c.constant(number.into()),
        Index::Dynamic(value) => c.reg(value),
    };
    let bounds = bounds.map(|bounds| bounds.into_iter().map(&mut reg).collect());
    let (args, outputs, results) = (c.args(forall.body), c.regs(&forall.outputs), c.results(op));
    let shared = &args[args.len() - outputs.len()..];
    c.copy(&outputs, shared);
    count(c, &counters(&args, bounds), false, &mut |c| {
        c.region(forall.body, &mut |c, end| {
            c.straight(c.ir.regions(end)[0], &[]);
            Ok(())
        });
    })?;
    c.copy(shared, &results);
    Ok(())
}

fn while_loop(c: &mut Compiler, op: Op) -> Step {
    let While { before, after, results, .. } = parts(c, op);
    let (ir, inits, args) = (c.ir, c.operands(op), c.args(before));
    let (top, body, done) = (c.label(), c.label(), c.label());
    c.copy(&inits, &args);
    c.place(top);
    c.region(before, &mut |c, end| {
        let Condition { condition, args, .. } = parts(c, end);
        let inputs = ir.entry_args(after);
        let (condition, go_on, leave) = (c.reg(condition), c.goto(body, &args, inputs), c.goto(done, &args, &results));
        c.branch(move |m| if m.holds(condition)? { &go_on } else { &leave }.take(m))
    });
    c.place(body);
    c.straight(after, &args);
    c.branch(move |_| Ok(Flow::Goto(top)))?;
    c.place(done);
    Ok(())
}

fn conditional(c: &mut Compiler, op: Op) -> Step {
    let (condition, labels) = (c.operands(op)[0], [c.label(), c.label()]);
    c.branch(move |m| Ok(if m.holds(condition)? { Flow::Next } else { Flow::Goto(labels[1]) }))?;
    arms(c, op, &labels)
}

fn index_switch(c: &mut Compiler, op: Op) -> Step {
    let IndexSwitch { flag, cases, .. } = parts(c, op);
    let (ir, flag) = (c.ir, c.reg(flag));
    let labels: Vec<_> = ir.regions(op).iter().map(|_| c.label()).collect();
    let cases = ir.as_i64s(cases).unwrap_or_default().iter().map(|&case| Some(case));
    let table: FxHashMap<_, _> = cases.zip(labels[1..].iter().copied()).collect();
    c.branch(move |m| {
        let case = table.get(&m.defined(flag, "the value to switch on")?.to_i64());
        Ok(case.map_or(Flow::Next, |&label| Flow::Goto(label)))
    })?;
    arms(c, op, &labels)
}

/// Adds the regions of `op`, of which one runs, each at its label.
pub(super) fn arms(c: &mut Compiler, op: Op, labels: &[Label]) -> Step {
    let (regions, done): (&[Region], _) = (c.ir.regions(op), c.label());
    for (&region, &label) in regions.iter().zip(labels) {
        c.place(label);
        c.region(region, &mut |c, end| {
            let leave = c.goto(done, c.ir.operands(end), c.ir.results(op));
            c.branch(move |m| leave.take(m))
        });
    }
    c.place(done);
    Ok(())
}
