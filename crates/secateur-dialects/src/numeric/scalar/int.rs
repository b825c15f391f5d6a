//! Integer arithmetic.

use secateur_ir::Sign::{self, Signed, Unsigned};
use secateur_ir::interface::Undefined;
use secateur_ir::{Int, Rounding, Scalar};

use crate::numeric::{Flags, Predicate, Width};

/// `result`, unless it wraps in a way that `flags` rule out.
#[inline]
fn unless_wrapped(result: Int, flags: Flags, wraps: impl Fn(&Int, Sign) -> bool) -> Option<Int> {
    let broken = |sign| flags.contains(Flags::no_wrap(sign)) && wraps(&result, sign);
    (!broken(Signed) && !broken(Unsigned)).then_some(result)
}

#[inline]
fn is_below_zero(int: &Int, sign: Sign) -> bool {
    sign == Signed && int.is_negative()
}

/// The sum.
#[inline]
pub fn add(a: &Int, b: &Int, flags: Flags) -> Option<Int> {
    unless_wrapped(a.add(b), flags, |sum, sign| sum.compare(a, sign).is_lt() != is_below_zero(b, sign))
}

/// The difference.
#[inline]
pub fn sub(a: &Int, b: &Int, flags: Flags) -> Option<Int> {
    unless_wrapped(a.sub(b), flags, |rest, sign| rest.compare(a, sign).is_gt() != is_below_zero(b, sign))
}

/// The product.
#[inline]
pub fn mul(a: &Int, b: &Int, flags: Flags) -> Option<Int> {
    unless_wrapped(a.mul(b), flags, |low, sign| a.mul_high(b, sign) != low.shr(low.width(), sign))
}

/// The sum, and its carry.
pub fn add_extended(a: &Int, b: &Int) -> (Int, bool) {
    (a.add(b), add(a, b, Flags::NUW).is_none())
}

/// The low and high halves of the signed product.
pub fn mul_extended_signed(a: &Int, b: &Int) -> (Int, Int) {
    (a.mul(b), a.mul_high(b, Signed))
}

/// The low and high halves of the unsigned product.
pub fn mul_extended_unsigned(a: &Int, b: &Int) -> (Int, Int) {
    (a.mul(b), a.mul_high(b, Unsigned))
}

/// The quotient, rounded toward zero, and the remainder. Poison may stand for any number, so a division is
/// undefined if it would be for one of them.
#[inline]
fn divide(a: &Scalar, b: &Scalar, sign: Sign) -> Result<Option<(Int, Int)>, Undefined> {
    let b = b.int().ok_or("division by poison")?;
    if sign == Signed && b.is_all_ones() && a.int().is_none_or(|a| *a == Int::signed_min(a.width())) {
        return Err("signed division overflows");
    }
    if b.is_zero() { Err("division by zero") } else { Ok(a.int().and_then(|a| a.div_rem(b, sign))) }
}

/// An integer or poison, unless the division is undefined.
pub type Divided = Result<Option<Int>, Undefined>;

#[inline]
fn quotient(a: &Scalar, b: &Scalar, sign: Sign, rounding: Rounding, flags: Flags) -> Divided {
    Ok(divide(a, b, sign)?.and_then(|(quotient, remainder)| {
        let step = match (rounding, is_below_zero(&remainder, sign) != is_below_zero(b.int()?, sign)) {
            _ if remainder.is_zero() => 0,
            _ if flags.contains(Flags::EXACT) => return None,
            (Rounding::Up, false) => 1,
            (Rounding::Down, true) => -1,
            _ => 0,
        };
        Some(quotient.add(&Int::new(quotient.width(), step)))
    }))
}

