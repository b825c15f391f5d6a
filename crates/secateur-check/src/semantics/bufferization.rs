//! `bufferization`: between tensors and buffers.

use std::rc::Rc;

use secateur_dialects::bufferization::*;
use secateur_ir::{Body, Op, Scalar, Type};

use super::{Indices, parts, semantics};
use crate::interpret::{Compiler, Fault, Machine, Step};
use crate::value::{Cell, Datum, Layout, MemRef, Origin, Shape, element_count};

semantics! {
    AllocTensor => alloc_tensor,
    CloneBuffer => clone,
    Dealloc => dealloc,
    DeallocTensor => |_, _| Ok(()),
    MaterializeInDestination => materialize,
    ToBuffer => to_buffer,
    ToTensor => to_tensor,
}

fn allocate(m: &mut Machine, ir: &Body, ty: Type, sizes: Shape) -> Step<MemRef> {
    m.spend(element_count(&sizes)?)?;
    let layout = Layout::of_type(ir, ty, sizes, None, std::iter::empty())?;
    m.allocate(Cell::of(ir, ir.element(ty)), layout, Origin::Heap)
}

/// The result may be a copy, or the same buffer with one more owner.
fn clone(c: &mut Compiler, op: Op) -> Step {
    let (ir, input, ty) = (c.ir, c.operands(op)[0], c.ir.ty(c.ir.result(op)));
    c.define(op, move |m| {
        let (source, shares) = (Rc::clone(m.memref(input)?), m.choose());
        let mut same = MemRef::clone(&source);
        if shares && same.buffer.origin.get() == Origin::Heap && same.buffer.is_live() && same.layout.conform(ir, ty)? {
            same.buffer.owners.update(|owners| owners + 1);
            return Ok(same.into());
        }
        let mut copy = allocate(m, ir, ty, source.layout.sizes.clone())?;
        copy.fill(source.elements())?;
        Ok(copy.layout.conform(ir, ty)?.then_some(copy).into())
    })
}

/// Frees, once, each buffer whose condition holds, unless it is retained: then that one inherits the ownership.
fn dealloc(c: &mut Compiler, op: Op) -> Step {
    let Dealloc { memrefs, conditions, retained, owned, .. } = parts(c, op);
    let [memrefs, conditions, retained, owned] = [memrefs, conditions, retained, owned].map(|list| c.regs(&list));
    c.emit(move |m| {
        let mut doomed = rustc_hash::FxHashMap::default();
        for (&memref, &condition) in memrefs.iter().zip(&conditions) {
            if m.holds(condition)? {
                let buffer = &m.memref(memref)?.buffer;
                doomed.insert(Rc::as_ptr(buffer), true);
            }
        }
        for (&memref, &owned) in retained.iter().zip(&owned) {
            let inherited = doomed.get_mut(&Rc::as_ptr(&m.memref(memref)?.buffer)).map(|frees| *frees = false);
            m[owned] = Scalar::from(inherited.is_some()).into();
        }
        let buffers = memrefs.iter().filter_map(|&memref| Some(&m[memref].memref()?.buffer));
        buffers.filter(|buffer| doomed.remove(&Rc::as_ptr(buffer)) == Some(true)).try_for_each(|buffer| buffer.free())
    })
}

fn alloc_tensor(c: &mut Compiler, op: Op) -> Step {
    let AllocTensor { sizes, copy, result, .. } = parts(c, op);
    let (sizes, copy) = (Indices::sizes(c, c.ir.ty(result), &sizes), copy.map(|copy| c.reg(copy)));
    c.define(op, move |m| match (copy, sizes.get(m)) {
        (Some(copy), _) => Ok(m[copy].clone()),
        (None, Some(shape)) => m.array(shape, |_, _| Ok(Scalar::Poison)),
        (None, None) => Err(Fault::undefined("a size is poison")),
    })
}

fn elements(tensor: &Datum) -> impl Iterator<Item = Step<Datum>> {
    (0..).map(|position| Ok(tensor.element(position).clone().into()))
}

fn materialize(c: &mut Compiler, op: Op) -> Step {
    let (operands, results) = (c.operands(op), c.results(op));
    if !results.is_empty() {
        c.copy(&operands[..1], &results);
        return Ok(());
    }
    c.emit(move |m| {
        m.spend(element_count(&m.memref(operands[1])?.layout.sizes)?)?;
        match (&m[operands[0]], m.memref(operands[1])?) {
            (Datum::Array(array), target) if array.shape != target.layout.sizes => {
                Err(Fault::undefined("shapes differ"))
            }
            (tensor, target) => target.fill(elements(tensor)),
        }
    })
}

fn to_buffer(c: &mut Compiler, op: Op) -> Step {
    let (ir, tensor, ty) = (c.ir, c.operands(op)[0], c.ir.ty(c.ir.result(op)));
    ir.is_memref(ty).then_some(()).ok_or_else(|| c.unsupported(op))?;
    c.define(op, move |m| {
        let Datum::Array(array) = &m[tensor] else { return Ok(Datum::POISON) };
        let shape = array.shape.clone();
        let buffer = allocate(m, ir, ty, shape)?;
        buffer.fill(elements(&m[tensor])).map(|()| buffer.into())
    })
}

fn to_tensor(c: &mut Compiler, op: Op) -> Step {
    let (ir, buffer, ty) = (c.ir, c.operands(op)[0], c.ir.ty(c.ir.result(op)));
    ir.bit_width(ir.element(ty)).ok_or_else(|| c.unsupported(op))?;
    c.define(op, move |m| {
        let source = Rc::clone(m.memref(buffer)?);
        let mut elements = source.elements();
        m.array(source.layout.sizes.clone(), |_, _| Ok(Datum::from(elements.next().transpose()?).element(0).clone()))
    })
}
