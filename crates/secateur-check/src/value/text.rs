//! Numbers as the command line takes and prints them.

use std::fmt;

use num_bigint::BigInt;
use secateur_ir::{Context, Float, FloatFormat, Int, Scalar, Type};

/// Shows an integer signed, and a float with the fewest digits that read back.
pub(crate) struct Decimal<'a>(pub &'a Scalar);

impl fmt::Display for Decimal<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let float = match self.0 {
            Scalar::Poison => return f.write_str("poison"),
            Scalar::Int(int) => return int.signed().fmt(f),
            Scalar::Float(float) => *float,
        };
        match float.to_f64() {
            value if value.is_nan() => f.write_str("nan"),
            value if float.format().width() <= 32 => write!(f, "{:?}", value as f32),
            value if Float::from_f64(float.format(), value) == float => write!(f, "{value:?}"),
            _ => f.write_str(&float.full_decimal()),
        }
    }
}

/// The number of type `ty` that `text` spells. Hexadecimal digits give the bits of a float.
pub(crate) fn parse_scalar(cx: &Context, ty: Type, text: &str) -> Option<Scalar> {
    let width = cx.bit_width(ty);
    let int = |digits: &str, radix| {
        let (value, width) = (BigInt::parse_bytes(digits.as_bytes(), radix)?, width?);
        Some(Int::from_big(width, &value)).filter(|int| int.signed() == value || int.unsigned() == value)
    };
    Some(match (text, text.strip_prefix("0x"), cx.float_format(ty)) {
        ("poison", ..) => Scalar::Poison,
        ("true" | "false", ..) if width == Some(1) => (text == "true").into(),
        (_, Some(digits), Some(format)) => Float::from_int_bits(format, &int(digits, 16)?).into(),
        (_, Some(digits), None) => int(digits, 16)?.into(),
        (_, None, Some(FloatFormat::F32)) => Float::from_f64(FloatFormat::F32, text.parse::<f32>().ok()?.into()).into(),
        (_, None, Some(format)) => Float::from_f64(format, text.parse().ok()?).into(),
        (_, None, None) => int(text, 10)?.into(),
    })
}

/// Writes `elements`, which fill `shape`, as nested lists.
pub(crate) fn write_nested<T: fmt::Display>(
    f: &mut fmt::Formatter<'_>,
    shape: &[i64],
    elements: impl Iterator<Item = T>,
) -> fmt::Result {
    if shape.contains(&0) {
        return f.write_str("[]");
    }
    f.write_str(&"[".repeat(shape.len()))?;
    for (position, element) in elements.enumerate() {
        if position > 0 {
            let blocks = shape.iter().rev().scan(1, |block, &size| {
                *block *= size as usize;
                Some(*block)
            });
            let ended = blocks.take_while(|&block| position % block == 0).count();
            write!(f, "{}, {}", "]".repeat(ended), "[".repeat(ended))?;
        }
        element.fmt(f)?;
    }
    f.write_str(&"]".repeat(shape.len()))
}
