//! `tensor`. The contents of an empty tensor are poison.

use secateur_dialects::numeric::float;
use secateur_dialects::shaped::IndexList;
use secateur_dialects::shaped::reassociation::Groups;
use secateur_dialects::tensor::*;
use secateur_ir::{Op, Region};

use super::arrays::{Given, Source, arrange, arrange_from, from_elements, in_order, reveal_bits, subscripts};
use super::scf::each_point;
use super::{Indices, parts, semantics};
use crate::interpret::{Compiler, Fault, Flow, Machine, Step};
use crate::value::{Datum, Shape, element_count};

semantics! {
    Bitcast => bitcast,
    Cast => |c, op| reshaped(c, op, Vec::new(), |given| Some(given.operands[0].shape.clone())),
    CollapseShape => collapse,
    Concat => concat,
    Dim => dim,
    Empty => |c, op| filled(c, op, 0),
    ExpandShape => expand,
    Extract => extract,
    ExtractSlice => extract_slice,
    FromElements => from_elements,
    Generate => generate,
    Insert => insert,
    InsertSlice => insert_slice,
    Pad => pad,
    ParallelInsertSlice => insert_slice,
    Rank => rank,
    Reshape => reshape,
    Splat => |c, op| filled(c, op, 1),
}

/// A tensor whose dynamic sizes are the operands from `first` on, full of the operand before those if there is one.
fn filled(c: &mut Compiler, op: Op, first: usize) -> Step {
    let (ir, result) = (c.ir, c.ir.result(op));
    let sizes = Indices::sizes(c, ir.ty(result), &ir.operands(op)[first..]);
    arrange(
        c,
        result,
        vec![sizes],
        |given| Some(given.lists[0].clone()),
        move |given, _| given.operands[..first].first()?.get(&[]),
    )
}

fn dim(c: &mut Compiler, op: Op) -> Step {
    let Dim { source, index, .. } = parts(c, op);
    let (source, index) = (Source::new(c, source)?, c.reg(index));
    c.define(op, move |m| {
        let (index, Some(tensor)) = (subscripts(m, &[index])?[0], source.get(m)) else { return Ok(Datum::POISON) };
        let size = usize::try_from(index).ok().and_then(|index| tensor.shape.get(index));
        size.map(|&size| size.into()).ok_or_else(|| Fault::undefined(format!("there is no dimension {index}")))
    })
}

fn rank(c: &mut Compiler, op: Op) -> Step {
    let source = Source::new(c, c.ir.operands(op)[0])?;
    c.define(op, move |m| Ok(source.get(m).map(|tensor| tensor.shape.len() as i64).into()))
}

fn extract(c: &mut Compiler, op: Op) -> Step {
    let Extract { tensor, indices, .. } = parts(c, op);
    let (tensor, indices) = (Source::new(c, tensor)?, c.regs(&indices));
    c.define(op, move |m| tensor.read(m, &subscripts(m, &indices)?).map(Datum::from))
}

fn insert(c: &mut Compiler, op: Op) -> Step {
    let Insert { value, dest, indices, .. } = parts(c, op);
    let (value, copy, indices) = (c.reg(value), Source::new(c, dest)?.writable(c)?, c.regs(&indices));
    c.define(op, move |m| {
        copy.write(m, &subscripts(m, &indices)?, m[value].element(0).clone())?;
        Ok(m[copy.reg].clone())
    })
}

fn bitcast(c: &mut Compiler, op: Op) -> Step {
    reveal_bits(c, op)?;
    let format = c.ir.float_format(c.ir.element(c.ir.ty(c.ir.result(op))));
    let element = move |given: &Given, at: &[i64]| float::bitcast(&in_order(given, at)?, format);
    arrange(c, c.ir.result(op), Vec::new(), |given| Some(given.operands[0].shape.clone()), element)
}