macro_rules! quotients {
    ($($(#[$doc:meta])* $name:ident: $sign:ident $rounding:ident;)*) => {$(
        $(#[$doc])*
        pub fn $name(a: &Scalar, b: &Scalar, flags: Flags) -> Divided {
            quotient(a, b, $sign, Rounding::$rounding, flags)
        }
    )*};
}

quotients! {
    /// The signed quotient, rounded toward zero.
    div_signed: Signed TowardZero;
    /// The unsigned quotient, rounded down.
    div_unsigned: Unsigned TowardZero;
    /// The signed quotient, rounded up.
    ceil_div_signed: Signed Up;
    /// The unsigned quotient, rounded up.
    ceil_div_unsigned: Unsigned Up;
    /// The signed quotient, rounded down.
    floor_div_signed: Signed Down;
}

/// The unsigned remainder.
pub fn rem_unsigned(a: &Scalar, b: &Scalar) -> Divided {
    Ok(divide(a, b, Unsigned)?.map(|(_, remainder)| remainder))
}

/// The signed remainder, as LLVM has it: undefined where the quotient overflows.
pub fn rem_signed(a: &Scalar, b: &Scalar) -> Divided {
    Ok(divide(a, b, Signed)?.map(|(_, remainder)| remainder))
}

/// The signed remainder, as MLIR has it: zero where the quotient overflows.
pub fn wrapping_rem_signed(a: &Scalar, b: &Scalar) -> Divided {
    if b.int().is_some_and(Int::is_all_ones) { Ok(a.int().map(|a| Int::new(a.width(), 0))) } else { rem_signed(a, b) }
}

#[inline]
fn shift_amount(amount: &Int) -> Option<u32> {
    amount.to_u64().filter(|&bits| bits < amount.width().into()).map(|bits| bits as u32)
}

/// A shift to the left.
pub fn shl(a: &Int, amount: &Int, flags: Flags) -> Option<Int> {
    let amount = shift_amount(amount)?;
    unless_wrapped(a.shl(amount), flags, |shifted, sign| shifted.shr(amount, sign) != *a)
}

#[inline]
fn shr(a: &Int, amount: &Int, sign: Sign, flags: Flags) -> Option<Int> {
    let amount = shift_amount(amount)?;
    (!flags.contains(Flags::EXACT) || a.trailing_zeros() >= amount).then(|| a.shr(amount, sign))
}

/// A shift to the right, with the sign coming in.
pub fn shr_signed(a: &Int, amount: &Int, flags: Flags) -> Option<Int> {
    shr(a, amount, Signed, flags)
}

/// A shift to the right, with zeros coming in.
pub fn shr_unsigned(a: &Int, amount: &Int, flags: Flags) -> Option<Int> {
    shr(a, amount, Unsigned, flags)
}

/// The bits set in both.
pub fn and(a: &Int, b: &Int) -> Int {
    a.and(b)
}

/// The bits set in either.
pub fn or(a: &Int, b: &Int, flags: Flags) -> Option<Int> {
    (!flags.contains(Flags::DISJOINT) || a.and(b).is_zero()).then(|| a.or(b))
}

/// The bits set in exactly one.
pub fn xor(a: &Int, b: &Int) -> Int {
    a.xor(b)
}

/// The greater, read as signed.
pub fn max_signed(a: &Int, b: &Int) -> Int {
    std::cmp::max_by(a, b, |a, b| a.cmp_signed(b)).clone()
}

/// The greater, read as unsigned.
pub fn max_unsigned(a: &Int, b: &Int) -> Int {
    std::cmp::max_by(a, b, |a, b| a.cmp_unsigned(b)).clone()
}

/// The lesser, read as signed.
pub fn min_signed(a: &Int, b: &Int) -> Int {
    std::cmp::min_by(a, b, |a, b| a.cmp_signed(b)).clone()
}

/// The lesser, read as unsigned.
pub fn min_unsigned(a: &Int, b: &Int) -> Int {
    std::cmp::min_by(a, b, |a, b| a.cmp_unsigned(b)).clone()
}

/// Whether the predicate holds.
#[inline]
pub fn compare(a: &Int, b: &Int, predicate: Predicate, flags: Flags) -> Option<bool> {
    let broken = flags.contains(Flags::SAMESIGN) && a.is_negative() != b.is_negative();
    (!broken).then(|| predicate.holds(Some(a.compare(b, predicate.sign()))))
}

/// One of two elements of any type. Poison in the other does no harm.
pub fn select(condition: &Int, if_true: &Scalar, if_false: &Scalar) -> Scalar {
    if condition.is_zero() { if_false } else { if_true }.clone()
}

/// The low bits.
pub fn truncate(a: &Int, Width(width): Width, flags: Flags) -> Option<Int> {
    unless_wrapped(a.resize_unsigned(width), flags, |low, sign| low.resize(a.width(), sign) != *a)
}

/// Widened with the sign, or truncated.
pub fn resize_signed(a: &Int, Width(width): Width) -> Int {
    a.resize_signed(width)
}

/// Widened with zeros, or truncated.
pub fn resize_unsigned(a: &Int, Width(width): Width, flags: Flags) -> Option<Int> {
    (!flags.contains(Flags::NNEG) || !a.is_negative()).then(|| a.resize_unsigned(width))
}

/// The magnitude, wrapped.
pub fn abs(a: &Int) -> Int {
    if a.is_negative() { a.neg() } else { a.clone() }
}

/// The number of zeros above the highest set bit.
pub fn leading_zeros(a: &Int) -> Int {
    Int::new(a.width(), a.leading_zeros().into())
}

/// The number of zeros below the lowest set bit.
pub fn trailing_zeros(a: &Int) -> Int {
    Int::new(a.width(), a.trailing_zeros().into())
}

/// The number of set bits.
pub fn count_ones(a: &Int) -> Int {
    Int::new(a.width(), a.count_ones().into())
}

/// A signed power, rounded toward zero. Poison for a negative power of zero.
pub fn pow(base: &Int, exponent: &Int) -> Option<Int> {
    let width = base.width();
    if exponent.is_negative() && !abs(base).is_one() {
        return (!base.is_zero()).then(|| Int::new(width, 0));
    }
    let bits = (0..width - exponent.leading_zeros()).rev().map(|bit| exponent.shr(bit, Unsigned).trailing_zeros() == 0);
    Some(bits.fold(Int::new(width, 1), |power, odd| if odd { power.mul(&power).mul(base) } else { power.mul(&power) }))
}
