//! A float of any format, held as its bits.

use rustc_apfloat::ieee::{Double, Quad, X87DoubleExtended};
use rustc_apfloat::{Float as _, FloatConvert};

use super::{FloatFormat, Int, Rounding};

/// A float of any format. Equality is of bits: `0.0` differs from `-0.0`, and a NaN equals itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Float {
    format: FloatFormat,
    /// Two halves, because a `u128` would double the alignment of every scalar.
    halves: [u64; 2],
}

impl Float {
    /// The float with these bits.
    #[inline]
    pub fn from_bits(format: FloatFormat, bits: u128) -> Self {
        Self { format, halves: [bits as u64, (bits >> 64) as u64] }
    }

    /// The float with the bits of `int`, which has the format's width.
    pub fn from_int_bits(format: FloatFormat, int: &Int) -> Self {
        let wide = || u128::try_from(int.unsigned()).expect("no format is wider than 128 bits");
        Self::from_bits(format, int.to_u64().map_or_else(wide, u128::from))
    }

    /// The nearest float to `value`, ties to even.
    #[inline]
    pub fn from_f64(format: FloatFormat, value: f64) -> Self {
        let double = || Double::from_bits(value.to_bits().into());
        let bits = match format {
            FloatFormat::F32 => (value as f32).to_bits().into(),
            FloatFormat::F64 => value.to_bits().into(),
            FloatFormat::F80 => convert::<_, X87DoubleExtended>(double()).to_bits(),
            FloatFormat::F128 => convert::<_, Quad>(double()).to_bits(),
            _ => format.encode(value, Rounding::NearestEven).into(),
        };
        Self::from_bits(format, bits)
    }

    /// Its format.
    #[inline]
    pub fn format(self) -> FloatFormat {
        self.format
    }

    /// Its encoding.
    #[inline]
    pub fn bits(self) -> u128 {
        u128::from(self.halves[1]) << 64 | u128::from(self.halves[0])
    }

    /// Its encoding, as an integer of the same width.
    pub fn int_bits(self) -> Int {
        let width = self.format.width();
        if width <= 64 { Int::from_u64(width, self.halves[0]) } else { Int::from_big(width, &self.bits().into()) }
    }

    /// The nearest `f64`, which is exact unless the format is wider.
    #[inline]
    pub fn to_f64(self) -> f64 {
        match self.format {
            FloatFormat::F32 => f32::from_bits(self.halves[0] as u32).into(),
            FloatFormat::F64 => f64::from_bits(self.halves[0]),
            FloatFormat::F80 | FloatFormat::F128 => {
                f64::from_bits(convert::<_, Double>(self.to_quad()).to_bits() as u64)
            }
            format => format.decode(self.halves[0]),
        }
    }

    /// The exact value, in the format that holds all the others.
    pub(super) fn to_quad(self) -> Quad {
        match self.format {
            FloatFormat::F128 => Quad::from_bits(self.bits()),
            FloatFormat::F80 => convert(X87DoubleExtended::from_bits(self.bits())),
            _ => convert(Double::from_bits(self.to_f64().to_bits().into())),
        }
    }

    /// Scientific notation with six significant digits, as LLVM writes it: `1.000000e+00`. A format wider than `f64`
    /// has it only where it is exact.
    pub fn short_decimal(self) -> Option<String> {
        let text = format!("{:#padding$.6}", self.to_quad(), padding = 0);
        (self.format.width() <= 64 || text.parse::<Quad>().is_ok_and(|read| read == self.to_quad())).then_some(text)
    }

    /// As many digits as tell the format's numbers apart, as LLVM writes them: `3.14159274`, `1.0E+30`.
    pub fn full_decimal(self) -> String {
        let digits = 2 + self.format.precision() as usize * 59 / 196;
        format!("{:.digits$}", self.to_quad())
    }
}

fn convert<A: FloatConvert<B>, B: rustc_apfloat::Float>(value: A) -> B {
    value.convert(&mut false).value
}
