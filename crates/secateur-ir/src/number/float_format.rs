//! The float formats, and the encoding of the narrow ones.

/// What a format does with its highest codes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Specials {
    /// The top exponent holds the infinities and the NaNs.
    Ieee,
    /// No infinity; the code of all ones is NaN.
    NanIsAllOnes,
    /// No infinity and no negative zero, whose code is NaN.
    NanIsNegativeZero,
    /// Every code is a number.
    None,
    /// An exponent alone: no sign and no zero. The code of all ones is NaN.
    PowerOfTwo,
}

struct Layout {
    name: &'static str,
    width: u32,
    fraction_bits: u32,
    bias: i32,
    specials: Specials,
}

macro_rules! formats {
    ($($format:ident $name:literal $width:literal $fraction_bits:literal $bias:literal $specials:ident,)*) => {
        /// A way to encode floats in bits.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum FloatFormat {
            $(#[doc = concat!("`", $name, "`")] $format,)*
        }

        impl FloatFormat {
            /// Every format.
            pub const ALL: &[Self] = &[$(Self::$format),*];
        }

        const LAYOUTS: &[Layout] = &[$(
            Layout { name: $name, width: $width, fraction_bits: $fraction_bits, bias: $bias, specials: Specials::$specials },
        )*];
    };
}

formats! {
    // Name, width, fraction bits, exponent bias.
    F16           "f16"            16  10    15 Ieee,
    BF16          "bf16"           16   7   127 Ieee,
    F32           "f32"            32  23   127 Ieee,
    F64           "f64"            64  52  1023 Ieee,
    F80           "f80"            80  63 16383 Ieee,
    F128          "f128"          128 112 16383 Ieee,
    TF32          "tf32"           19  10   127 Ieee,
    F8E5M2        "f8E5M2"          8   2    15 Ieee,
    F8E4M3        "f8E4M3"          8   3     7 Ieee,
    F8E3M4        "f8E3M4"          8   4     3 Ieee,
    F8E4M3FN      "f8E4M3FN"        8   3     7 NanIsAllOnes,
    F8E5M2FNUZ    "f8E5M2FNUZ"      8   2    16 NanIsNegativeZero,
    F8E4M3FNUZ    "f8E4M3FNUZ"      8   3     8 NanIsNegativeZero,
    F8E4M3B11FNUZ "f8E4M3B11FNUZ"   8   3    11 NanIsNegativeZero,
    F8E8M0FNU     "f8E8M0FNU"       8   0   127 PowerOfTwo,
    F6E2M3FN      "f6E2M3FN"        6   3     1 None,
    F6E3M2FN      "f6E3M2FN"        6   2     3 None,
    F4E2M1FN      "f4E2M1FN"        4   1     1 None,
}

