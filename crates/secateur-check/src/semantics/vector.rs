//! `vector`: moving elements, masks, reductions and accesses. `vscale` is 1.

use secateur_dialects::numeric::{Flags, float, int};
use secateur_dialects::shaped::IndexList;
use secateur_dialects::vector::*;
use secateur_ir::{AffineKind, Attr, AttrKind, Body, Float, Int, Op, Scalar, Sign, Value};

use super::arrays::*;
use super::{Indices, parts, semantics};
use crate::interpret::{Compiler, Fault, Machine, Step};
use crate::value::{Datum, Number, Shape, element_count};

semantics! {
    BitCast => bitcast,
    Broadcast => |c, op| fixed(c, op, broadcast),
    ConstantMask => constant_mask,
    CreateMask => create_mask,
    Deinterleave => deinterleave,
    Extract => extract,
    ExtractSlice => extract_slice,
    FromElements => from_elements,
    Insert => insert,
    InsertSlice => insert_slice,
    Interleave => |c, op| fixed(c, op, interleave),
    Load => read,
    Mask => masked,
    MultiReduction => |c, op| reduce(c, op, numbers(c.ir, c.ir.slot(op, 1))),
    Reduction => |c, op| reduce(c, op, Shape::from_slice(&[0])),
    ShapeCast => |c, op| fixed(c, op, in_order),
    Shuffle => shuffle,
    secateur_dialects::vector::Step => |c, op| fixed(c, op, |_, at| Some(Int::new(64, at[0]).into())),
    Store => write,
    ToElements => to_elements,
    TransferRead => read,
    TransferWrite => write,
    Transpose => transpose,
    VScale => |c, op| c.define(op, |_| Ok(1.into())),
}

/// The numbers in either kind of list.
fn numbers(ir: &Body, list: impl Into<Option<Attr>>) -> Shape {
    let Some(list) = list.into() else { return Shape::new() };
    let items = ir.as_array(list).unwrap_or_default().iter().filter_map(|&item| ir.as_i64(item));
    items.chain(ir.as_i64s(list).unwrap_or_default().iter().copied()).collect()
}

fn broadcast(given: &Given, at: &[i64]) -> Option<Scalar> {
    let source = &given.operands[0];
    let trailing = at[at.len() - source.shape.len()..].iter().zip(&source.shape);
    source.get(&trailing.map(|(index, size)| index % size).collect::<Shape>())
}

fn interleave(given: &Given, at: &[i64]) -> Option<Scalar> {
    let at = position(&given.shape, at)?;
    Some(given.operands[at % 2].value.element(at / 2).clone())
}

fn deinterleave(c: &mut Compiler, op: Op) -> Step {
    c.ir.results(op).iter().enumerate().try_for_each(|(side, &result)| {
        arrange(
            c,
            result,
            Vec::new(),
            |given| Some(given.shape.clone()),
            move |given, at| Some(given.operands[0].value.element(2 * position(&given.shape, at)? + side).clone()),
        )
    })
}

fn to_elements(c: &mut Compiler, op: Op) -> Step {
    let (source, results) = (Source::new(c, c.ir.operands(op)[0])?.reg, c.results(op));
    c.emit(move |m| {
        results.iter().enumerate().for_each(|(at, &reg)| m[reg] = m[source].element(at).clone().into());
        m.spend(results.len())
    })
}

fn constant_mask(c: &mut Compiler, op: Op) -> Step {
    mask(c, op, Indices(numbers(c.ir, c.ir.slot(op, 0)).into_iter().map(Ok).collect()))
}

fn create_mask(c: &mut Compiler, op: Op) -> Step {
    let bounds = Indices(c.operands(op).into_iter().map(Err).collect());
    mask(c, op, bounds)
}

fn mask(c: &mut Compiler, op: Op, bounds: Indices) -> Step {
    arrange(
        c,
        c.ir.result(op),
        vec![bounds],
        |given| Some(given.shape.clone()),
        |given, at| {
            Some(
                given.lists[0].iter().enumerate().all(|(dim, &bound)| at.get(dim).copied().unwrap_or(0) < bound).into(),
            )
        },
    )
}

