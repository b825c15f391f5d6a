//! Numbers as programs compute with them: integers of any width, and floats of every format.

mod float;
mod float_arithmetic;
mod float_conversion;
mod float_format;
mod int;
#[cfg(test)]
mod tests;

pub use float::Float;
pub use float_format::{FloatFormat, Rounding};
pub use int::{Int, Sign};

/// One element of a constant, or of a running program's value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    /// An integer or an index.
    Int(Int),
    /// A float.
    Float(Float),
    /// The result of an op whose promise was broken.
    Poison,
}

impl Scalar {
    /// The integer, if it is one.
    #[inline]
    pub fn int(&self) -> Option<&Int> {
        if let Self::Int(int) = self { Some(int) } else { None }
    }

    /// The float, if it is one.
    #[inline]
    pub fn float(&self) -> Option<Float> {
        if let Self::Float(float) = self { Some(*float) } else { None }
    }
}

impl From<Int> for Scalar {
    #[inline]
    fn from(int: Int) -> Self {
        Self::Int(int)
    }
}

impl From<Float> for Scalar {
    #[inline]
    fn from(float: Float) -> Self {
        Self::Float(float)
    }
}

impl From<bool> for Scalar {
    #[inline]
    fn from(truth: bool) -> Self {
        Self::Int(Int::new(1, truth.into()))
    }
}
