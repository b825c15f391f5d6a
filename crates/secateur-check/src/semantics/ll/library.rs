//! The part of C's library that small programs need.

use secateur_ir::{Int, Scalar};

use super::addresses::word;
use super::heap::{self, Byte};
use super::{decisive, scalar};
use crate::interpret::{Fault, Machine, Step, Symbol};
use crate::value::{Datum, Number, Origin};

/// How the names of the functions start that an optimiser may know, besides those of mathematics.
const PREFIXES: &str = "_Zd _Zn __ aligned_alloc ato bcmp bcopy bzero ffs fls fput fwrite getc hton isascii isdigit \
    mem ntoh posix_memalign putc realloc stp str toascii valloc wcs";
/// Those may end in `f` or `l`.
const MATHEMATICS: &str = "abs acos acosh asin asinh atan atan2 atanh cabs cbrt ceil copysign cos cosh erf exp exp10 \
    exp2 expm1 fabs fdim floor fma fmax fmin fmod frexp hypot ilogb labs ldexp llabs log log10 log1p log2 logb lrint \
    lround modf nan nearbyint nextafter pow remainder remquo rint round roundeven scalbn sin sinh sqrt tan tanh trunc";

/// Whether an optimiser may know the function by its name alone.
pub fn is_standard(name: &str) -> bool {
    name.ends_with("printf")
        || PREFIXES.split(' ').any(|prefix| name.starts_with(prefix))
        || MATHEMATICS.split(' ').any(|stem| matches!(name.strip_prefix(stem), Some("" | "f" | "l")))
}

/// The result of a declared function, if it is one of these.
pub fn call(m: &mut Machine, function: &Symbol, args: &[Datum]) -> Step<Option<Datum>> {
    let number = function.signature().1.first().map(|&ty| Number::of(function.ir, ty));
    let int = |value: i64| Datum::from(number.flatten().map(|number| number.convert(&Int::new(64, value).into())));
    let size = |m: &mut Machine, value| word(m, value, "a size");
    Ok(Some(match (function.name.as_str(), args, number) {
        ("malloc" | "_Znwm" | "_Znam", [len], Some(None)) => {
            size(m, len).and_then(|len| allocate(m, len, Byte::UNDEF))?
        }
        ("calloc", [count, len], Some(None)) => {
            let len = size(m, count)?.saturating_mul(size(m, len)?);
            allocate(m, len, Byte::ZERO)?
        }
        ("realloc", [old, len], Some(None)) => {
            let (len, mut bytes) = (size(m, len)?, free(m, old)?);
            let new = heap::allocate(m, len, Origin::Heap, Byte::UNDEF)?;
            bytes.resize(len as usize, Byte::UNDEF);
            m.heap.write(new, len)?.copy_from_slice(&bytes);
            Datum::Pointer(new)
        }
        ("free" | "_ZdlPv" | "_ZdaPv" | "_ZdlPvm" | "_ZdaPvm", [old, ..], None) => {
            free(m, old).map(|_| Datum::POISON)?
        }
        ("strlen", [text], Some(Some(_))) => int(string(m, text)?.len() as i64),
        // Only the sign is fixed.
        ("strcmp", [a, b], Some(Some(_))) => string(m, a)
            .and_then(|a| Ok(a.cmp(&string(m, b)?)))
            .map(|order| int(order as i64).open_if(order.is_ne()))?,
        ("putchar", [letter], Some(Some(_))) => {
            let letter = word(m, letter, "the character")? as u8;
            print(m, &[letter]).map(|()| int(letter.into()))?
        }
        ("puts", [text], Some(Some(_))) => {
            string(m, text).and_then(|text| print(m, &[&text[..], b"\n"].concat())).map(|()| int(0).open_if(true))?
        }
        ("printf", [format, args @ ..], Some(Some(_))) => {
            let text = string(m, format).and_then(|format| formatted(m, &format, args))?;
            print(m, &text).map(|()| int(text.len() as i64))?
        }
        _ => return Ok(None),
    }))
}

