//! Arithmetic, which is each op's [`Elementwise`], and how what is open spreads through it.

use secateur_dialects::ll::{self, Flags, is_pointer};
use secateur_ir::interface::Elementwise;
use secateur_ir::{Body, Float, Int, List, Op, Scalar, Traits, Type, View};

use super::heap::Byte;
use super::{Program, lanes, members, scalar};
use crate::interpret::{Compiler, Fault, Machine, Step};
use crate::value::Datum;

/// Whether the flags of `op` allow `result` to be another number.
pub fn is_loose(flags: Flags, operands: &[Scalar], result: &Scalar) -> bool {
    let has_zero = || operands.iter().chain([result]).filter_map(Scalar::float).any(Float::is_zero);
    flags.intersects(Flags::REASSOC | Flags::ARCP | Flags::CONTRACT | Flags::AFN)
        || flags.contains(Flags::NSZ) && has_zero()
}

pub fn elementwise(c: &mut Compiler, op: Op) -> Step {
    let lane = lane(c, op);
    lanes(c, op, c.ir.operands(op), lane)
}

/// What computes one element of the result of `op`.
pub fn lane<'a>(c: &Compiler<'a, '_>, op: Op) -> impl Fn(&mut Machine, &[Datum]) -> Step<Datum> + use<'a> {
    let (ir, flags) = (c.ir, Flags::of(c.ir, op));
    let Elementwise(compute) = ir.interface(op).expect("the op is arithmetic");
    let compute = move |scalars: &[Scalar]| Ok(compute(ir, op, scalars).map_err(Fault::undefined)?.swap_remove(0));
    move |m, operands| {
        let scalars: List<_> = operands.iter().map(scalar).collect();
        let result = compute(&scalars)?;
        if !operands.iter().any(Datum::is_open) {
            let is_loose = is_loose(flags, &scalars, &result);
            return Ok(Datum::from(result).open_if(is_loose));
        }
        // Another dividend or divisor may be undefined.
        m.is_arbitrary |=
            !ir.has(op, Traits::PURE) && (operands[1].is_open() || operands[1].int().is_some_and(Int::is_all_ones));
        Ok(match open_bits(ir, op, operands, &compute).filter(|_| flags.is_empty() && result.int().is_some()) {
            Some(bits) => Datum::with_open_bits(result, bits),
            None => Datum::from(result).open_if(true),
        })
    }
}

/// The bits of the result that `undef` bits can reach, for the ops with which C reads and writes bit-fields.
fn open_bits(ir: &Body, op: Op, operands: &[Datum], compute: &dyn Fn(&[Scalar]) -> Step<Scalar>) -> Option<Int> {
    let parts = |operand: &Datum| match operand {
        Datum::Open(open) => Some((open.value.int()?.clone(), open.bits.clone()?)),
        _ => operand.int().map(|int| (int.clone(), Int::new(int.width(), 0))),
    };
    let ((a, open_a), (b, open_b), decl) = (parts(operands.first()?)?, parts(operands.last()?)?, ir.decl(op));
    let passing = |a: Int, b: Int| open_a.and(&b.or(&open_b)).or(&open_b.and(&a));
    let moved = || compute(&[open_a.clone().into(), b.clone().into()][..operands.len()]).ok()?.int().cloned();
    match decl {
        _ if decl == ll::And::DECL => Some(passing(a, b)),
        _ if decl == ll::Or::DECL => Some(passing(a.not(), b.not())),
        _ if decl == ll::Xor::DECL => Some(open_a.or(&open_b)),
        _ if [ll::Trunc::DECL, ll::ZExt::DECL, ll::SExt::DECL].contains(&decl) => moved(),
        _ if [ll::Shl::DECL, ll::LShr::DECL, ll::AShr::DECL].contains(&decl) && open_b.is_zero() => moved(),
        _ => None,
    }
}

pub fn select(c: &mut Compiler, op: Op) -> Step {
    // What fast-math flags promise of the value that is picked is not checked.
    let has_flags = !Flags::of(c.ir, op).is_empty();
    let pick = move |_: &mut Machine, operands: &[Datum]| {
        let picked = operands[0].taken().int().map(|bit| operands[1 + usize::from(bit.is_zero())].clone());
        Ok(Datum::from(picked).open_if(has_flags || operands[0].is_open()))
    };
    if c.ir.ty(c.ir.operands(op)[0]) != Type::I1 {
        return lanes(c, op, c.ir.operands(op), pick);
    }
    let operands = c.operands(op);
    c.define(op, move |m| pick(m, &[0, 1, 2].map(|at| m[operands[at]].clone())))
}

pub fn bitcast(c: &mut Compiler, op: Op) -> Step {
    let (ir, program, operand) = (c.ir, Program::new(c.symbols)?, c.operands(op)[0]);
    let (from, to) = (ir.ty(ir.operands(op)[0]), ir.ty(ir.result(op)));
    if from == to || is_pointer(ir, ir.element(to)) && ir.is_vector(from) == ir.is_vector(to) {
        return c.define(op, move |m| Ok(m[operand].clone()));
    }
    let size = program.store_size(from)?;
    c.define(op, move |m| {
        let mut bytes = vec![Byte::Poison; size as usize];
        program.encode(from, &m[operand], &mut bytes)?;
        program.decode(to, &bytes)
    })
}

pub fn freeze(c: &mut Compiler, op: Op) -> Step {
    let (program, ty, operand) = (Program::new(c.symbols)?, c.ir.ty(c.ir.result(op)), c.operands(op)[0]);
    c.define(op, move |m| program.frozen(m, ty, m[operand].clone()))
}

impl Program<'_> {
    /// `value`, with any bits in place of poison.
    pub(super) fn frozen(&self, m: &mut Machine, ty: Type, value: Datum) -> Step<Datum> {
        if let Some(count) = self.member_count(ty)? {
            return members(m, count, |m, index| self.frozen(m, self.member_type(ty, index), value.member(index)));
        }
        let number = self.number(ty);
        let any = || Datum::with_open_bits(number.with_bits(Int::new(number.width(), 0)), Int::new(number.width(), -1));
        Ok(if value.is_poison() { any() } else { value })
    }
}