/// The op inside asks for the mask itself.
fn masked(c: &mut Compiler, op: Op) -> Step {
    let (Mask { mask, passthru, body, .. }, results) = (parts(c, op), c.results(op));
    c.straight(body, &results);
    let Some((passthru, &result)) = passthru.zip(c.ir.results(op).first()) else { return Ok(()) };
    arrange_from(
        c,
        &[mask, passthru, result],
        result,
        Vec::new(),
        |given| Some(given.shape.clone()),
        |given, at| given.operands[1 + usize::from(!given.operands[0].get(at)?.int()?.is_zero())].get(at),
    )
}

/// The mask of the `vector.mask` around `op`.
fn outer_mask(ir: &Body, op: Op) -> Option<Value> {
    Some(ir.view::<Mask>(ir.parent(op)?)?.mask)
}

fn transpose(c: &mut Compiler, op: Op) -> Step {
    let order = numbers(c.ir, c.ir.slot(op, 0));
    fixed(c, op, move |given, at| {
        let mut from = Shape::from_slice(at);
        order.iter().zip(at).for_each(|(&dim, &index)| from[dim as usize] = index);
        given.operands[0].get(&from)
    })
}

fn shuffle(c: &mut Compiler, op: Op) -> Step {
    let picks = numbers(c.ir, c.ir.slot(op, 0));
    fixed(c, op, move |Given { operands, .. }, at| {
        let (pick, rows) = (picks[at[0] as usize], operands[0].shape.first().copied().unwrap_or(1));
        let (side, row) = if pick < rows { (0, pick) } else { (1, pick - rows) };
        operands[side].get(&[&[row], &at[1..]].concat()).filter(|_| pick >= 0)
    })
}

/// An extraction or an insertion, at a position in its operand number `whole`. Poison if there is no such position.
fn at_position(c: &mut Compiler, op: Op, whole: usize, element: fn(&Given, &[i64]) -> Option<Scalar>) -> Step {
    let place = Indices::new(c, IndexList::of(c.ir, op, whole + 1, 0).iter());
    arrange(
        c,
        c.ir.result(op),
        vec![place],
        |given| Some(given.shape.clone()),
        move |given, at| position(&given.operands[whole].shape, &given.lists[0]).and_then(|_| element(given, at)),
    )
}

fn extract(c: &mut Compiler, op: Op) -> Step {
    at_position(c, op, 0, |given, at| given.operands[0].get(&[&given.lists[0], at].concat()))
}

fn insert(c: &mut Compiler, op: Op) -> Step {
    at_position(c, op, 1, |Given { operands, lists, .. }, at| match at.strip_prefix(&lists[0][..]) {
        Some(inner) => operands[0].get(inner),
        None => operands[1].get(at),
    })
}

fn shifted(at: &[i64], offsets: &[i64], sign: i64) -> Shape {
    at.iter().enumerate().map(|(dim, index)| index + sign * offsets.get(dim).unwrap_or(&0)).collect()
}

fn extract_slice(c: &mut Compiler, op: Op) -> Step {
    let offsets = numbers(c.ir, c.ir.slot(op, 0));
    fixed(c, op, move |given, at| given.operands[0].get(&shifted(at, &offsets, 1)))
}

fn insert_slice(c: &mut Compiler, op: Op) -> Step {
    let offsets = numbers(c.ir, c.ir.slot(op, 0));
    fixed(c, op, move |Given { operands, .. }, at| {
        let within = shifted(at, &offsets, -1);
        let (leading, inner) = within.split_at(at.len() - operands[0].shape.len());
        operands[0].get(inner).filter(|_| leading.iter().all(|&index| index == 0)).or_else(|| operands[1].get(at))
    })
}

