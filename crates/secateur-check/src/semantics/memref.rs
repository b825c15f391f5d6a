//! `memref`: allocating, reading and writing.

use std::rc::Rc;

use secateur_dialects::arith;
use secateur_dialects::memref::*;
use secateur_ir::interface::Elementwise;
use secateur_ir::{Attr, Body, FOREIGN, Loc, NewOp, Op, Place, Scalar, Value};

use super::{Indices, parts, semantics};
use crate::interpret::{Compiler, Fault, Input, Machine, Reg, Step, Symbol, SymbolId};
use crate::value::{Cell, Datum, Layout, MemRef, Origin, Shape, element_count};

semantics! {
    Alloc => |c, op| allocate(c, op, Origin::Heap),
    Alloca => |c, op| allocate(c, op, Origin::Stack),
    AllocaScope => scope,
    AtomicRmw => atomic,
    Dealloc => dealloc,
    GenericAtomicRmw => generic_atomic,
    GetGlobal => get_global,
    Load => load,
    MemCopy => copy,
    Prefetch => |_, _| Ok(()),
    Realloc => realloc,
    Store => store,
}

/// The element that an op names.
#[derive(Clone)]
pub(super) struct Element {
    pub memref: Reg,
    pub indices: Box<[Reg]>,
}

impl Element {
    fn new(c: &mut Compiler, memref: Value, indices: &[Value]) -> Self {
        Self { memref: c.reg(memref), indices: c.regs(indices).into_boxed_slice() }
    }

    #[inline]
    fn find<'m>(&self, m: &'m Machine) -> Step<(&'m MemRef, i64)> {
        let memref = m.memref(self.memref)?;
        Ok((memref, memref.locate(self.indices.iter().map(|&reg| m[reg].index()))?))
    }

    #[inline]
    pub fn load(&self, m: &Machine) -> Step<Datum> {
        self.find(m).and_then(|(memref, offset)| memref.load(offset))
    }

    #[inline]
    pub fn store(&self, m: &Machine, value: &Datum) -> Step {
        self.find(m).and_then(|(memref, offset)| memref.store(offset, value))
    }
}

fn load(c: &mut Compiler, op: Op) -> Step {
    let Load { memref, indices, .. } = parts(c, op);
    let element = Element::new(c, memref, &indices);
    c.define(op, move |m| element.load(m))
}

fn store(c: &mut Compiler, op: Op) -> Step {
    let Store { value, memref, indices, .. } = parts(c, op);
    let (value, element) = (c.reg(value), Element::new(c, memref, &indices));
    c.emit(move |m| element.store(m, &m[value]))
}

fn sizes_of(sizes: &Indices, m: &Machine) -> Step<Shape> {
    sizes.get(m).ok_or_else(|| Fault::undefined("a size is poison"))
}

fn allocate(c: &mut Compiler, op: Op, origin: Origin) -> Step {
    let (ir, ty) = (c.ir, c.ir.ty(c.ir.result(op)));
    let [sizes, symbols] = [0, 1].map(|group| &ir.operands(op)[ir.operand_range(op, group)]);
    let (sizes, symbols, cell) = (Indices::sizes(c, ty, sizes), c.regs(symbols), Cell::of(ir, ir.element(ty)));
    c.define(op, move |m| {
        let symbols = symbols.iter().map_while(|&reg| m[reg].index());
        let layout = Layout::of_type(ir, ty, sizes_of(&sizes, m)?, None, symbols)?;
        m.allocate(cell, layout, origin).map(Datum::from)
    })
}

fn realloc(c: &mut Compiler, op: Op) -> Step {
    let Realloc { source, size, result, .. } = parts(c, op);
    let (source, sizes) = (c.reg(source), Indices::sizes(c, c.ir.ty(result), size.as_slice()));
    c.define(op, move |m| {
        let old = Rc::clone(m.memref(source)?);
        let new = m.allocate(old.cell, Layout::row_major(sizes_of(&sizes, m)?), Origin::Heap)?;
        m.spend(element_count(&old.layout.sizes)?)?;
        new.fill(old.elements())?;
        old.buffer.free().map(|()| new.into())
    })
}

fn dealloc(c: &mut Compiler, op: Op) -> Step {
    let memref = c.operands(op)[0];
    c.emit(move |m| m.memref(memref)?.buffer.free())
}

fn copy(c: &mut Compiler, op: Op) -> Step {
    let operands = c.operands(op);
    c.emit(move |m| {
        m.spend(element_count(&m.memref(operands[0])?.layout.sizes)?)?;
        let (source, target) = (m.memref(operands[0])?, m.memref(operands[1])?);
        if source.layout.sizes != target.layout.sizes {
            return Err(Fault::undefined("copies between different shapes"));
        }
        target.fill(source.elements())
    })
}

