//! The types of numbers, apart from any context, and samples of each.

use fastrand::Rng;
use secateur_ir::{Context, Float, FloatFormat, Int, Scalar, Type};

/// The type of a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    /// An integer or index of this width.
    Int(u32),
    /// A float.
    Float(FloatFormat),
}

impl Number {
    /// What `ty` is, if it is a number.
    pub fn of(cx: &Context, ty: Type) -> Option<Self> {
        cx.int_width(ty).map(Self::Int).or_else(|| cx.float_format(ty).map(Self::Float))
    }

    /// The number of bits.
    pub fn width(self) -> u32 {
        match self {
            Self::Int(width) => width,
            Self::Float(format) => format.width(),
        }
    }

    /// The number with these bits, which have its width.
    #[inline]
    pub fn with_bits(self, bits: Int) -> Scalar {
        match self {
            Self::Int(_) => bits.into(),
            Self::Float(format) => Float::from_int_bits(format, &bits).into(),
        }
    }

    /// `value`, truncated, extended or rounded.
    pub(crate) fn convert(self, value: &Scalar) -> Scalar {
        match (self, value) {
            (Self::Int(width), Scalar::Int(int)) => int.resize_signed(width).into(),
            (Self::Int(width), Scalar::Float(float)) => Int::new(width, float.to_f64() as i64).into(),
            (Self::Float(format), Scalar::Int(int)) => Float::from_f64(format, int.to_i64().unwrap_or(0) as f64).into(),
            (Self::Float(format), Scalar::Float(float)) => Float::from_f64(format, float.to_f64()).into(),
            (_, Scalar::Poison) => Scalar::Poison,
        }
    }

    /// A number near zero: most often one that can serve as an index or a trip count.
    pub(crate) fn small(self, rng: &mut Rng) -> Scalar {
        match self {
            Self::Int(width) if rng.u8(..4) == 0 => Int::new(width, rng.i64(-8..24)).into(),
            Self::Int(width) => Int::new(width, rng.i64(0..4)).into(),
            Self::Float(format) => Float::from_f64(format, f64::from(rng.i32(-32..=32)) / 8.0).into(),
        }
    }

    /// Any number. A float is one that an `f64` holds, so that it can be written on a command line.
    pub(crate) fn random(self, rng: &mut Rng) -> Scalar {
        let bytes: Vec<_> = (0..self.width().div_ceil(8)).map(|_| rng.u8(..)).collect();
        self.convert(&self.with_bits(Int::from_le_bytes(self.width(), &bytes)))
    }

    /// The numbers at which arithmetic changes its behaviour, plainest first.
    pub fn boundaries(self) -> Vec<Scalar> {
        match self {
            Self::Int(width) => {
                let narrower = [8, 16, 32].into_iter().filter(|&bits| bits < width);
                let edges = narrower.flat_map(|bits| [1 << bits, 1 << (bits - 1)]).chain([width.into()]);
                let near = [0, 1, -1, 2, -2, 3].into_iter().chain(edges.flat_map(|edge: i64| [edge, edge - 1, -edge]));
                let (least, most) = (Int::signed_min(width), Int::signed_max(width));
                let extremes = [least.add(&Int::new(width, 1)), least, most];
                near.map(|value| Int::new(width, value)).chain(extremes).map(Scalar::Int).collect()
            }
            Self::Float(format) => {
                let exact = 2f64.powi(format.precision() as i32);
                let (bits, one) = (Float::from_f64(format, f64::INFINITY).int_bits(), Int::new(format.width(), 1));
                let [largest, least] = [bits.sub(&one), one].map(|bits| Float::from_int_bits(format, &bits).to_f64());
                let sizes = [0.0, 1.0, 0.5, 2.0, 2.5, 0.1, exact, 2f64.powi(31), 2f64.powi(63), least, largest];
                let signed = sizes.into_iter().chain([f64::INFINITY]).flat_map(|size| [size, -size]);
                signed.chain([f64::NAN]).map(|value| Float::from_f64(format, value).into()).collect()
            }
        }
    }
}
