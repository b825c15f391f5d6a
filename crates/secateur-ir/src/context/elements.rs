//! Numeric constants seen one scalar at a time, whether they are scalars, splats or dense data.

use super::{Attr, AttrKind, Context, Type, TypeKind};
use crate::{Float, FloatFormat, Int, Scalar};

/// The scalars stored in a dense attribute. A complex element is two of them, and a splat stores one element.
#[derive(Clone, Copy)]
pub struct Elements<'a> {
    bytes: &'a [u8],
    encoding: Encoding,
}

/// How the elements of one type lie in bytes: each scalar little-endian, in a whole number of bytes.
#[derive(Clone, Copy)]
struct Encoding {
    width: u32,
    float: Option<FloatFormat>,
    scalars_per_element: usize,
}

impl Encoding {
    fn scalar_size(self) -> usize {
        self.width.div_ceil(8).max(1) as usize
    }

    fn element_size(self) -> usize {
        self.scalar_size() * self.scalars_per_element
    }
}

impl<'a> Elements<'a> {
    /// Whether one stored element stands for all.
    pub fn is_splat(&self) -> bool {
        self.bytes.len() == self.encoding.element_size()
    }

    /// The scalar at `index` in row-major order, also in a splat.
    pub fn get(&self, index: usize) -> Scalar {
        let index = if self.is_splat() { index % self.encoding.scalars_per_element } else { index };
        let size = self.encoding.scalar_size();
        let bits = Int::from_le_bytes(self.encoding.width, &self.bytes[index * size..][..size]);
        match self.encoding.float {
            Some(format) => Float::from_int_bits(format, &bits).into(),
            None => bits.into(),
        }
    }

    /// The stored scalars.
    pub fn stored(self) -> impl ExactSizeIterator<Item = Scalar> + 'a {
        (0..self.bytes.len() / self.encoding.scalar_size()).map(move |index| self.get(index))
    }
}

impl Context {
    fn encoding(&self, shaped: Type) -> Option<Encoding> {
        let element = self.element(shaped);
        let (scalar, scalars_per_element) =
            if let TypeKind::Complex(part) = self[element] { (part, 2) } else { (element, 1) };
        Some(Encoding { width: self.bit_width(scalar)?, float: self.float_format(scalar), scalars_per_element })
    }

    /// The number of bytes that dense data spends on one element of `shaped`, if its elements are numbers.
    pub fn dense_element_size(&self, shaped: Type) -> Option<usize> {
        self.encoding(shaped).map(Encoding::element_size)
    }

    /// The dense attribute that holds `bytes`: every element, or one for all. Equal elements become a splat.
    pub fn dense_bytes(&self, ty: Type, mut bytes: Vec<u8>) -> Attr {
        let size = self.dense_element_size(ty).expect("dense elements are numbers");
        if bytes.len() > size && bytes[size..] == bytes[..bytes.len() - size] {
            bytes.truncate(size);
        }
        self.intern_attr(AttrKind::Dense(ty, bytes.into()))
    }

    /// The dense attribute that holds `scalars`: every element, or one for all. None of them may be poison.
    pub fn dense_attr(&self, ty: Type, scalars: impl IntoIterator<Item = Scalar>) -> Attr {
        self.dense_bytes(ty, self.dense_data(ty, scalars))
    }

    /// The bytes that hold `scalars` as elements of `ty`. None of them may be poison.
    pub fn dense_data(&self, ty: Type, scalars: impl IntoIterator<Item = Scalar>) -> Vec<u8> {
        let size = self.encoding(ty).expect("dense elements are numbers").scalar_size();
        let mut bytes = Vec::new();
        for scalar in scalars {
            match scalar {
                Scalar::Int(int) => int.write_le_bytes(size, &mut bytes),
                Scalar::Float(float) => bytes.extend_from_slice(&float.bits().to_le_bytes()[..size]),
                Scalar::Poison => panic!("dense data cannot hold poison"),
            }
        }
        bytes
    }

    /// The scalars of a dense attribute.
    pub fn elements(&self, attr: Attr) -> Option<Elements<'_>> {
        let AttrKind::Dense(ty, bytes) = &self[attr] else { return None };
        Some(Elements { bytes, encoding: self.encoding(*ty)? })
    }

    /// The value of a scalar constant, or of every element of a splat.
    #[inline]
    pub fn splat(&self, attr: Attr) -> Option<Scalar> {
        match &self[attr] {
            AttrKind::Int(int, _) => Some(int.clone().into()),
            AttrKind::Float(float, _) => Some((*float).into()),
            AttrKind::Poison => Some(Scalar::Poison),
            _ => self
                .elements(attr)
                .filter(|all| all.is_splat() && all.encoding.scalars_per_element == 1)
                .map(|all| all.get(0)),
        }
    }

    /// `scalar` as a constant of `ty`: itself, or a splat. `None` if the shape is not static.
    pub fn splat_attr(&self, ty: Type, scalar: impl Into<Scalar>) -> Option<Attr> {
        Some(match scalar.into() {
            Scalar::Poison => Attr::POISON,
            _ if self.is_memref(ty) => return None,
            scalar if self.shaped(ty).is_some() => {
                self.dense_attr(ty, std::iter::repeat_n(scalar, self.element_count(ty)?.min(1)))
            }
            Scalar::Int(int) => self.intern_attr(AttrKind::Int(int, ty)),
            Scalar::Float(float) => self.intern_attr(AttrKind::Float(float, ty)),
        })
    }
}
