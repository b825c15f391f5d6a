//! Values as bytes, and bytes as values.

use secateur_dialects::ll::{Ty, is_pointer};
use secateur_ir::{Int, List, Scalar, Type, recurse};

use super::heap::Byte;
use super::{Program, scalar};
use crate::interpret::Step;
use crate::value::{Datum, Number};

impl Program<'_> {
    /// How many bytes a value of type `ty` takes.
    pub(super) fn store_size(&self, ty: Type) -> Step<u64> {
        self.member_count(ty)?;
        self.layout.store_size(ty).ok_or_else(|| self.unsupported(ty))
    }

    /// The bits of a number or a pointer.
    pub(super) fn number(&self, ty: Type) -> Number {
        Number::of(self.ir, ty).unwrap_or(Number::Int(64))
    }

    /// The type of a member, and its bytes within the whole.
    pub(super) fn place(&self, ty: Type, index: usize) -> Step<(Type, std::ops::Range<usize>)> {
        let member = self.member_type(ty, index);
        let is_packed =
            matches!(Ty::of(self.ir, ty), Ty::Vector { .. }) && !self.number(member).width().is_multiple_of(8);
        let bytes = self.layout.offset(ty, index as i64).zip(self.layout.store_size(member)).filter(|_| !is_packed);
        bytes
            .map(|(start, len)| (member, start as usize..start as usize + len as usize))
            .ok_or_else(|| self.unsupported(ty))
    }

    /// Puts `value` in `bytes`, which are as many as its type takes.
    pub(super) fn encode(&self, ty: Type, value: &Datum, bytes: &mut [Byte]) -> Step {
        if let Some(count) = self.member_count(ty)? {
            bytes.fill(Byte::UNDEF);
            return (0..count).try_for_each(|index| {
                let (member, range) = self.place(ty, index)?;
                recurse(|| self.encode(member, &value.member(index), &mut bytes[range]))
            });
        }
        let (bits, is_nan) = match scalar(value) {
            Scalar::Int(int) => (int, false),
            Scalar::Float(float) => (float.int_bits(), float.is_nan()),
            Scalar::Poison => {
                bytes.fill(Byte::Poison);
                return Ok(());
            }
        };
        let byte =
            |int: &Int, at: usize| int.shr(at as u32 * 8, secateur_ir::Sign::Unsigned).resize_unsigned(8).to_u64();
        let byte = |int, at| byte(int, at).unwrap_or_default() as u8;
        for (at, slot) in bytes.iter_mut().enumerate() {
            let own = byte(&bits, at);
            *slot = match value {
                Datum::Pointer(_) => Byte::Address(own),
                _ if is_nan => Byte::Open(own),
                Datum::Open(open) => open.bits.as_ref().map_or(Byte::Open(own), |open| Byte::Bits(own, byte(open, at))),
                _ => Byte::Bits(own, 0),
            };
        }
        Ok(())
    }

    /// The value of type `ty` that `bytes` hold.
    pub(super) fn decode(&self, ty: Type, bytes: &[Byte]) -> Step<Datum> {
        if let Some(count) = self.member_count(ty)? {
            let member =
                |index| self.place(ty, index).and_then(|(ty, range)| recurse(|| self.decode(ty, &bytes[range])));
            return (0..count).map(member).collect::<Step<_>>().map(Datum::Members);
        }
        let (mut values, mut undefined, mut is_open) = (List::new(), List::new(), false);
        for &byte in bytes {
            let (value, bits) = match byte {
                Byte::Poison => return Ok(Datum::POISON),
                Byte::Bits(value, bits) => (value, bits),
                Byte::Open(value) | Byte::Address(value) => (value, 0),
            };
            is_open |= !matches!(byte, Byte::Bits(..));
            values.push(value);
            undefined.push(bits);
        }
        let number = self.number(ty);
        let [value, undefined] = [values, undefined].map(|bytes| Int::from_le_bytes(number.width(), &bytes));
        let is_address = bytes.iter().all(|byte| matches!(byte, Byte::Address(_))) && is_pointer(self.ir, ty);
        Ok(match value.to_u64().filter(|_| is_address) {
            Some(address) => Datum::Pointer(address),
            None => Datum::with_open_bits(number.with_bits(value), undefined).open_if(is_open),
        })
    }
}
