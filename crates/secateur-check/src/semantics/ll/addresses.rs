//! Making, moving, comparing and following pointers.

use secateur_dialects::ll::{Alloca, Flags, Gep, Ll, Ty, indexed_type};
use secateur_dialects::numeric::{Integers, Predicate};
use secateur_ir::{Int, Op, Sign, Type};

use super::heap::{self, Byte, Heap, State, split};
use super::promises::Promises;
use super::{Program, decisive, lanes, numbers, parts, scalar};
use crate::interpret::{Compiler, Fault, Machine, Step};
use crate::value::{Datum, Origin};

/// An address or a size on which the course of the run depends.
#[inline]
pub fn word(m: &mut Machine, value: &Datum, what: &str) -> Step<u64> {
    Ok(decisive(m, value, what)?.to_u64().unwrap_or(u64::MAX))
}

pub fn alloca(c: &mut Compiler, op: Op) -> Step {
    let Alloca { count, element, .. } = parts(c, op);
    let layout = Program::new(c.symbols)?.layout;
    let size = c.ir.as_type(element).and_then(|ty| layout.size(ty)).ok_or_else(|| c.unsupported(op))?;
    let count = count.map(|count| c.reg(count));
    c.define(op, move |m| {
        let count = count.map_or(Ok(1), |count| word(m, &m[count].clone(), "a size"))?;
        heap::allocate(m, size.saturating_mul(count), Origin::Stack, Byte::UNDEF).map(Datum::Pointer)
    })
}

/// What finds the address of an access, which is its last operand.
fn address(c: &mut Compiler, op: Op) -> impl Fn(&mut Machine) -> Step<u64> + use<> {
    let pointer = *c.operands(op).last().expect("an access has an address");
    let align = c.ir.attr(op, "align").and_then(|align| c.ir.as_i64(align)).unwrap_or(1) as u64;
    move |m| {
        let address = word(m, &m[pointer].clone(), "the address")?;
        let is_aligned = address.is_multiple_of(align.min(1 << 31));
        is_aligned
            .then_some(address)
            .ok_or_else(|| Fault::undefined(format!("the address is not a multiple of {align}")))
    }
}

pub fn load(c: &mut Compiler, op: Op) -> Step {
    let (program, ty, address) = (Program::new(c.symbols)?, c.ir.ty(c.ir.result(op)), address(c, op));
    let (size, promises) = (program.store_size(ty)?, Promises::of_metadata(c.ir, op));
    c.define(op, move |m| {
        m.spend(size as usize / 16)?;
        let address = address(m)?;
        promises.apply(m, program.decode(ty, m.heap.read(address, size)?)?)
    })
}

pub fn store(c: &mut Compiler, op: Op) -> Step {
    let (program, value, address) = (Program::new(c.symbols)?, c.ir.operands(op)[0], address(c, op));
    let (ty, value) = (c.ir.ty(value), c.reg(value));
    let size = program.store_size(ty)?;
    c.emit(move |m| {
        m.spend(size as usize / 16)?;
        let (address, value) = (address(m)?, m[value].clone());
        program.encode(ty, &value, m.heap.write(address, size)?)
    })
}

pub fn gep(c: &mut Compiler, op: Op) -> Step {
    let Gep { element, .. } = parts(c, op);
    let (program, flags) = (Program::new(c.symbols)?, Flags::of(c.ir, op));
    let element = c.ir.as_type(element).ok_or_else(|| c.unsupported(op))?;
    lanes(c, op, c.ir.operands(op), move |m, operands| program.element_address(&m.heap, element, flags, operands))
}

