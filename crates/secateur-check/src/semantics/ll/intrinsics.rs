//! The common intrinsics. Their arithmetic is that of the dialects.

use secateur_dialects::ll::{self, CallSite};
use secateur_dialects::numeric::{Flags, float, int, math};
use secateur_ir::{Float, Int, List, Op, Scalar, Sign, Value};

use super::addresses::word;
use super::heap::{Byte, State};
use super::numbers::is_loose;
use super::{Program, decisive, lanes, members, scalar};
use crate::interpret::{Compiler, Fault, FaultKind, Machine, Step};
use crate::value::{Datum, Origin};

/// Adds the steps of a call of `llvm.NAME`.
pub fn call<'a>(c: &mut Compiler<'a, '_>, op: Op, site: CallSite<'a>, full_name: &str) -> Step {
    // The types that it is overloaded for are not part of the name.
    let is_type =
        |part: &str| part.trim_start_matches(['i', 'f', 'p', 'v', 'b']).starts_with(|it: char| it.is_ascii_digit());
    let name = full_name.split('.').take_while(|part| !is_type(part)).collect::<Vec<_>>().join(".");
    let (ir, args) = (c.ir, c.regs(site.args));
    let refusal = Fault::unsupported(format!("cannot run @llvm.{full_name}"));
    let result = ir.results(op).first().map(|&result| ir.ty(result));
    let first = site.args.first().map(|&arg| ir.ty(arg));
    match (name.as_str(), &args[..], result) {
        ("dbg.declare" | "dbg.value" | "dbg.label" | "dbg.assign" | "donothing" | "sideeffect", _, None)
        | ("experimental.noalias.scope.decl" | "prefetch", _, None) => Ok(()),
        ("trap" | "ubsantrap", ..) => Err(Fault::new(FaultKind::Trapped, "traps")),
        ("assume", &[condition], None) => c.emit(move |m| {
            let holds = !decisive(m, &m[condition].clone(), "an assumption")?.is_zero();
            holds.then_some(()).ok_or_else(|| Fault::undefined("an assumption is false"))
        }),
        ("expect" | "expect.with.probability" | "threadlocal.address", &[value, ..], _) if result == first => {
            c.define(op, move |m| Ok(m[value].clone()))
        }
        ("is.constant", _, Some(secateur_ir::Type::I1)) => {
            c.define(op, |_| Ok(Datum::Scalar(false.into()).open_if(true)))
        }
        ("lifetime.start", &[.., slot], None) => c.emit(move |m| mark(m, &m[slot].clone(), State::Live, Byte::UNDEF)),
        ("lifetime.end", &[.., slot], None) => c.emit(move |m| mark(m, &m[slot].clone(), State::Dormant, Byte::Poison)),
        ("stacksave", [], Some(ty)) if ll::is_pointer(ir, ty) => {
            c.define(op, |m| Ok(Datum::from(m.heap.stack.len() as i64).open_if(true)))
        }
        ("stackrestore", &[depth], None) => c.emit(move |m| {
            let depth = m[depth].taken().index().ok_or_else(|| Fault::undefined("the stack was not saved"))?;
            m.heap.unwind(depth as usize);
            Ok(())
        }),
        ("memcpy" | "memcpy.inline" | "memmove" | "memset" | "memset.inline", &[to, from, len, _], None) => {
            c.emit(move |m| bulk(m, &name, &[to, from, len].map(|reg| m[reg].clone())))
        }
        (_, _, Some(_)) if name.ends_with(".with.overflow") => {
            with_overflow(c, op, site.args, &name).unwrap_or(Err(refusal))
        }
        (_, &[vector], Some(ty)) if name.starts_with("vector.reduce.") && first.map(|it| ir.element(it)) == result => {
            let count = Program::new(c.symbols)?.member_count(first.unwrap_or(ty))?.unwrap_or(1);
            let lane = lane(name["vector.reduce.".len()..].into(), site.flags, refusal);
            c.define(op, move |m| {
                m.spend(count)?;
                (1..count).try_fold(m[vector].member(0), |total, at| lane(&[total, m[vector].member(at)]))
            })
        }
        (_, [_, rest @ ..], Some(ty)) if result == first => {
            let is_alike = |&arg: &Value| ir.ty(arg) == ty;
            let has_flag = matches!(name.as_str(), "abs" | "ctlz" | "cttz") && rest.len() == 1;
            (site.args.iter().all(is_alike) || has_flag && !ir.is_vector(ir.ty(site.args[1])))
                .then_some(())
                .ok_or(refusal.clone())?;
            let lane = lane(name, site.flags, refusal);
            lanes(c, op, site.args, move |_, operands| lane(operands))
        }
        _ => Err(refusal),
    }
}