fn allocate(m: &mut Machine, len: u64, fill: Byte) -> Step<Datum> {
    heap::allocate(m, len, Origin::Heap, fill).map(Datum::Pointer)
}

fn free(m: &mut Machine, pointer: &Datum) -> Step<Vec<Byte>> {
    let address = word(m, pointer, "the address")?;
    if address == 0 { Ok(Vec::new()) } else { m.heap.free(address) }
}

/// The bytes from `pointer` up to a zero.
fn string(m: &mut Machine, pointer: &Datum) -> Step<Vec<u8>> {
    let (address, mut text) = (word(m, pointer, "the address")?, Vec::new());
    loop {
        m.spend(1)?;
        let byte = m.heap.read(address + text.len() as u64, 1)?[0];
        m.is_arbitrary |= !matches!(byte, Byte::Bits(_, 0));
        match byte {
            Byte::Poison => return Err(Fault::undefined("a character is poison")),
            Byte::Bits(0, _) | Byte::Open(0) | Byte::Address(0) => return Ok(text),
            Byte::Bits(value, _) | Byte::Open(value) | Byte::Address(value) => text.push(value),
        }
    }
}

fn print(m: &mut Machine, text: &[u8]) -> Step {
    m.keep::<u8>(text.len()).map(|()| m.heap.output.extend(text))
}

/// What `printf` prints. Of the flags, only `0` and `-` are known.
fn formatted(m: &mut Machine, mut format: &[u8], args: &[Datum]) -> Step<Vec<u8>> {
    let (mut text, mut args) = (Vec::new(), args.iter());
    let refusal = || Fault::unsupported("cannot follow this format of printf");
    while let Some(start) = format.iter().position(|&byte| byte == b'%') {
        text.extend(&format[..start]);
        let rest = &format[start + 1..];
        let end = rest.iter().position(|byte| !b"0123456789-.lzj".contains(byte)).ok_or_else(refusal)?;
        let spec = String::from_utf8_lossy(&rest[..end]);
        let spec = spec.trim_end_matches(['l', 'z', 'j']);
        let (width, digits) = spec.split_once('.').map_or((spec, None), |(width, digits)| (width, Some(digits)));
        let count = |text: &str| format!("0{text}").parse::<u8>().map(usize::from).map_err(|_| refusal());
        let mut next = || args.next().ok_or_else(|| Fault::undefined("printf has too few arguments"));
        let mut piece = match (rest[end], digits) {
            (b'%', None) => b"%".to_vec(),
            (b's', None) => string(m, next()?)?,
            (b'c', None) => vec![word(m, next()?, "a character")? as u8],
            (b'd' | b'i', None) => decisive(m, next()?, "a number")?.signed().to_string().into(),
            (b'u', None) => word(m, next()?, "a number")?.to_string().into(),
            (b'x', None) => format!("{:x}", word(m, next()?, "a number")?).into(),
            (b'X', None) => format!("{:X}", word(m, next()?, "a number")?).into(),
            (b'f', _) => {
                let value = next().inspect(|value| m.is_arbitrary |= value.is_open()).map(scalar)?;
                let value = Scalar::float(&value).filter(|float| float.is_finite()).ok_or_else(refusal)?;
                format!("{:.*}", digits.map_or(Ok(6), count)?, value.to_f64()).into()
            }
            _ => return Err(refusal()),
        };
        let (at, filler) = match width.as_bytes() {
            [b'-', ..] => (piece.len(), b' '),
            [b'0', ..] => (piece.starts_with(b"-").into(), b'0'),
            _ => (0, b' '),
        };
        let padding = count(width.trim_start_matches('-'))?.saturating_sub(piece.len());
        piece.splice(at..at, std::iter::repeat_n(filler, padding));
        text.extend(piece);
        format = &rest[end + 1..];
    }
    Ok([&text, format].concat())
}
