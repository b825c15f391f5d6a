//! The float formats, and the encoding of the narrow ones.

/// Which of the two neighbours stands for a number that a format cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    /// The nearer, or in a tie the even one.
    NearestEven,
    /// The lesser.
    Down,
    /// The greater.
    Up,
    /// The one nearer to zero.
    TowardZero,
    /// The nearer, or in a tie the one farther from zero.
    NearestAway,
}

impl Rounding {
    /// Rounds to a whole number.
    #[inline]
    pub(super) fn to_whole(self, value: f64) -> f64 {
        match self {
            Self::NearestEven => value.round_ties_even(),
            Self::Down => value.floor(),
            Self::Up => value.ceil(),
            Self::TowardZero => value.trunc(),
            Self::NearestAway => value.round(),
        }
    }
}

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
    ($($format:ident $name:literal $width:literal $fraction:literal $bias:literal $special:ident,)*) => {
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
            Layout { name: $name, width: $width, fraction_bits: $fraction, bias: $bias, specials: Specials::$special },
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
    #[inline]
    fn layout(self) -> &'static Layout {
        &LAYOUTS[self as usize]
    }

    /// Its name in MLIR.
    pub fn name(self) -> &'static str {
        self.layout().name
    }

    /// The number of bits in a value.
    #[inline]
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

    /// Whether it holds every value of `other`.
    pub fn contains(self, other: Self) -> bool {
        let (wide, narrow) = (self.layout(), other.layout());
        let lowest_bit = |layout: &Layout| -layout.bias - layout.fraction_bits as i32;
        self == other
            || (self.has_infinity()
                && wide.fraction_bits >= narrow.fraction_bits
                && wide.bias
                    >= narrow.bias + i32::from(!other.has_infinity() && narrow.specials != Specials::PowerOfTwo)
                && lowest_bit(wide) <= lowest_bit(narrow) - i32::from(narrow.specials == Specials::PowerOfTwo))
    }

    /// Whether it holds every integer whose magnitude is at most two to the `bits`.
    pub fn contains_integers(self, bits: u32) -> bool {
        self.has_infinity() && bits <= self.precision() && bits as i32 <= self.layout().bias
    }

    /// The bit that tells the number `bits` from its negation. Zero if it has no such bit.
    #[inline]
    pub(super) fn sign_mask(self, bits: u128) -> u128 {
        let mask = 1 << (self.width() - 1);
        match self.layout().specials {
            Specials::PowerOfTwo => 0,
            Specials::NanIsNegativeZero if bits & !mask == 0 => 0,
            _ => mask,
        }
    }

    /// The smallest positive number that has full precision, for a format no wider than `f64`.
    pub(super) fn smallest_normal(self) -> f64 {
        power_of_two(i32::from(self != Self::F8E8M0FNU) - self.layout().bias)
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

    /// The code of `value`, for a format narrower than `f64`. What is rounded to something too large becomes
    /// infinity, or failing that NaN, or failing that the largest number.
    pub(super) fn encode(self, value: f64, rounding: Rounding) -> u64 {
        let layout = self.layout();
        let sign = if value.is_sign_negative() { layout.sign_bit() } else { 0 };
        let exponent = (value.abs().to_bits() >> 52) as i32 - 1023;
        if layout.specials == Specials::PowerOfTwo {
            let round_up = (value.to_bits() >> 51 & 1) as i32;
            return if value < 0.0 { 0xff } else { (exponent + round_up + layout.bias).clamp(0, 0xff) as u64 };
        }
        let lowest = 1 - layout.bias;
        let exponent = exponent.clamp(lowest, 1023);
        let steps = rounding.to_whole(value / power_of_two(exponent - layout.fraction_bits as i32)).abs();
        let toward_zero = [Rounding::TowardZero, if sign == 0 { Rounding::Down } else { Rounding::Up }];
        let magnitude = (((exponent - lowest) as u64) << layout.fraction_bits).saturating_add(steps as u64);
        match layout.specials {
            Specials::NanIsNegativeZero if magnitude == 0 => 0,
            _ if value.is_finite() && magnitude <= layout.largest() => sign | magnitude,
            _ if value.is_finite() && toward_zero.contains(&rounding) => sign | layout.largest(),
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
