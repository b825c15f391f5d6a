//! `affine`. Arithmetic is exact: a result is poison if it does not fit an index, or if a divisor is out of range.

use secateur_dialects::affine::maps::{self, Applied};
use secateur_dialects::affine::*;
use secateur_dialects::shaped::Index;
use secateur_ir::{Affine, AttrKind, Op};

use super::expressions::{evaluate, narrow, read};
use super::memref::Element;
use super::scf::{Counter, arms, count, counters};
use super::{parts, semantics};
use crate::interpret::{Compiler, Fault, Flow, Machine, Reg, Regs, Step};

semantics! {
    Apply => |c, op| extreme(c, op, i128::min),
    Delinearize => delinearize,
    For => for_loop,
    If => conditional,
    Linearize => linearize,
    Load => load,
    Max => |c, op| extreme(c, op, i128::max),
    Min => |c, op| extreme(c, op, i128::min),
    Parallel => parallel,
    Prefetch => |_, _| Ok(()),
    Store => store,
}

type Pick = fn(i128, i128) -> i128;

/// Gives the value of an expression of `applied`.
fn evaluator<'a>(
    c: &mut Compiler<'a, '_>,
    applied: Applied<'a>,
) -> impl Fn(&Machine, Affine) -> Option<i128> + use<'a> {
    let (ir, operands) = (c.ir, c.regs(applied.operands));
    move |m, expr| evaluate(ir, expr, &|variable| read(m, operands[applied.position(variable)?]))
}

/// A register that holds what `pick` makes of `exprs`, which are results of `applied`.
fn picked<'a>(c: &mut Compiler<'a, '_>, applied: Applied<'a>, exprs: &'a [Affine], pick: Pick) -> Reg {
    let (value, reg) = (evaluator(c, applied), c.temporary());
    _ = c.assign(reg, move |m| {
        let picked = exprs.iter().map(|&expr| value(m, expr)).reduce(|a, b| Some(pick(a?, b?)));
        Ok(narrow(picked.flatten()).into())
    });
    reg
}

fn extreme(c: &mut Compiler, op: Op, pick: Pick) -> Step {
    let applied = Applied::of(c.ir, op, 0);
    let (value, result) = (picked(c, applied, &applied.map.results, pick), c.results(op));
    c.copy(&[value], &result);
    Ok(())
}

fn element(c: &mut Compiler, op: Op) -> Element {
    let applied = Applied::of(c.ir, op, 0);
    let indices = applied.map.results.chunks(1).map(|expr| picked(c, applied, expr, i128::min)).collect();
    Element { memref: c.operands(op)[applied.start - 1], indices }
}

fn load(c: &mut Compiler, op: Op) -> Step {
    let element = element(c, op);
    c.define(op, move |m| element.load(m))
}

fn store(c: &mut Compiler, op: Op) -> Step {
    let (value, element) = (c.operands(op)[0], element(c, op));
    c.emit(move |m| element.store(m, &m[value]))
}

const BOUNDS: [(usize, Pick); 2] = [(0, i128::max), (1, i128::min)];

fn for_loop(c: &mut Compiler, op: Op) -> Step {
    let For { inits, step, body, .. } = parts(c, op);
    let [lower, upper] = BOUNDS.map(|(slot, pick)| {
        let bound = Applied::of(c.ir, op, slot);
        picked(c, bound, &bound.map.results, pick)
    });
    let (args, inits, results) = (c.args(body), c.regs(&inits), c.results(op));
    let counter = Counter { variable: args[0], lower, upper, step: c.constant(c.ir.as_i64(step).into()) };
    c.copy(&inits, &args[1..]);
    count(c, &[counter], false, &mut |c| c.straight(body, &args[1..]))?;
    c.copy(&args[1..], &results);
    Ok(())
}

