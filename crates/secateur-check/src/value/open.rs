//! Values that a program's meaning does not fix: `undef`, addresses, the bits of a NaN.
//!
//! A run goes on with one value that is allowed, and remembers that others are too. So what it shows is something
//! that the program may do, and what it shows as fixed is all that the program may do.

use std::rc::Rc;

use secateur_ir::{Int, Scalar, recurse};

use super::Datum;

/// One of several values that are all right.
pub struct Open {
    /// The number or pointer that this run takes.
    pub value: Datum,
    /// The bits that may differ. `None` if it may be anything, even poison.
    pub bits: Option<Int>,
}

impl Datum {
    /// `value`, of which `bits` may differ.
    pub fn with_open_bits(value: Scalar, bits: Int) -> Self {
        let value = Self::Scalar(value);
        if bits.is_zero() { value } else { Self::Open(Rc::new(Open { value, bits: Some(bits) })) }
    }

    /// The same in this run, but if `is_open` then anything else would do as well.
    pub fn open_if(self, is_open: bool) -> Self {
        match &self {
            _ if !is_open => self,
            Self::Scalar(Scalar::Poison) => self,
            Self::Members(members) => {
                Self::Members(members.iter().map(|it| recurse(|| it.clone().open_if(true))).collect())
            }
            _ => Self::Open(Rc::new(Open { value: self.taken().clone(), bits: None })),
        }
    }

    /// Whether it is a number or pointer that could have been another.
    #[inline]
    pub fn is_open(&self) -> bool {
        matches!(self, Self::Open(_))
    }

    /// What it is in this run.
    #[inline]
    pub fn taken(&self) -> &Self {
        if let Self::Open(open) = self { &open.value } else { self }
    }

    /// The member number `index` of an LLVM struct, array or vector. Any other value stands for all members alike.
    pub fn member(&self, index: usize) -> Self {
        match self {
            Self::Members(members) => members[index].clone(),
            Self::Array(array) => array.elements[index].clone().into(),
            _ => self.clone(),
        }
    }

    /// Whether `test` holds of it, or of any member at any depth.
    pub fn any(&self, test: fn(&Self) -> bool) -> bool {
        match self {
            Self::Members(members) => members.iter().any(|member| recurse(|| member.any(test))),
            Self::Array(array) => array.elements.iter().any(|element| test(&element.clone().into())),
            _ => test(self),
        }
    }

    /// Whether it is poison as a whole.
    #[inline]
    pub fn is_poison(&self) -> bool {
        matches!(self, Self::Scalar(Scalar::Poison))
    }
}
