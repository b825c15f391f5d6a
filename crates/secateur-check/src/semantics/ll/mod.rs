//! `ll`: LLVM IR, for little-endian targets with pointers of 64 bits.
//!
//! A pointer into an object is a [`Datum::Pointer`], and any other is an integer. Structs, arrays and vectors are
//! [`Datum::Members`]. What depends on `undef` or on an address is [`Datum::Open`].

mod addresses;
mod calls;
mod encoding;
mod globals;
mod heap;
mod intrinsics;
mod library;
mod numbers;
mod promises;

use std::rc::Rc;

pub(crate) use calls::prologue;
pub(crate) use globals::{constructors, input_type, start};
pub(crate) use heap::Heap;
use secateur_dialects::ll::*;
use secateur_ir::{Body, Int, Op, Scalar, Type, recurse};

use super::{parts, semantics};
use crate::interpret::{Compiler, Fault, Machine, Step, SymbolIndex};
use crate::value::Datum;

semantics! {
    Alloca => addresses::alloca,
    AsMetadata => |_, _| Ok(()),
    BitCast => numbers::bitcast,
    Call => calls::call,
    CondBr => conditional,
    Constant => globals::constant,
    ExtractElement => extract_element,
    ExtractValue => extract_value,
    Fence => |_, _| Ok(()),
    Freeze => numbers::freeze,
    Gep => addresses::gep,
    ICmp => addresses::compare,
    InsertElement => insert_element,
    InsertValue => insert_value,
    IntToPtr => addresses::cast,
    Invoke => calls::call,
    Load => addresses::load,
    OrderedLoad => addresses::load,
    OrderedStore => addresses::store,
    PtrToAddr => addresses::cast,
    PtrToInt => addresses::cast,
    Ret => calls::ret,
    Select => numbers::select,
    ShuffleVector => shuffle,
    Store => addresses::store,
    Switch => switch,
    Unreachable => |_, _| Err(Fault::undefined("reaches code that is marked as unreachable")),
}

/// The semantics of the dialect's other ops on numbers.
pub(super) fn arithmetic(decl: &'static secateur_ir::OpDecl) -> Option<crate::interpret::Semantics> {
    let is_arithmetic =
        (decl.dialect)() == &DIALECT && decl.interface::<secateur_ir::interface::Elementwise>().is_some();
    is_arithmetic.then_some(crate::interpret::Semantics(numbers::elementwise))
}

/// What steps need to know of the whole file.
#[derive(Clone)]
struct Program<'a> {
    ir: &'a Body,
    layout: Layout<'a>,
    symbols: Rc<SymbolIndex<'a>>,
}

/// The most members in a value, and the most bytes.
const MAX_VALUE: u64 = 1 << 16;

impl<'a> Program<'a> {
    fn new(symbols: &Rc<SymbolIndex<'a>>) -> Step<Self> {
        let layout = symbols.module.and_then(|module| {
            let root = module.root.view::<Module>(module.root.walk().next()?)?;
            Some((module.body(), Layout::from_attr(&module.root, root.layout)))
        });
        let fits = |&(_, layout): &(_, Layout)| !layout.is_big_endian() && layout.index_width(0) == 64;
        let refusal =
            || Fault::unsupported("cannot run code for a target that is not little-endian with 64-bit pointers");
        layout.filter(fits).map(|(ir, layout)| Self { ir, layout, symbols: Rc::clone(symbols) }).ok_or_else(refusal)
    }

    fn unsupported(&self, ty: Type) -> Fault {
        Fault::unsupported(format!("cannot make a value of type '{}'", self.ir.show(ty)))
    }

    /// The number of members in a value of type `ty`, if it has any.
    fn member_count(&self, ty: Type) -> Step<Option<usize>> {
        let count = match Ty::of(self.ir, ty) {
            Ty::Int(_) | Ty::Float(_) | Ty::Pointer { space: 0 } => return Ok(None),
            Ty::Vector { len, scalable: false, .. } | Ty::Array { len, .. } => len,
            Ty::Struct { fields: Some(fields), .. } => fields.len() as u64,
            _ => return Err(self.unsupported(ty)),
        };
        let is_small = count <= MAX_VALUE && self.layout.size(ty).is_some_and(|size| size <= MAX_VALUE);
        is_small.then_some(Some(count as usize)).ok_or_else(|| self.unsupported(ty))
    }

    fn member_type(&self, ty: Type, index: usize) -> Type {
        member_type(self.ir, ty, index as u64).expect("the index is below the count")
    }

    /// `whole` with `value` at the end of `path`.
    fn insert(&self, m: &mut Machine, ty: Type, whole: &Datum, path: &[i64], value: &Datum) -> Step<Datum> {
        let ([first, rest @ ..], Some(count)) = (path, self.member_count(ty)?) else { return Ok(value.clone()) };
        members(m, count, |m, index| match index as i64 == *first {
            true => self.insert(m, self.member_type(ty, index), &whole.member(index), rest, value),
            false => Ok(whole.member(index)),
        })
    }
}

fn members(m: &mut Machine, count: usize, mut member: impl FnMut(&mut Machine, usize) -> Step<Datum>) -> Step<Datum> {
    m.spend(count)?;
    recurse(|| (0..count).map(|index| member(m, index)).collect::<Step<_>>().map(Datum::Members))
}