/// Earlier elements are the lower bits.
fn bitcast(c: &mut Compiler, op: Op) -> Step {
    reveal_bits(c, op)?;
    let number = |value| Number::of(c.ir, c.ir.element(c.ir.ty(value))).ok_or_else(|| c.unsupported(op));
    let (from, to) = (number(c.ir.operands(op)[0])?.width().max(1) as usize, number(c.ir.result(op))?);
    fixed(c, op, move |given, at| {
        let (width, start) = (to.width(), position(&given.shape, at)? * to.width() as usize);
        let mut bits = Int::new(width, 0);
        for piece in start / from..(start + width as usize).div_ceil(from) {
            let own = float::bitcast(given.operands[0].value.element(piece), None)?;
            let own = own.int()?.shr(start.saturating_sub(piece * from) as u32, Sign::Unsigned).resize_unsigned(width);
            bits = bits.or(&own.shl((piece * from).saturating_sub(start) as u32));
        }
        Some(to.with_bits(bits))
    })
}

/// Two elements, combined in the way that has this name.
fn combine(kind: &str, a: Scalar, b: Scalar) -> Option<Scalar> {
    let on_ints = |a: &Int, b: &Int| match kind {
        "add" => int::add(a, b, Flags::empty()),
        "mul" => int::mul(a, b, Flags::empty()),
        "minui" => Some(int::min_unsigned(a, b)),
        "minsi" => Some(int::min_signed(a, b)),
        "maxui" => Some(int::max_unsigned(a, b)),
        "maxsi" => Some(int::max_signed(a, b)),
        "and" => Some(int::and(a, b)),
        "or" => int::or(a, b, Flags::empty()),
        _ => Some(int::xor(a, b)),
    };
    let on_floats: fn(Float, Float) -> Float = match kind {
        "add" => float::add,
        "mul" => float::mul,
        "minnumf" => float::min_num,
        "maxnumf" => float::max_num,
        "minimumf" => float::minimum,
        _ => float::maximum,
    };
    a.float()
        .zip(b.float())
        .map(|(a, b)| on_floats(a, b).into())
        .or_else(|| on_ints(a.int()?, b.int()?).map(Scalar::Int))
}

/// Combines, in order, the accumulator if there is one and the elements along `dims`.
fn reduce(c: &mut Compiler, op: Op, dims: Shape) -> Step {
    let ir = c.ir;
    let Some(&AttrKind::Enum(kinds, kind)) = ir.slot(op, 0).map(|kind| &ir[kind]) else {
        return Err(c.unsupported(op));
    };
    let kind = kinds.cases.iter().find(|case| case.1 == kind).map_or("", |case| case.0);
    let (is_loose, count) = (ir.enum_value(ir.attr(op, "fastmath")) != 0, ir.element_count(ir.ty(ir.operands(op)[0])));
    c.emit(move |m| {
        m.is_arbitrary |= is_loose;
        m.spend(count.unwrap_or(0))
    })?;
    let (own, mask) = (ir.operands(op), outer_mask(ir, op));
    let (all, shape) = ([own, mask.as_slice()].concat(), |given: &Given| Some(given.shape.clone()));
    arrange_from(c, &all, ir.result(op), Vec::new(), shape, move |Given { operands, .. }, at| {
        let (operands, mask) = operands.split_at(own.len());
        let is_reduced = |dim: usize| dims.contains(&(dim as i64));
        let sizes = operands[0].shape.iter().enumerate();
        let reduced: Shape = sizes.clone().filter(|&(dim, _)| is_reduced(dim)).map(|(_, &size)| size).collect();
        let elements = (0..element_count(&reduced).ok()?).filter_map(|step| {
            let (mut along, mut across) = (point(&reduced, step).into_iter(), at.iter().copied());
            let from: Option<Shape> =
                sizes.clone().map(|(dim, _)| if is_reduced(dim) { along.next() } else { across.next() }).collect();
            let (from, is_off) = (from?, |bit: Scalar| bit.int().map(Int::is_zero));
            let is_off = mask.first().map_or(Some(false), |mask| is_off(mask.get(&from)?));
            (is_off != Some(true)).then(|| is_off.and(operands[0].get(&from)))
        });
        operands.get(1).map(|total| total.get(at)).into_iter().chain(elements).reduce(|a, b| combine(kind, a?, b?))?
    })
}