impl FloatFormat {
    fn layout(self) -> &'static Layout {
        &LAYOUTS[self as usize]
    }

    /// Its name in MLIR.
    pub fn name(self) -> &'static str {
        self.layout().name
    }

    /// The number of bits in a value.
    pub fn width(self) -> u32 {
        self.layout().width
    }

    /// The number of significant bits, the leading one included.
    pub fn precision(self) -> u32 {
        self.layout().fraction_bits + 1
    }

    /// Whether it can hold an infinity.
    pub fn has_infinity(self) -> bool {
        self.layout().specials == Specials::Ieee
    }

    /// Whether it can hold a NaN.
    pub fn has_nan(self) -> bool {
        self.layout().specials != Specials::None
    }

    /// The exact value of `bits`, for a format narrower than `f64`.
    pub(super) fn decode(self, bits: u64) -> f64 {
        let layout = self.layout();
        let (sign, magnitude) = (bits & layout.sign_bit() != 0, bits & (layout.sign_bit() - 1));
        let (exponent, fraction) = (magnitude >> layout.fraction_bits, magnitude & layout.fraction_mask());
        let value = match layout.specials {
            Specials::PowerOfTwo => {
                return if bits == 0xff { f64::NAN } else { power_of_two(bits as i32 - layout.bias) };
            }
            Specials::NanIsNegativeZero if bits == layout.sign_bit() => return f64::NAN,
            Specials::NanIsAllOnes if magnitude > layout.largest() => f64::NAN,
            Specials::Ieee if magnitude > layout.largest() => {
                f64::from_bits(f64::INFINITY.to_bits() | fraction << (52 - layout.fraction_bits))
            }
            _ => {
                let significand = fraction | u64::from(exponent != 0) << layout.fraction_bits;
                significand as f64 * power_of_two(exponent.max(1) as i32 - layout.bias - layout.fraction_bits as i32)
            }
        };
        if sign { -value } else { value }
    }

    /// The code nearest to `value`, ties to even, for a format narrower than `f64`. What is too large becomes
    /// infinity, or failing that NaN, or failing that the largest number.
    pub(super) fn encode(self, value: f64) -> u64 {
        let layout = self.layout();
        let sign = if value.is_sign_negative() { layout.sign_bit() } else { 0 };
        let exponent = (value.abs().to_bits() >> 52) as i32 - 1023;
        if layout.specials == Specials::PowerOfTwo {
            let round_up = (value.to_bits() >> 51 & 1) as i32;
            return if value < 0.0 { 0xff } else { (exponent + round_up + layout.bias).clamp(0, 0xff) as u64 };
        }
        let lowest = 1 - layout.bias;
        let exponent = exponent.clamp(lowest, 1023);
        let steps = (value.abs() / power_of_two(exponent - layout.fraction_bits as i32)).round_ties_even();
        let magnitude = (((exponent - lowest) as u64) << layout.fraction_bits).saturating_add(steps as u64);
        match layout.specials {
            Specials::NanIsNegativeZero if magnitude == 0 => 0,
            _ if value.is_finite() && magnitude <= layout.largest() => sign | magnitude,
            Specials::Ieee if value.is_nan() => {
                let payload = value.to_bits() >> (52 - layout.fraction_bits) & layout.fraction_mask();
                sign | (layout.largest() + 1) | payload | 1 << (layout.fraction_bits - 1)
            }
            Specials::Ieee | Specials::NanIsAllOnes => sign | (layout.largest() + 1),
            Specials::NanIsNegativeZero => layout.sign_bit(),
            Specials::None | Specials::PowerOfTwo => sign | layout.largest(),
        }
    }
}

impl Layout {
    fn sign_bit(&self) -> u64 {
        1 << (self.width - 1)
    }

    fn fraction_mask(&self) -> u64 {
        (1 << self.fraction_bits) - 1
    }

    /// The code of the largest finite number.
    fn largest(&self) -> u64 {
        match self.specials {
            Specials::Ieee => self.sign_bit() - 2 - self.fraction_mask(),
            Specials::NanIsAllOnes => self.sign_bit() - 2,
            _ => self.sign_bit() - 1,
        }
    }
}

fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

#[cfg(test)]
mod tests {
    use rustc_apfloat::{Float, FloatConvert, ieee};

    use super::FloatFormat;

    #[test]
    fn every_narrow_number_survives_decoding() {
        for &format in FloatFormat::ALL.iter().filter(|format| format.width() <= 19) {
            for bits in (0..1 << format.width()).filter(|&bits| !format.decode(bits).is_nan()) {
                assert_eq!(format.encode(format.decode(bits)), bits, "{format:?}");
            }
        }
    }

    #[test]
    fn rounding_agrees_with_apfloat() {
        for bits in (0..=u32::MAX).step_by(1 << 12).flat_map(|bits| [bits, bits + 1]) {
            let value = f64::from(f32::from_bits(bits));
            let wide = ieee::Double::from_bits(value.to_bits().into());
            let half: ieee::Half = wide.convert(&mut false).value;
            let byte: ieee::Float8E4M3FN = wide.convert(&mut false).value;
            assert_eq!(u128::from(FloatFormat::F16.encode(value)), half.to_bits(), "{value}");
            assert_eq!(u128::from(FloatFormat::F8E4M3FN.encode(value)), byte.to_bits(), "{value}");
        }
    }
}
