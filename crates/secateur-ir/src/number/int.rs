//! Two's-complement integers of any fixed width.

use std::cmp::Ordering;

use num_bigint::Sign::{Minus, Plus};
use num_bigint::{BigInt, BigUint};

/// How an operation reads the highest bit of an integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    /// As a sign.
    Signed,
    /// As a digit.
    Unsigned,
}

/// A bit pattern of fixed width. Arithmetic wraps, and each operation says whether it reads a sign.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Int {
    width: u32,
    bits: Bits,
}

/// Bits above the width are zero. `Wide` is for widths above 64 only.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Bits {
    Word(u64),
    Wide(Box<BigUint>),
}

/// Operations that give the same low bits whatever the sign, on words and on big integers.
macro_rules! wrapping {
    ($($(#[$doc:meta])* $name:ident: $word:expr, $wide:tt;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name(&self, other: &Self) -> Self {
            match (&self.bits, &other.bits) {
                (&Bits::Word(a), &Bits::Word(b)) => Self::from_u64(self.width, $word(a, b)),
                _ => Self::from_big(self.width, &(self.unsigned() $wide other.unsigned())),
            }
        }
    )*};
}

impl Int {
    /// `value`, sign-extended or truncated to `width`.
    #[inline]
    pub fn new(width: u32, value: i64) -> Self {
        if width <= 64 { Self::from_u64(width, value as u64) } else { Self::from_big(width, &value.into()) }
    }

    /// `value`, zero-extended or truncated to `width`.
    #[inline]
    pub fn from_u64(width: u32, value: u64) -> Self {
        let bits = match 64u32.checked_sub(width) {
            Some(spare) => Bits::Word(value & u64::MAX.unbounded_shr(spare)),
            None => Bits::Wide(Box::new(value.into())),
        };
        Self { width, bits }
    }

    /// `value` modulo two to the `width`.
    pub fn from_big(width: u32, value: &BigInt) -> Self {
        let fits = value.sign() != Minus && value.bits() <= width.into();
        let wrapped = if fits { value.clone() } else { value & ((BigInt::from(1) << width) - 1) }.into_parts().1;
        if width <= 64 {
            return Self::from_u64(width, wrapped.iter_u64_digits().next().unwrap_or(0));
        }
        Self { width, bits: Bits::Wide(Box::new(wrapped)) }
    }

