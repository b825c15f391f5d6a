//! What a running program computes with.

mod buffer;
mod memref;
mod number;
mod open;
mod text;

use std::rc::Rc;

pub use buffer::{Budget, Buffer, Cell, Charge, Origin};
pub use memref::{Layout, MemRef};
pub use number::Number;
pub use open::Open;
use secateur_ir::{Int, List, Scalar};
pub(crate) use text::{Decimal, parse_scalar, write_nested};

use crate::interpret::{Fault, Step, SymbolId};

/// The value in a register. A copy is cheap.
#[derive(Clone)]
pub enum Datum {
    /// A number, or the poison of any type.
    Scalar(Scalar),
    /// A vector or a tensor.
    Array(Rc<Array>),
    /// A view of memory.
    MemRef(Rc<MemRef>),
    /// A function, and its name.
    Function(SymbolId, Rc<String>),
    /// The address of a byte in or near one of LLVM's objects.
    Pointer(u64),
    /// One of LLVM's structs, arrays or vectors.
    Members(Rc<[Datum]>),
    /// A number or pointer that could have been another.
    Open(Rc<Open>),
}

/// The size of each dimension.
pub type Shape = List<i64>;

/// The elements of a vector or tensor, in row-major order.
pub struct Array {
    /// Its shape.
    pub shape: Shape,
    /// Its elements, each of which may be poison.
    pub elements: Vec<Scalar>,
    pub(crate) _charge: Charge,
}

impl Datum {
    /// Poison.
    pub const POISON: Self = Self::Scalar(Scalar::Poison);

    /// The element at `position` of an array. A scalar stands for all elements alike.
    #[inline]
    pub fn element(&self, position: usize) -> &Scalar {
        match self {
            Self::Scalar(scalar) => scalar,
            Self::Array(array) => &array.elements[position],
            _ => &Scalar::Poison,
        }
    }

    /// The integer, unless it is poison.
    #[inline]
    pub fn int(&self) -> Option<&Int> {
        if let Self::Scalar(Scalar::Int(int)) = self { Some(int) } else { None }
    }

    /// The index, unless it is poison.
    #[inline]
    pub fn index(&self) -> Option<i64> {
        self.int()?.to_i64()
    }

    /// Whether it leads to memory.
    pub fn is_memory(&self) -> bool {
        matches!(self.taken(), Self::MemRef(_) | Self::Pointer(_))
    }

    /// The memref, unless it is poison.
    #[inline]
    pub fn memref(&self) -> Option<&Rc<MemRef>> {
        if let Self::MemRef(memref) = self { Some(memref) } else { None }
    }
}

impl From<Scalar> for Datum {
    #[inline]
    fn from(scalar: Scalar) -> Self {
        Self::Scalar(scalar)
    }
}

impl From<i64> for Datum {
    #[inline]
    fn from(index: i64) -> Self {
        Self::Scalar(Int::new(64, index).into())
    }
}

impl From<MemRef> for Datum {
    fn from(memref: MemRef) -> Self {
        Self::MemRef(Rc::new(memref))
    }
}

impl<T: Into<Datum>> From<Option<T>> for Datum {
    /// `None` is poison.
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::POISON, Into::into)
    }
}

/// The number of elements in `shape`, or `usize::MAX` if that is more.
pub fn element_count(shape: &[i64]) -> Step<usize> {
    let times = |count: usize, &size: &i64| Some(count.saturating_mul(size.try_into().ok()?));
    shape.iter().try_fold(1, times).ok_or_else(|| Fault::undefined("a size is negative"))
}