/// The elements of the first operand in another shape, which must hold as many.
fn reshaped<'a>(
    c: &mut Compiler<'a, '_>,
    op: Op,
    lists: Vec<Indices>,
    shape: impl Fn(&Given) -> Option<Shape> + 'a,
) -> Step {
    let checked = move |given: &Given| {
        shape(given).filter(|shape| element_count(shape) == element_count(&given.operands[0].shape))
    };
    arrange(c, c.ir.result(op), lists, checked, in_order)
}

fn reshape(c: &mut Compiler, op: Op) -> Step {
    reshaped(c, op, Vec::new(), |Given { operands, .. }| {
        (0..operands[1].shape[0]).map(|dim| operands[1].get(&[dim])?.int()?.to_i64()).collect()
    })
}

fn collapsed(groups: &Groups, sizes: &[i64]) -> Option<Shape> {
    groups.iter().map(|group| sizes[group].iter().try_fold(1i64, |product, &size| product.checked_mul(size))).collect()
}

fn collapse(c: &mut Compiler, op: Op) -> Step {
    let groups = Groups::of(c.ir, op);
    reshaped(c, op, Vec::new(), move |given| collapsed(&groups, &given.operands[0].shape))
}

fn expand(c: &mut Compiler, op: Op) -> Step {
    let (groups, sizes) = (Groups::of(c.ir, op), Indices::new(c, IndexList::of(c.ir, op, 1, 1).iter()));
    reshaped(c, op, vec![sizes], move |Given { operands, lists, .. }| {
        (collapsed(&groups, &lists[0])? == operands[0].shape).then(|| lists[0].clone())
    })
}

fn concat(c: &mut Compiler, op: Op) -> Step {
    let dim = c.ir.as_i64(parts::<Concat>(c, op).dim).unwrap_or_default() as usize;
    let shape = move |given: &Given| {
        let mut shapes = given.operands.iter().map(|operand| operand.shape.clone());
        let first = shapes.next()?;
        shapes.try_fold(first, |sum, mut next| {
            let size = std::mem::replace(&mut next[dim], sum[dim]);
            (next == sum).then_some(())?;
            next[dim] = next[dim].checked_add(size)?;
            Some(next)
        })
    };
    arrange(c, c.ir.result(op), Vec::new(), shape, move |given, at| {
        let mut at = Shape::from_slice(at);
        given.operands.iter().find_map(|operand| {
            let element = operand.get(&at);
            at[dim] -= operand.shape[dim];
            element
        })
    })
}

/// The offsets, sizes and strides of a slice, whose operands start at the group `first`.
fn window(c: &mut Compiler, op: Op, first: usize) -> Vec<Indices> {
    (0..3).map(|list| Indices::new(c, IndexList::of(c.ir, op, first + list, list).iter())).collect()
}

/// Whether a window lies within `shape`.
fn is_inside(lists: &[Shape], shape: &[i64]) -> bool {
    shape.iter().enumerate().all(|(dim, &bound)| {
        let [offset, size, stride] = [0, 1, 2].map(|list| i128::from(lists[list][dim]));
        size == 0 || size > 0 && [offset, offset + (size - 1) * stride].iter().all(|at| (0..bound.into()).contains(at))
    })
}

/// Which dimensions of a window the type of `part` has.
fn kept_dims(c: &Compiler, op: Op, part: secateur_ir::Value) -> Step<secateur_ir::List<usize>> {
    let reduced = c.ir.shape(c.ir.ty(part)).unwrap_or_default();
    secateur_dialects::shaped::slice::Slice::of(c.ir, op).kept_dims(reduced).ok_or_else(|| c.unsupported(op))
}

fn extract_slice(c: &mut Compiler, op: Op) -> Step {
    let (lists, kept) = (window(c, op, 1), kept_dims(c, op, c.ir.result(op))?);
    let dims = kept.clone();
    let shape = move |Given { operands, lists, .. }: &Given| {
        is_inside(lists, &operands[0].shape).then(|| dims.iter().map(|&dim| lists[1][dim]).collect())
    };
    arrange(c, c.ir.result(op), lists, shape, move |Given { operands, lists, .. }, at| {
        let mut from = lists[0].clone();
        kept.iter().zip(at).for_each(|(&dim, index)| from[dim] += index * lists[2][dim]);
        operands[0].get(&from)
    })
}