/// Starts or ends the lifetime of a variable.
fn mark(m: &mut Machine, slot: &Datum, state: State, fill: Byte) -> Step {
    let &Datum::Pointer(address) = slot else { return Ok(()) };
    let Some(object) = m.heap.object_mut(address).filter(|object| object.origin == Origin::Stack) else {
        return Ok(());
    };
    object.state = state;
    object.bytes.fill(fill);
    let len = object.bytes.len();
    m.spend(len / 64)
}

fn bulk(m: &mut Machine, name: &str, [to, from, len]: &[Datum; 3]) -> Step {
    let len = word(m, len, "a size")?;
    if len == 0 {
        return Ok(());
    }
    let to = word(m, to, "the address")?;
    if name.starts_with("memset") {
        let byte = scalar(from).int().and_then(Int::to_u64).map(|value| value as u8);
        let byte =
            byte.map_or(Byte::Poison, |value| if from.is_open() { Byte::Open(value) } else { Byte::Bits(value, 0) });
        m.heap.write(to, len)?.fill(byte);
    } else {
        let from = word(m, from, "the address")?;
        let bytes = m.heap.read(from, len)?.to_vec();
        m.heap.write(to, len)?.copy_from_slice(&bytes);
        if name != "memmove" && (1..len).contains(&to.abs_diff(from)) {
            return Err(Fault::undefined("copies between ranges that overlap"));
        }
    }
    m.spend(len as usize / 64)
}

type Checked = fn(&Int, &Int, Flags) -> Option<Int>;

/// The arithmetic and the sign that a name such as `sadd.sat` starts with.
fn checked(name: &str) -> Option<(Checked, Sign)> {
    let operations: [(_, Checked); 3] = [("add.", int::add), ("sub.", int::sub), ("mul.", int::mul)];
    let (sign, rest) = name
        .strip_prefix('s')
        .map(|rest| (Sign::Signed, rest))
        .or(name.strip_prefix('u').map(|rest| (Sign::Unsigned, rest)))?;
    operations.into_iter().find(|(start, _)| rest.starts_with(start)).map(|(_, compute)| (compute, sign))
}

fn with_overflow(c: &mut Compiler, op: Op, args: &[Value], name: &str) -> Option<Step> {
    let (ir, (compute, sign), &[a, b]) = (c.ir, checked(name)?, args) else { return None };
    let member = |index| ll::member_type(ir, ir.ty(ir.result(op)), index);
    let is_plain = [0, 1, 2].map(member) == [Some(ir.ty(a)), Some(secateur_ir::Type::I1), None] && ir.ty(a) == ir.ty(b);
    let [a, b] = ir.int_width(ir.ty(a)).filter(|_| is_plain).map(|_| [a, b].map(|arg| c.reg(arg)))?;
    Some(c.define(op, move |m| {
        let Some((x, y)) = m[a].taken().int().zip(m[b].taken().int()) else { return Ok(Datum::POISON) };
        let pair = [
            compute(x, y, Flags::empty()).map(Scalar::from),
            Some(compute(x, y, Flags::no_wrap(sign)).is_none().into()),
        ];
        Ok(members(m, 2, |_, at| Ok(pair[at].clone().into()))?.open_if(m[a].is_open() || m[b].is_open()))
    }))
}

/// What computes one element of an intrinsic on numbers.
fn lane(name: String, flags: ll::Flags, refusal: Fault) -> impl Fn(&[Datum]) -> Step<Datum> {
    move |operands| {
        let scalars: List<_> = operands.iter().map(scalar).collect();
        let ints: List<_> = scalars.iter().filter_map(Scalar::int).collect();
        let floats: List<_> = scalars.iter().filter_map(Scalar::float).collect();
        // Poison gives poison only in those that are known, so they are asked about other numbers.
        if scalars.contains(&Scalar::Poison) {
            let (int, float) = (Int::new(16, 1), Float::from_f64(secateur_ir::FloatFormat::F64, 1.0));
            let is_known = on_ints(&name, &vec![&int; scalars.len()]).is_some()
                || on_floats(&name, &vec![float; scalars.len()]).is_some();
            return is_known.then_some(Datum::POISON).ok_or_else(|| refusal.clone());
        }
        let on_floats = || on_floats(&name, &floats).map(|(float, is_fixed)| (float.into(), is_fixed));
        let (result, is_fixed) =
            on_ints(&name, &ints).map(|result| (result, true)).or_else(on_floats).ok_or_else(|| refusal.clone())?;
        let may_break = flags.intersects(ll::Flags::NNAN | ll::Flags::NINF)
            && floats.iter().chain(&result.float()).any(|float| !float.is_finite());
        let is_open =
            !is_fixed || may_break || is_loose(flags, &scalars, &result) || operands.iter().any(Datum::is_open);
        Ok(Datum::from(result).open_if(is_open))
    }
}