fn parallel(c: &mut Compiler, op: Op) -> Step {
    let Parallel { results, steps, body, .. } = parts(c, op);
    if !results.is_empty() {
        return Err(c.unsupported(op));
    }
    let ir = c.ir;
    let [lower, upper]: [Regs; 2] = BOUNDS.map(|(slot, pick)| {
        maps::groups(ir, op, slot).map(|exprs| picked(c, Applied::of(ir, op, slot), exprs, pick)).collect()
    });
    let steps = ir.as_array(steps).unwrap_or_default().iter().map(|&step| c.constant(ir.as_i64(step).into())).collect();
    let counters = counters(&c.args(body), [lower, upper, steps]);
    count(c, &counters, false, &mut |c| c.straight(body, &[]))
}

fn conditional(c: &mut Compiler, op: Op) -> Step {
    let (ir, labels) = (c.ir, [c.label(), c.label()]);
    let AttrKind::Set(set) = &ir[parts::<If>(c, op).condition] else { return Err(c.unsupported(op)) };
    let value = evaluator(c, Applied::of(ir, op, 0));
    c.branch(move |m| {
        let mut holds = true;
        for (&expr, &is_equality) in set.map.results.iter().zip(&set.equalities) {
            let value = value(m, expr).ok_or_else(|| Fault::undefined("a constraint is poison"))?;
            holds &= value == 0 || (value > 0 && !is_equality);
        }
        Ok(if holds { Flow::Next } else { Flow::Goto(labels[1]) })
    })?;
    arms(c, op, &labels)
}

/// The register of each digit of `op`, and of its bound.
fn digits(c: &mut Compiler, op: Op) -> Vec<(Reg, Option<Reg>)> {
    let ir = c.ir;
    let regs = |(&digit, bound): (_, basis::Bound)| {
        let bound = bound.map(|bound| match bound {
            Index::Static(number) => c.constant(number.into()),
            Index::Dynamic(value) => c.reg(value),
        });
        (c.reg(digit), bound)
    };
    basis::digits(ir, op).iter().zip(basis::bounds(ir, op)).map(regs).collect()
}

/// `digit`, if it is within `bound`.
fn within(m: &Machine, digit: i128, bound: Option<Reg>) -> Option<i128> {
    bound.map_or(Some(digit), |bound| (0..read(m, bound)?).contains(&digit).then_some(digit))
}

/// A run in which the bounds multiply to more than an index holds shows nothing: rules assume that none does.
fn note_overflow(m: &mut Machine, digits: &[(Reg, Option<Reg>)]) {
    let overflows = digits.iter().filter_map(|digit| m[digit.1?].index()).try_fold(1, i64::checked_mul).is_none();
    m.is_arbitrary |= overflows;
}

fn linearize(c: &mut Compiler, op: Op) -> Step {
    let (digits, disjoint) = (digits(c, op), parts::<Linearize>(c, op).disjoint.is_some());
    c.define(op, move |m| {
        note_overflow(m, &digits);
        let index = digits.iter().try_fold(0i128, |outer, &(digit, bound)| {
            let radix = bound.map_or(Some(1), |bound| read(m, bound).filter(|&bound| bound > 0))?;
            outer.checked_mul(radix)?.checked_add(within(m, read(m, digit)?, bound.filter(|_| disjoint))?)
        });
        Ok(narrow(index).into())
    })
}

fn delinearize(c: &mut Compiler, op: Op) -> Step {
    let (index, digits) = (c.operands(op)[0], digits(c, op));
    c.emit(move |m| {
        note_overflow(m, &digits);
        let split = || {
            let (mut rest, mut values) = (read(m, index)?, Vec::new());
            for &(_, bound) in digits[1..].iter().rev() {
                let radix = read(m, bound?).filter(|&radix| radix > 0)?;
                values.push(rest.rem_euclid(radix));
                rest = rest.div_euclid(radix);
            }
            values.push(within(m, rest, digits[0].1)?);
            Some(values)
        };
        let mut values = split().unwrap_or_default();
        digits.iter().for_each(|&(digit, _)| m[digit] = narrow(values.pop()).into());
        Ok(())
    })
}