/// In a parallel loop there is no result, and the shared tensor itself changes.
fn insert_slice(c: &mut Compiler, op: Op) -> Step {
    let (lists, kept) = (window(c, op, 2), kept_dims(c, op, c.ir.operands(op)[0])?);
    let shape = move |Given { operands, lists, .. }: &Given| {
        let is_whole = kept.iter().map(|&dim| &lists[1][dim]).eq(&operands[0].shape);
        (is_whole && is_inside(lists, &operands[1].shape)).then(|| operands[1].shape.clone())
    };
    let target = *c.ir.results(op).first().unwrap_or(&c.ir.operands(op)[1]);
    arrange_from(c, c.ir.operands(op), target, lists, shape, |Given { operands, lists, .. }, at| {
        let within = |(dim, &index): (usize, &i64)| match (index.checked_sub(lists[0][dim])?, lists[2][dim]) {
            (0, _) => Some(0),
            (distance, stride) => (distance.checked_rem(stride)? == 0).then(|| distance / stride),
        };
        let inner: Option<Shape> = at.iter().enumerate().map(within).collect();
        inner.and_then(|inner| operands[0].like(&lists[1], &inner)).or_else(|| operands[1].get(at))
    })
}

/// Adds the loops in which `body` computes the elements of the result of `op` anew, where `is_computed` says so.
fn compute<'a>(
    c: &mut Compiler<'a, '_>,
    op: Op,
    body: Region,
    is_computed: impl Fn(&Machine, &[i64]) -> bool + Clone + 'a,
) -> Step {
    let (result, point, element, done) = (Source::new(c, c.ir.result(op))?, c.args(body), c.temporary(), c.label());
    let reg = result.reg;
    c.branch(move |m| Ok(if matches!(m[reg], Datum::Array(_)) { Flow::Next } else { Flow::Goto(done) }))?;
    let sized = result.clone();
    each_point(c, &point, move |m| Ok(sized.shaped(m)?.shape), &mut |c| {
        let (next, at, is_computed) = (c.label(), point.clone(), is_computed.clone());
        _ = c.branch(move |m| Ok(if is_computed(m, &subscripts(m, &at)?) { Flow::Next } else { Flow::Goto(next) }));
        c.straight(body, &[element]);
        let (result, at) = (result.clone(), point.clone());
        _ = c.emit(move |m| result.write(m, &subscripts(m, &at)?, m[element].element(0).clone()));
        c.place(next);
    })?;
    c.place(done);
    Ok(())
}

fn generate(c: &mut Compiler, op: Op) -> Step {
    filled(c, op, 0)?;
    compute(c, op, c.ir.regions(op)[0], |_, _| true)
}

fn pad(c: &mut Compiler, op: Op) -> Step {
    let border = |c: &mut Compiler, side| Indices::new(c, IndexList::of(c.ir, op, side + 1, side).iter());
    let shape = |Given { operands, lists, .. }: &Given| {
        let sizes = operands[0].shape.iter().zip(&lists[0]).zip(&lists[1]);
        sizes
            .map(|((&size, &low), &high)| size.checked_add(low)?.checked_add(high).filter(|_| low.min(high) >= 0))
            .collect()
    };
    let inner = |at: &[i64], low: &[i64]| at.iter().zip(low).map(|(index, low)| index - low).collect::<Shape>();
    let lists = vec![border(c, 0), border(c, 1)];
    arrange(c, c.ir.result(op), lists, shape, move |given, at| given.operands[0].get(&inner(at, &given.lists[0])))?;
    let (source, low) = (Source::new(c, c.ir.operands(op)[0])?, std::rc::Rc::new(border(c, 0)));
    compute(c, op, c.ir.regions(op)[0], move |m, at| {
        source.get(m).zip(low.get(m)).is_some_and(|(source, low)| source.get(&inner(at, &low)).is_none())
    })
}
