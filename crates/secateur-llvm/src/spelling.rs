//! How strings and floats are spelled, in both directions.

use secateur_ir::{Float, FloatFormat};

/// The keyword of each float type, and the letter after the `0x` of its own hexadecimal form.
pub const FLOAT_TYPES: [(&str, FloatFormat, &str); 6] = [
    ("double", FloatFormat::F64, ""),
    ("float", FloatFormat::F32, ""),
    ("half", FloatFormat::F16, "H"),
    ("bfloat", FloatFormat::BF16, "R"),
    ("x86_fp80", FloatFormat::F80, "K"),
    ("fp128", FloatFormat::F128, "L"),
];

/// The entry of [`FLOAT_TYPES`] for `format`.
pub fn float_type(format: FloatFormat) -> (&'static str, FloatFormat, &'static str) {
    *FLOAT_TYPES.iter().find(|entry| entry.1 == format).expect("LLVM has the format")
}

/// The bytes that the inside of a string stands for.
pub fn unescape(mut text: &[u8]) -> Vec<u8> {
    let (mut bytes, digit) = (Vec::with_capacity(text.len()), |byte: u8| char::from(byte).to_digit(16));
    while let Some(backslash) = memchr::memchr(b'\\', text) {
        bytes.extend_from_slice(&text[..backslash]);
        let (byte, len) = match text[backslash + 1..] {
            [b'\\', ..] => (b'\\', 2),
            [high, low, ..] if let Some((high, low)) = digit(high).zip(digit(low)) => ((high << 4 | low) as u8, 3),
            _ => (b'\\', 1),
        };
        bytes.push(byte);
        text = &text[backslash + len..];
    }
    bytes.extend_from_slice(text);
    bytes
}

/// Whether a string holds `byte` as it is.
pub fn is_plain(byte: u8) -> bool {
    matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\'
}

/// Appends `bytes` as a string, with its quotes.
pub fn quote(bytes: &[u8], out: &mut Vec<u8>) {
    const DIGITS: &[u8; 16] = b"0123456789ABCDEF";
    out.push(b'"');
    for &byte in bytes {
        match byte {
            b'\\' => out.extend_from_slice(b"\\\\"),
            _ if is_plain(byte) => out.push(byte),
            _ => out.extend([b'\\', DIGITS[usize::from(byte >> 4)], DIGITS[usize::from(byte & 15)]]),
        }
    }
    out.push(b'"');
}

/// How many more bits of fraction a `double` has than a `float`.
const EXTRA_BITS: u32 = 29;

/// The bits of `float` as a `double`. A conversion by the hardware would make a signalling NaN quiet.
fn double_bits(float: Float) -> u64 {
    let (value, bits) = (float.to_f64(), float.bits() as u64);
    match float.format() {
        FloatFormat::F64 => bits,
        FloatFormat::F32 if value.is_nan() => bits >> 31 << 63 | 0x7ff << 52 | (bits & 0x7f_ffff) << EXTRA_BITS,
        _ => value.to_bits(),
    }
}

/// The float of `format` that is exactly the `double` with these bits.
fn from_double_bits(format: FloatFormat, bits: u64) -> Option<Float> {
    let float = match format {
        FloatFormat::F80 | FloatFormat::F128 => return None,
        FloatFormat::F64 => Float::from_bits(format, bits.into()),
        FloatFormat::F32 if f64::from_bits(bits).is_nan() => {
            Float::from_bits(format, (bits >> 63 << 31 | 0xff << 23 | bits >> EXTRA_BITS & 0x7f_ffff).into())
        }
        _ => Float::from_f64(format, f64::from_bits(bits)),
    };
    (double_bits(float) == bits).then_some(float)
}

/// The float of `format` that `text` spells exactly.
pub fn read_float(format: FloatFormat, text: &str) -> Option<Float> {
    let Some(hex) = text.strip_prefix("0x") else {
        return from_double_bits(format, text.parse::<f64>().ok().filter(|_| text.contains('.'))?.to_bits());
    };
    match hex.strip_prefix(float_type(format).2).filter(|digits| digits.len() < hex.len()) {
        Some(digits) if digits.len() * 4 > format.width() as usize => None,
        Some(digits) => {
            Some(Float::from_bits(format, in_written_order(format, u128::from_str_radix(digits, 16).ok()?)))
        }
        None => from_double_bits(format, u64::from_str_radix(hex, 16).ok()?),
    }
}

/// An `fp128` is written with its low half first.
fn in_written_order(format: FloatFormat, bits: u128) -> u128 {
    if format == FloatFormat::F128 { bits.rotate_left(64) } else { bits }
}

/// `float` in decimal if seven digits are exact, and else in hexadecimal.
pub fn float_text(float: Float) -> String {
    let (format, value) = (float.format(), float.to_f64());
    let (letter, digits) = (float_type(format).2, format.width() as usize / 4);
    if !letter.is_empty() {
        return format!("0x{letter}{:0digits$X}", in_written_order(format, float.bits()));
    }
    let decimal = format!("{value:.6e}");
    match decimal.split_once('e').and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?))) {
        Some((digits, exponent)) if decimal.parse() == Ok(value) => format!("{digits}e{exponent:+03}"),
        _ => format!("0x{:016X}", double_bits(float)),
    }
}

#[test]
fn every_float_reads_back_with_the_same_bits() {
    for (_, format, _) in FLOAT_TYPES {
        let (mask, mut bits) = (u128::MAX >> (128 - format.width()), 1u128);
        for _ in 0..3000 {
            bits = bits.wrapping_mul(0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645).wrapping_add(1);
            for bits in [bits >> 7, bits | 0x7f80_0000, bits << (format.width() - 13)] {
                let float = Float::from_bits(format, bits & mask);
                assert_eq!(read_float(format, &float_text(float)), Some(float));
            }
        }
    }
}