impl Program<'_> {
    /// A `getelementptr` on a pointer and its indices.
    pub(super) fn element_address(&self, heap: &Heap, mut ty: Type, flags: Flags, operands: &[Datum]) -> Step<Datum> {
        let mut pointer = operands[0].clone();
        for (position, index) in operands[1..].iter().enumerate() {
            let Some(number) = index.taken().int().and_then(|int| int.resize_signed(64).to_i64()) else {
                return Ok(Datum::POISON);
            };
            let scaled = |size: Option<i64>| Some(i128::from(number) * i128::from(size?));
            let offset = match Ty::of(self.ir, ty) {
                _ if position == 0 => scaled(self.layout.size(ty).map(|size| size as i64)),
                Ty::Struct { .. } => self.layout.offset(ty, number).map(i128::from),
                _ => scaled(self.layout.offset(ty, 1)),
            };
            let inner = if position == 0 { Some(ty) } else { indexed_type(self.ir, ty, Some(number)) };
            let (offset, inner) = offset.zip(inner).ok_or_else(|| self.unsupported(ty))?;
            (pointer, ty) = (advance(heap, pointer, offset, flags).open_if(index.is_open()), inner);
        }
        Ok(pointer)
    }
}

/// `pointer + offset`. It is poison where a flag is surely broken, and open where it may be.
fn advance(heap: &Heap, pointer: Datum, offset: i128, flags: Flags) -> Datum {
    let Some(from) = scalar(&pointer).int().and_then(Int::to_u64).filter(|_| offset != 0) else { return pointer };
    let (to, must_stay) = (from.wrapping_add(offset as u64), flags.contains(Flags::INBOUNDS));
    let Datum::Pointer(_) = pointer else {
        let moved = Datum::from((!must_stay || from != 0).then_some(to as i64));
        return moved.open_if(pointer.is_open() || !flags.is_empty());
    };
    let is_near = split(from).0 == split(to).0 && offset.unsigned_abs() < 1 << 32;
    let stays = heap.contains(from, 0).zip(if is_near { heap.contains(to, 0) } else { Some(false) });
    match stays.map(|(before, after)| before && after) {
        _ if offset < 0 && flags.contains(Flags::NUW) => Datum::POISON,
        Some(false) if must_stay => Datum::POISON,
        _ if !is_near => Datum::from(to as i64).open_if(true),
        stays => Datum::Pointer(to).open_if(!flags.is_empty() && stays != Some(true)),
    }
}

/// From a pointer to an integer of `width` bits, or back.
pub fn resize(value: &Datum, width: u32) -> Datum {
    let resized = scalar(value).int().map(|int| Datum::Scalar(int.resize_unsigned(width).into()));
    Datum::from(resized).open_if(!matches!(value, Datum::Scalar(_)))
}

pub fn cast(c: &mut Compiler, op: Op) -> Step {
    let width = Program::new(c.symbols)?.number(c.ir.element(c.ir.ty(c.ir.result(op)))).width();
    lanes(c, op, c.ir.operands(op), move |_, operands| Ok(resize(&operands[0], width)))
}

pub fn compare(c: &mut Compiler, op: Op) -> Step {
    let (lane, asks) = (numbers::lane(c, op), Ll::predicate(c.ir, op));
    let is_equality = asks.contains(Predicate::LESS) == asks.contains(Predicate::GREATER);
    let is_unsigned = is_equality || asks.sign() == Sign::Unsigned;
    lanes(c, op, c.ir.operands(op), move |m, operands| {
        let heap = &m.heap;
        let is_inside = |address, len| heap.contains(address, len) == Some(true);
        // Equal constants may share their memory, as may variables whose lifetimes do not meet.
        let is_apart =
            |address| is_inside(address, 1) && heap.object(address).is_some_and(|it| it.state != State::Dormant);
        let is_constant = |address| heap.object(address).is_some_and(|object| object.origin == Origin::Constant);
        let is_fixed = match *operands {
            [Datum::Pointer(a), Datum::Pointer(b)] if split(a).0 == split(b).0 => {
                is_equality || is_unsigned && is_inside(a, 0) && is_inside(b, 0)
            }
            [Datum::Pointer(a), Datum::Pointer(b)] => {
                is_equality && is_apart(a) && is_apart(b) && !(is_constant(a) && is_constant(b))
            }
            [Datum::Pointer(a), ref other] | [ref other, Datum::Pointer(a)] => {
                is_unsigned && other.int().is_some_and(Int::is_zero) && (split(a).1 == 0 || is_inside(a, 0))
            }
            _ => true,
        };
        Ok(lane(m, operands)?.open_if(!is_fixed))
    })
}