    /// The integer stored in `bytes`, least significant first.
    pub fn from_le_bytes(width: u32, bytes: &[u8]) -> Self {
        if bytes.len() > 8 {
            return Self::from_big(width, &BigInt::from_bytes_le(Plus, bytes));
        }
        Self::from_u64(width, bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)))
    }

    /// Appends the low `len` bytes, least significant first.
    pub fn write_le_bytes(&self, len: usize, out: &mut Vec<u8>) {
        let end = out.len() + len;
        match &self.bits {
            Bits::Word(word) => out.extend_from_slice(&word.to_le_bytes()),
            Bits::Wide(wide) => out.extend(wide.to_bytes_le()),
        }
        out.resize(end, 0);
    }

    /// The smallest value when read as signed.
    pub fn signed_min(width: u32) -> Self {
        Self::new(width, 1).shl(width.saturating_sub(1))
    }

    /// The largest value when read as signed.
    pub fn signed_max(width: u32) -> Self {
        Self::signed_min(width).not()
    }

    /// The number of bits.
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The value read as unsigned.
    pub fn unsigned(&self) -> BigInt {
        match &self.bits {
            Bits::Word(word) => (*word).into(),
            Bits::Wide(wide) => BigUint::clone(wide).into(),
        }
    }

    /// The value read as signed.
    pub fn signed(&self) -> BigInt {
        if self.is_negative() { self.unsigned() - (BigInt::from(1) << self.width) } else { self.unsigned() }
    }

    /// The value read as unsigned, if it fits.
    #[inline]
    pub fn to_u64(&self) -> Option<u64> {
        match &self.bits {
            Bits::Word(word) => Some(*word),
            Bits::Wide(wide) => u64::try_from(&**wide).ok(),
        }
    }

    /// The value read as signed, if it fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self.bits {
            Bits::Word(word) => Some((word as i64).unbounded_shl(64 - self.width).unbounded_shr(64 - self.width)),
            Bits::Wide(_) => i64::try_from(self.signed()).ok(),
        }
    }

    /// Whether no bit is set.
    #[inline]
    pub fn is_zero(&self) -> bool {
        self.to_u64() == Some(0)
    }

    /// Whether the lowest bit alone is set.
    #[inline]
    pub fn is_one(&self) -> bool {
        self.to_u64() == Some(1)
    }

    /// Whether every bit is set.
    #[inline]
    pub fn is_all_ones(&self) -> bool {
        self.to_i64() == Some(-1)
    }

    /// Whether the highest bit is set.
    #[inline]
    pub fn is_negative(&self) -> bool {
        match &self.bits {
            Bits::Word(word) => word.unbounded_shr(self.width.wrapping_sub(1)) == 1,
            Bits::Wide(wide) => wide.bits() == self.width.into(),
        }
    }

    wrapping! {
        /// The wrapped sum.
        add: u64::wrapping_add, +;
        /// The wrapped difference.
        sub: u64::wrapping_sub, -;
        /// The wrapped product.
        mul: u64::wrapping_mul, *;
        /// The bits set in both.
        and: std::ops::BitAnd::bitand, &;
        /// The bits set in either.
        or: std::ops::BitOr::bitor, |;
        /// The bits set in exactly one.
        xor: std::ops::BitXor::bitxor, ^;
    }

    /// Every bit flipped.
    pub fn not(&self) -> Self {
        self.xor(&Self::new(self.width, -1))
    }

    /// The wrapped negation.
    pub fn neg(&self) -> Self {
        Self::new(self.width, 0).sub(self)
    }

    /// Shifted left, with zeros coming in.
    pub fn shl(&self, amount: u32) -> Self {
        match self.bits {
            Bits::Word(word) => Self::from_u64(self.width, word.unbounded_shl(amount)),
            Bits::Wide(_) => Self::from_big(self.width, &(self.unsigned() << amount.min(self.width))),
        }
    }

    /// Shifted right, with zeros or the sign coming in.
    #[inline]
    pub fn shr(&self, amount: u32, sign: Sign) -> Self {
        match self.small(sign) {
            Some(small) => Self::from_u64(self.width, (small >> amount.min(64)) as u64),
            None => Self::from_big(self.width, &(self.big(sign) >> amount)),
        }
    }

    /// The high half of the product.
    #[inline]
    pub fn mul_high(&self, other: &Self, sign: Sign) -> Self {
        match (self.small(sign), other.small(sign)) {
            (Some(a), Some(b)) => Self::from_u64(self.width, (a.wrapping_mul(b) >> self.width) as u64),
            _ => Self::from_big(self.width, &((self.big(sign) * other.big(sign)) >> self.width)),
        }
    }

    /// The wrapped quotient, rounded toward zero, and the remainder. `None` if `other` is zero.
    #[inline]
    pub fn div_rem(&self, other: &Self, sign: Sign) -> Option<(Self, Self)> {
        let quotient = match (self.small(sign), other.small(sign)) {
            _ if other.is_zero() => return None,
            (Some(a), Some(b)) => Self::from_u64(self.width, (a / b) as u64),
            _ => Self::from_big(self.width, &(self.big(sign) / other.big(sign))),
        };
        let remainder = self.sub(&quotient.mul(other));
        Some((quotient, remainder))
    }

    /// The number of zeros above the highest set bit.
    pub fn leading_zeros(&self) -> u32 {
        match &self.bits {
            Bits::Word(word) => word.leading_zeros() + self.width - 64,
            Bits::Wide(wide) => self.width - wide.bits() as u32,
        }
    }

    /// The number of zeros below the lowest set bit.
    pub fn trailing_zeros(&self) -> u32 {
        match &self.bits {
            Bits::Word(word) => word.trailing_zeros().min(self.width),
            Bits::Wide(wide) => wide.trailing_zeros().map_or(self.width, |count| count as u32),
        }
    }

    /// The number of set bits.
    pub fn count_ones(&self) -> u32 {
        match &self.bits {
            Bits::Word(word) => word.count_ones(),
            Bits::Wide(wide) => wide.count_ones() as u32,
        }
    }

    /// The value, if the width is at most 64.
    #[inline]
    pub(super) fn small(&self, sign: Sign) -> Option<i128> {
        match (&self.bits, sign) {
            (Bits::Word(word), Sign::Unsigned) => Some((*word).into()),
            (Bits::Word(_), Sign::Signed) => self.to_i64().map(i128::from),
            (Bits::Wide(_), _) => None,
        }
    }

    pub(super) fn big(&self, sign: Sign) -> BigInt {
        if sign == Sign::Signed { self.signed() } else { self.unsigned() }
    }

    /// The smallest and the largest value.
    pub fn limits(width: u32, sign: Sign) -> (Self, Self) {
        let least = if sign == Sign::Signed { Self::signed_min(width) } else { Self::new(width, 0) };
        let greatest = least.not();
        (least, greatest)
    }

    /// Truncated or extended to `width`.
    #[inline]
    pub fn resize(&self, width: u32, sign: Sign) -> Self {
        if sign == Sign::Signed { self.resize_signed(width) } else { self.resize_unsigned(width) }
    }

    /// The order of the two.
    #[inline]
    pub fn compare(&self, other: &Self, sign: Sign) -> Ordering {
        if sign == Sign::Signed { self.cmp_signed(other) } else { self.cmp_unsigned(other) }
    }

    /// Truncated or zero-extended to `width`.
    #[inline]
    pub fn resize_unsigned(&self, width: u32) -> Self {
        self.to_u64().map_or_else(|| Self::from_big(width, &self.unsigned()), |word| Self::from_u64(width, word))
    }

    /// Truncated or sign-extended to `width`.
    #[inline]
    pub fn resize_signed(&self, width: u32) -> Self {
        self.to_i64().map_or_else(|| Self::from_big(width, &self.signed()), |word| Self::new(width, word))
    }

    /// The order of the two, read as unsigned.
    #[inline]
    pub fn cmp_unsigned(&self, other: &Self) -> Ordering {
        match (&self.bits, &other.bits) {
            (Bits::Word(a), Bits::Word(b)) => a.cmp(b),
            _ => self.unsigned().cmp(&other.unsigned()),
        }
    }

    /// The order of the two, read as signed.
    #[inline]
    pub fn cmp_signed(&self, other: &Self) -> Ordering {
        other.is_negative().cmp(&self.is_negative()).then_with(|| self.cmp_unsigned(other))
    }
}