fn on_ints(name: &str, operands: &[&Int]) -> Option<Scalar> {
    let (width, none) = (operands.first()?.width(), Flags::empty());
    let reversed = |a: &Int, unit: u32| {
        let piece = |at| a.shr(at * unit, Sign::Unsigned).resize_unsigned(unit).resize_unsigned(width);
        (0..width / unit).fold(Int::new(width, 0), |done, at| done.shl(unit).or(&piece(at)))
    };
    let result = match (name, operands) {
        ("abs", [a, strict]) => (strict.is_zero() || **a != Int::signed_min(width)).then(|| int::abs(a)),
        ("ctlz", [a, strict]) => (strict.is_zero() || !a.is_zero()).then(|| int::leading_zeros(a)),
        ("cttz", [a, strict]) => (strict.is_zero() || !a.is_zero()).then(|| int::trailing_zeros(a)),
        ("ctpop", [a]) => Some(int::count_ones(a)),
        ("bswap", [a]) => Some(reversed(a, 8)),
        ("bitreverse", [a]) => Some(reversed(a, 1)),
        ("smax", [a, b]) => Some(int::max_signed(a, b)),
        ("smin", [a, b]) => Some(int::min_signed(a, b)),
        ("umax", [a, b]) => Some(int::max_unsigned(a, b)),
        ("umin", [a, b]) => Some(int::min_unsigned(a, b)),
        ("add", [a, b]) => int::add(a, b, none),
        ("mul", [a, b]) => int::mul(a, b, none),
        ("and", [a, b]) => Some(int::and(a, b)),
        ("or", [a, b]) => int::or(a, b, none),
        ("xor", [a, b]) => Some(int::xor(a, b)),
        ("sadd.sat" | "ssub.sat" | "uadd.sat" | "usub.sat", [a, b]) => {
            let (compute, sign) = checked(name)?;
            let (least, greatest) = Int::limits(width, sign);
            let goes_down = name.contains("sub") != (sign == Sign::Signed && b.is_negative());
            compute(a, b, Flags::no_wrap(sign)).or(Some(if goes_down { least } else { greatest }))
        }
        ("fshl" | "fshr", [high, low, amount]) => {
            let amount = u32::try_from(amount.unsigned() % width).ok()?;
            let both = high.resize_unsigned(2 * width).shl(width).or(&low.resize_unsigned(2 * width));
            Some(both.shr(if name == "fshl" { width - amount } else { amount }, Sign::Unsigned).resize_unsigned(width))
        }
        _ => return None,
    };
    Some(result.map_or(Scalar::Poison, Scalar::from))
}

/// The result, and whether it is the only right one.
fn on_floats(name: &str, operands: &[Float]) -> Option<(Float, bool)> {
    let is_plain = |a: Float, b: Float| !(a.is_zero() && b.is_zero() || a.is_nan() || b.is_nan());
    Some(match (name, operands) {
        ("fabs", &[a]) => (math::abs(a), true),
        ("sqrt", &[a]) => (math::sqrt(a), a.format().width() <= 64),
        ("floor", &[a]) => (math::floor(a), true),
        ("ceil", &[a]) => (math::ceil(a), true),
        ("trunc", &[a]) => (math::trunc(a), true),
        ("round", &[a]) => (math::round(a), true),
        ("roundeven" | "rint" | "nearbyint", &[a]) => (math::round_even(a), true),
        ("copysign", &[a, b]) => (math::copysign(a, b), !b.is_nan()),
        ("maximum", &[a, b]) => (float::maximum(a, b), true),
        ("minimum", &[a, b]) => (float::minimum(a, b), true),
        ("maxnum", &[a, b]) => (float::max_num(a, b), is_plain(a, b)),
        ("minnum", &[a, b]) => (float::min_num(a, b), is_plain(a, b)),
        ("fma", &[a, b, c]) => (a.mul_add(b, c), true),
        ("fmuladd", &[a, b, c]) => (a.times(b).plus(c), a.times(b).plus(c) == a.mul_add(b, c)),
        ("sin", &[a]) => (math::sin(a), false),
        ("cos", &[a]) => (math::cos(a), false),
        ("exp", &[a]) => (math::exp(a), false),
        ("exp2", &[a]) => (math::exp2(a), false),
        ("log", &[a]) => (math::log(a), false),
        ("log2", &[a]) => (math::log2(a), false),
        ("log10", &[a]) => (math::log10(a), false),
        ("pow", &[a, b]) => (math::pow(a, b), false),
        _ => return None,
    })
}