/// Only this op and the end of a function free the stack, as in lowered code.
fn scope(c: &mut Compiler, op: Op) -> Step {
    let (depth, results) = (c.temporary(), c.results(op));
    c.assign(depth, |m| Ok((m.stack_depth() as i64).into()))?;
    c.straight(c.ir.regions(op)[0], &results);
    c.emit(move |m| {
        m.unwind_stack(m[depth].index().expect("it was set on entry") as usize);
        Ok(())
    })
}

fn generic_atomic(c: &mut Compiler, op: Op) -> Step {
    let GenericAtomicRmw { memref, indices, body, .. } = parts(c, op);
    let (element, args, results, new) = (Element::new(c, memref, &indices), c.args(body), c.results(op), c.temporary());
    let same = element.clone();
    c.define(op, move |m| same.load(m))?;
    c.copy(&results, &args);
    c.straight(body, &[new]);
    c.emit(move |m| element.store(m, &m[new]))
}

/// The arithmetic is that of the `arith` op that the kind is named after, made in a body of its own.
fn atomic(c: &mut Compiler, op: Op) -> Step {
    let AtomicRmw { value, memref, indices, kind, .. } = parts(c, op);
    let kind = ATOMIC_KIND.cases.iter().find(|case| case.1 == c.ir.enum_value(kind)).map_or("", |case| case.0);
    let names = [format!("arith.{kind}"), format!("arith.{kind}i")];
    let mut scratch = Body::new(c.ir.context(), FOREIGN);
    let block = scratch.add_block(scratch.root());
    let operand = scratch.add_arg(block, c.ir.ty(value), Loc::UNKNOWN);
    let combine = arith::DIALECT.all_ops().find(|decl| names.iter().any(|name| name == decl.name)).and_then(|decl| {
        let mut new = NewOp::new(decl).group(&[operand]).group(&[operand]);
        Some((scratch.insert(Place::End(block), &mut new, Loc::UNKNOWN), decl.interface::<Elementwise>()?))
    });
    let (value, element) = (c.reg(value), Element::new(c, memref, &indices));
    c.define(op, move |m| {
        let old = element.load(m)?;
        let operands = [&old, &m[value]].map(|operand| operand.element(0).clone());
        let new = match combine {
            Some((op, Elementwise(compute))) => {
                compute(&scratch, op, &operands).map_err(Fault::undefined)?.pop().into()
            }
            None => m[value].clone(),
        };
        element.store(m, &new).map(|()| old)
    })
}

fn get_global(c: &mut Compiler, op: Op) -> Step {
    let id = c.resolve(parts::<GetGlobal>(c, op).name)?;
    let symbol = c.symbols[id].clone();
    c.define(op, move |m| global(m, id, &symbol))
}

/// Whether `symbol` is a global that the program defines, and that may be written.
pub(crate) fn is_variable(symbol: &Symbol) -> bool {
    symbol
        .ir
        .view::<Global>(symbol.op)
        .is_some_and(|global| global.constant.is_none() && global.initial_value.is_some())
}

/// The memory of a global, which is set up when it is first asked for.
pub(crate) fn global(m: &mut Machine, id: SymbolId, symbol: &Symbol) -> Step<Datum> {
    if let Some(value) = m.globals.get(&id) {
        return Ok(value.clone());
    }
    let (ir, unreadable) = (symbol.ir, || Fault::unsupported(format!("cannot read the value of @{}", symbol.name)));
    let Global { ty, initial_value, constant, .. } = ir.view(symbol.op).ok_or_else(unreadable)?;
    let ty = ir.as_type(ty).ok_or_else(unreadable)?;
    let layout = Layout::of_type(ir, ty, Input::shape(ir, ty, || 0), None, std::iter::empty())?;
    m.spend(element_count(&layout.sizes)?)?;
    let memref = m.allocate(Cell::of(ir, ir.element(ty)), layout, Origin::Global)?;
    let mut element: Box<dyn FnMut(usize) -> Scalar> = match initial_value {
        Some(Attr::UNIT) => Box::new(|_| Scalar::Poison),
        Some(value) => {
            let elements = ir.elements(value).filter(|_| memref.cell.number().is_some()).ok_or_else(unreadable)?;
            Box::new(move |position| elements.get(position))
        }
        None => {
            let key = symbol.name.bytes().fold(0, |key: u64, byte| key.rotate_left(5) ^ u64::from(byte));
            let (number, mut rng) = (Input::number(ir, ty)?, m.invent(key).ok_or_else(|| symbol.undefined_here())?);
            Box::new(move |_| number.small(&mut rng))
        }
    };
    memref.fill((0..).map(|position| Ok(element(position).into())))?;
    memref.buffer.origin.set(if constant.is_some() { Origin::Constant } else { Origin::Global });
    Ok(m.globals.entry(id).or_insert(memref.into()).clone())
}
