//! Number literals, whose value depends on a type that may come later.

use num_bigint::{BigInt, Sign};
use secateur_ir::{Diagnostic, Float, Int, Result, Scalar, Signedness, Type, TypeKind};

use super::Parser;
use super::lexer::hex_digit;

#[derive(Clone, Copy)]
pub(super) struct Number<'a> {
    start: usize,
    negative: bool,
    form: Form,
    /// Without sign or `0x`.
    digits: &'a [u8],
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Decimal,
    Hex,
    Float,
}

impl Number<'_> {
    /// The type that it has if none is given.
    pub fn default_type(&self) -> Type {
        if self.form == Form::Float { Type::F64 } else { Type::I64 }
    }

    fn radix(&self) -> u32 {
        if self.form == Form::Hex { 16 } else { 10 }
    }

    #[inline]
    fn small(&self) -> Option<u64> {
        let step = |value: u64, &digit| value.checked_mul(self.radix().into())?.checked_add(hex_digit(digit)?.into());
        self.digits.iter().try_fold(0, step)
    }

    /// Its magnitude, if that fits `width` bits.
    fn magnitude(&self, width: u32) -> Option<Int> {
        if let Some(small) = self.small() {
            return (small.unbounded_shr(width) == 0).then(|| Int::from_u64(width, small));
        }
        // A digit holds more than three bits; checking first keeps a huge literal from taking quadratic time.
        let significant = self.digits.iter().skip_while(|&&digit| digit == b'0').count();
        let big = (significant <= width as usize / 3 + 1).then(|| BigInt::parse_bytes(self.digits, self.radix()))??;
        (big.sign() != Sign::Minus && big.bits() <= width.into()).then(|| Int::from_big(width, &big))
    }

    fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(self.start)
    }
}

/// The bytes that `0x` and pairs of hexadecimal digits stand for.
pub(super) fn decode_hex(text: &[u8]) -> Option<Vec<u8>> {
    let (pairs, []) = text.strip_prefix(b"0x")?.as_chunks::<2>() else { return None };
    let nibble = |digit: u8| (digit & 0xf) + 9 * (digit >> 6);
    let valid = pairs.as_flattened().iter().fold(true, |valid, digit| valid & digit.is_ascii_hexdigit());
    valid.then(|| pairs.iter().map(|&[high, low]| nibble(high) << 4 | nibble(low)).collect())
}

impl<'a> Parser<'a> {
    /// Whether a number comes next.
    pub fn next_is_number(&self) -> bool {
        self.peek().is_ascii_digit() || (self.peek() == b'-' && !self.next_is("->"))
    }

    pub(super) fn number(&mut self) -> Result<Number<'a>> {
        let (start, negative) = (self.pos, self.eat("-"));
        let digits_from = |at: usize| at + self.run(at, |byte| byte.is_ascii_digit()).len();
        let (mut form, mut first, mut end) = (Form::Decimal, self.pos, digits_from(self.pos));
        if end == first {
            return Err(self.unexpected("a number"));
        } else if self.text[first..].starts_with(b"0x") && self.byte(first + 2).is_ascii_hexdigit() {
            (form, first) = (Form::Hex, first + 2);
            end = first + self.run(first, |byte| byte.is_ascii_hexdigit()).len();
        } else if self.byte(end) == b'.' {
            (form, end) = (Form::Float, digits_from(end + 1));
            let exponent = end + 1 + usize::from(matches!(self.byte(end + 1), b'+' | b'-'));
            if matches!(self.byte(end), b'e' | b'E') && self.byte(exponent).is_ascii_digit() {
                end = digits_from(exponent);
            }
        }
        self.advance(end - self.pos);
        Ok(Number { start, negative, form, digits: &self.text[first..end] })
    }

    /// Takes an integer that fits an `i64`.
    pub fn integer(&mut self) -> Result<i64> {
        if !self.next_is_number() {
            return Err(self.unexpected("an integer"));
        }
        let number = self.number()?;
        let magnitude = number.small().filter(|_| number.form != Form::Float).map(i128::from);
        let value =
            magnitude.and_then(|magnitude| i64::try_from(if number.negative { -magnitude } else { magnitude }).ok());
        value.ok_or_else(|| number.error("expected an integer that fits 64 bits"))
    }

    /// Takes an integer from zero that fits a `u32`.
    pub fn count(&mut self) -> Result<u32> {
        let start = self.pos;
        u32::try_from(self.integer()?)
            .map_err(|_| Diagnostic::new("expected an integer from 0 that fits 32 bits").at(start))
    }

    /// Takes a number, `true` or `false`, as a value of the scalar type `ty`.
    pub fn scalar(&mut self, ty: Type) -> Result<Scalar> {
        if let Some(truth) = self.boolean() {
            let fits = self.cx.int_width(ty) == Some(1);
            return if fits { Ok(truth.into()) } else { Err(self.error("'true' and 'false' need the type i1")) };
        }
        let number = self.number()?;
        self.number_as(number, ty)
    }

    /// Takes `true` or `false`, if one comes next.
    pub fn boolean(&mut self) -> Option<bool> {
        if self.eat("true") { Some(true) } else { self.eat("false").then_some(false) }
    }

    pub(super) fn number_as(&self, number: Number, ty: Type) -> Result<Scalar> {
        let out_of_range = || number.error(format!("this number is out of range for '{}'", self.cx.show(ty)));
        let (width, signedness) = match (&self.cx[ty], number.form) {
            (&TypeKind::Float(format), Form::Float) => {
                let value = str::from_utf8(number.digits).ok().and_then(|digits| digits.parse::<f64>().ok());
                let value = value.ok_or_else(out_of_range)?;
                return Ok(Float::from_f64(format, if number.negative { -value } else { value }).into());
            }
            (&TypeKind::Float(format), Form::Hex) if !number.negative => {
                return Ok(
                    Float::from_int_bits(format, &number.magnitude(format.width()).ok_or_else(out_of_range)?).into()
                );
            }
            (TypeKind::Float(_), Form::Hex) => return Err(number.error("the bits of a float take no minus sign")),
            (TypeKind::Float(_), Form::Decimal) => return Err(number.error("a float needs a decimal point")),
            (&TypeKind::Int(width, signedness), Form::Decimal | Form::Hex) => (width, signedness),
            (TypeKind::Index, Form::Decimal | Form::Hex) => (64, Signedness::Signed),
            _ => return Err(number.error(format!("this is not a value of type '{}'", self.cx.show(ty)))),
        };
        let magnitude = number.magnitude(width).ok_or_else(out_of_range)?;
        let value = if number.negative { magnitude.neg() } else { magnitude };
        let fits = match (signedness, number.negative) {
            (Signedness::Unsigned, negative) => !negative,
            (_, true) => value.is_negative() || value.is_zero(),
            (Signedness::Signed, false) => !value.is_negative(),
            (Signedness::Signless, false) => true,
        };
        if fits { Ok(value.into()) } else { Err(out_of_range()) }
    }
}