/// Adds the step that gives each element of the result of `op` from the same elements of `operands`.
fn lanes<'a>(
    c: &mut Compiler<'a, '_>,
    op: Op,
    operands: &[secateur_ir::Value],
    lane: impl Fn(&mut Machine, &[Datum]) -> Step<Datum> + 'a,
) -> Step {
    let (program, ir) = (Program::new(c.symbols)?, c.ir);
    for &value in operands.iter().chain(ir.results(op)) {
        program.member_count(ir.element(ir.ty(value)))?;
    }
    let (count, operands) = (program.member_count(ir.ty(ir.result(op)))?, c.regs(operands));
    let at = move |m: &mut Machine, index| match operands[..] {
        [a] => lane(m, &[m[a].member(index)]),
        [a, b] => lane(m, &[m[a].member(index), m[b].member(index)]),
        _ => lane(m, &operands.iter().map(|&reg| m[reg].member(index)).collect::<Vec<_>>()),
    };
    c.define(op, move |m| if let Some(count) = count { members(m, count, &at) } else { at(m, 0) })
}

/// The number or the address that `value` is in this run.
#[inline]
fn scalar(value: &Datum) -> Scalar {
    match value.taken() {
        &Datum::Pointer(address) => Int::from_u64(64, address).into(),
        other => other.element(0).clone(),
    }
}

/// The integer or the address on which the course of the run depends.
#[inline]
fn decisive(m: &mut Machine, value: &Datum, what: &str) -> Step<Int> {
    m.is_arbitrary |= value.is_open();
    scalar(value).int().cloned().ok_or_else(|| Fault::undefined(format!("{what} is poison")))
}

fn conditional(c: &mut Compiler, op: Op) -> Step {
    let CondBr { condition, if_true, if_false, .. } = parts(c, op);
    let (condition, yes, no) = (c.reg(condition), c.edge(if_true), c.edge(if_false));
    c.branch(move |m| if decisive(m, &m[condition].clone(), "the condition")?.is_zero() { &no } else { &yes }.take(m))
}

fn switch(c: &mut Compiler, op: Op) -> Step {
    let Switch { value, cases, default, targets, .. } = parts(c, op);
    let (ir, value, default) = (c.ir, c.reg(value), c.edge(default));
    let cases = items(ir, cases).iter().filter_map(|&case| ir.as_int(case));
    let table: rustc_hash::FxHashMap<_, _> = cases.zip(targets.iter().map(|&edge| c.edge(edge))).collect();
    c.branch(move |m| table.get(&decisive(m, &m[value].clone(), "the value to switch on")?).unwrap_or(&default).take(m))
}

fn extract_value(c: &mut Compiler, op: Op) -> Step {
    let ExtractValue { aggregate, path, .. } = parts(c, op);
    let (aggregate, path) = (c.reg(aggregate), c.ir.as_i64s(path).unwrap_or_default());
    c.define(op, move |m| Ok(path.iter().fold(m[aggregate].clone(), |whole, &index| whole.member(index as usize))))
}

fn insert_value(c: &mut Compiler, op: Op) -> Step {
    let InsertValue { aggregate, value, path, .. } = parts(c, op);
    let (program, ty, path) = (Program::new(c.symbols)?, c.ir.ty(aggregate), c.ir.as_i64s(path).unwrap_or_default());
    let (aggregate, value) = (c.reg(aggregate), c.reg(value));
    c.define(op, move |m| program.insert(m, ty, &m[aggregate].clone(), path, &m[value].clone()))
}

/// The element that `index` picks among `count`, if it picks one.
fn lane_number(index: &Datum, count: Option<usize>) -> Option<usize> {
    usize::try_from(index.taken().int()?.to_u64()?).ok().filter(|&index| Some(index) < count)
}

fn extract_element(c: &mut Compiler, op: Op) -> Step {
    let ExtractElement { vector, index, .. } = parts(c, op);
    let (count, vector, index) = (Program::new(c.symbols)?.member_count(c.ir.ty(vector))?, c.reg(vector), c.reg(index));
    c.define(op, move |m| {
        Ok(Datum::from(lane_number(&m[index], count).map(|lane| m[vector].member(lane))).open_if(m[index].is_open()))
    })
}

fn insert_element(c: &mut Compiler, op: Op) -> Step {
    let (program, ty, operands) = (Program::new(c.symbols)?, c.ir.ty(c.ir.result(op)), c.operands(op));
    let count = program.member_count(ty)?;
    c.define(op, move |m| {
        let [vector, value, index] = [0, 1, 2].map(|at| m[operands[at]].clone());
        let Some(lane) = lane_number(&index, count) else { return Ok(Datum::POISON) };
        Ok(program.insert(m, ty, &vector, &[lane as i64], &value)?.open_if(index.is_open()))
    })
}

fn shuffle(c: &mut Compiler, op: Op) -> Step {
    let ShuffleVector { lhs, rhs, mask, result, .. } = parts(c, op);
    let (ir, program, sides) = (c.ir, Program::new(c.symbols)?, [c.reg(lhs), c.reg(rhs)]);
    let [width, count] = [lhs, result].map(|vector| program.member_count(ir.ty(vector)).map(Option::unwrap_or_default));
    let (width, count) = (width?, count?);
    let ty = Ty::Vector { len: count as u64, scalable: false, element: Type::I32 }.intern(program.layout);
    let pick = |lane| usize::try_from(ir.as_i64(element_constant(ir, mask, ty, lane as u64)?)?).ok();
    let picks: Vec<_> = (0..count).map(|lane| pick(lane).filter(|&pick| pick < 2 * width)).collect();
    c.define(op, move |m| {
        members(m, count, |m, lane| Ok(picks[lane].map(|pick| m[sides[pick / width]].member(pick % width)).into()))
    })
}