/// Where the elements of a vector are in a memref or a tensor.
struct Access {
    shape: Shape,
    start: crate::interpret::Regs,
    /// For each dimension of the vector, the one of the base that it runs along, and whether it may leave the base.
    dims: Vec<(Option<usize>, bool)>,
    mask: Option<Source>,
}

impl Access {
    /// That of `op`, whose base is its operand group number `base`.
    fn new(c: &mut Compiler, op: Op, base: usize, vector: Value) -> Step<Self> {
        let ir = c.ir;
        let shape: Shape = ir.shape(ir.ty(vector)).unwrap_or_default().iter().flatten().copied().collect();
        let start = c.regs(&ir.operands(op)[ir.operand_range(op, base + 1)]);
        let Some(map) = ir.slot(op, 0).and_then(|map| ir.as_map(map)) else {
            let first = start.len().checked_sub(shape.len()).ok_or_else(|| c.unsupported(op))?;
            return Ok(Self {
                dims: (first..start.len()).map(|dim| (Some(dim), false)).collect(),
                shape,
                start,
                mask: None,
            });
        };
        let along =
            map.results.iter().map(|&expr| if let AffineKind::Dim(dim) = ir[expr] { Some(dim as usize) } else { None });
        let promises = ir.slot(op, 1).and_then(|list| ir.as_array(list)).unwrap_or_default();
        let mask = ir.operands(op)[ir.operand_range(op, 3)].first().copied().or(outer_mask(ir, op));
        let mask = mask.map(|mask| Source::new(c, mask)).transpose()?;
        Ok(Self { dims: along.zip(promises.iter().map(|&it| it != Attr::TRUE)).collect(), shape, start, mask })
    }

    /// The point of `base` for the element at `position`, unless that is masked off or may be and is outside.
    fn locate(&self, m: &Machine, base: &Source, position: usize) -> Step<Option<Shape>> {
        let (at, sizes, mut place) = (point(&self.shape, position), base.shaped(m)?.shape, subscripts(m, &self.start)?);
        let mut moves: Vec<_> =
            self.dims.iter().zip(at).filter_map(|(&(dim, may_leave), index)| Some((dim?, index, may_leave))).collect();
        // A mask has its dimensions in the order of the base.
        moves.sort_unstable();
        if let Some(mask) = &self.mask {
            let bit = mask.read(m, &moves.iter().map(|step| step.1).collect::<Shape>())?;
            if bit.int().ok_or_else(|| Fault::undefined("the mask is poison"))?.is_zero() {
                return Ok(None);
            }
        }
        moves.iter().for_each(|&(dim, index, _)| place[dim] = place[dim].saturating_add(index));
        Ok((!moves.iter().any(|&(dim, _, may_leave)| may_leave && place[dim] >= sizes[dim])).then_some(place))
    }
}

fn read(c: &mut Compiler, op: Op) -> Step {
    let (base, access) = (Source::new(c, c.ir.operands(op)[0])?, Access::new(c, op, 0, c.ir.result(op))?);
    let padding = c.ir.view::<TransferRead>(op).map(|read| c.reg(read.padding));
    c.define(op, move |m| {
        m.array(access.shape.clone(), |m, at| match access.locate(m, &base, at)? {
            Some(place) => base.read(m, &place),
            None => Ok(Datum::from(padding.map(|padding| m[padding].clone())).element(0).clone()),
        })
    })
}

fn write(c: &mut Compiler, op: Op) -> Step {
    let (operands, results) = (c.ir.operands(op), c.results(op));
    let (vector, access) = (c.reg(operands[0]), Access::new(c, op, 1, operands[0])?);
    let base = Source::new(c, operands[1])?.writable(c)?;
    c.emit(move |m| {
        m.spend(element_count(&access.shape)?)?;
        for at in 0..element_count(&access.shape)? {
            let Some(place) = access.locate(m, &base, at)? else { continue };
            base.write(m, &place, m[vector].element(at).clone())?;
        }
        results.iter().for_each(|&result| m[result] = m[base.reg].clone());
        Ok(())
    })
}
