//! What an op promises, and what a comparison asks, apart from how a dialect stores either.

use std::cmp::Ordering;

use secateur_ir::Sign;

bitflags::bitflags! {
    /// What an op promises or allows. A broken promise makes its result poison.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u32 {
        /// The result does not wrap, read as signed.
        const NSW = 1 << 0;
        /// The result does not wrap, read as unsigned.
        const NUW = 1 << 1;
        /// A division or a shift to the right leaves no remainder.
        const EXACT = 1 << 2;
        /// No bit is set in both operands.
        const DISJOINT = 1 << 3;
        /// The operand is not negative.
        const NNEG = 1 << 4;
        /// The operands have the same sign.
        const SAMESIGN = 1 << 5;
        /// It may be regrouped with its neighbours.
        const REASSOC = 1 << 8;
        /// No operand or result is NaN.
        const NNAN = 1 << 9;
        /// No operand or result is infinite.
        const NINF = 1 << 10;
        /// The sign of a zero does not matter.
        const NSZ = 1 << 11;
        /// A division may multiply by the reciprocal.
        const ARCP = 1 << 12;
        /// The rounding between it and a neighbour may be left out.
        const CONTRACT = 1 << 13;
        /// A function may be approximated.
        const AFN = 1 << 14;
    }

    /// The outcomes for which a comparison holds. For floats, the bits are LLVM's numbers for the predicates.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Predicate: u8 {
        /// The operands are equal.
        const EQUAL = 1 << 0;
        /// The left one is greater.
        const GREATER = 1 << 1;
        /// The left one is less.
        const LESS = 1 << 2;
        /// One of them is NaN.
        const UNORDERED = 1 << 3;
        /// Not an outcome: integers are read as signed. It is never set where it would not matter.
        const SIGNED = 1 << 4;

        /// The operands differ.
        const UNEQUAL = Self::LESS.bits() | Self::GREATER.bits();
        /// Every outcome that integers have.
        const ORDERED = Self::UNEQUAL.bits() | Self::EQUAL.bits();
    }
}

impl Flags {
    /// The promise not to wrap when read this way.
    #[inline]
    pub fn no_wrap(sign: Sign) -> Self {
        if sign == Sign::Signed { Self::NSW } else { Self::NUW }
    }
}

impl Predicate {
    /// The predicate that LLVM and MLIR spell `keyword`, for a comparison of integers or of floats.
    pub const fn named(keyword: &str, of_floats: bool) -> Self {
        let (prefix, relation) = keyword.as_bytes().split_at(keyword.len() - 2);
        let outcomes = match relation {
            b"eq" => Self::EQUAL,
            b"ne" => Self::UNEQUAL,
            b"lt" => Self::LESS,
            b"le" => Self::LESS.union(Self::EQUAL),
            b"gt" => Self::GREATER,
            b"ge" => Self::GREATER.union(Self::EQUAL),
            // The ends of `ord` and `true`.
            b"rd" | b"ue" => Self::ORDERED,
            _ => Self::empty(),
        };
        match prefix {
            b"u" | b"tr" if of_floats => outcomes.union(Self::UNORDERED),
            b"s" => outcomes.union(Self::SIGNED),
            _ => outcomes,
        }
    }

    /// The predicate of integers that holds for these outcomes.
    pub fn of_integers(outcomes: Self, sign: Sign) -> Self {
        let mut predicate = outcomes & Self::ORDERED;
        predicate.set(Self::SIGNED, sign == Sign::Signed && !predicate.is_equality());
        predicate
    }

    /// How it reads integers.
    #[inline]
    pub fn sign(self) -> Sign {
        if self.contains(Self::SIGNED) { Sign::Signed } else { Sign::Unsigned }
    }

    /// Whether it holds for operands in this order.
    #[inline]
    pub fn holds(self, order: Option<Ordering>) -> bool {
        self.contains(match order {
            Some(Ordering::Less) => Self::LESS,
            Some(Ordering::Equal) => Self::EQUAL,
            Some(Ordering::Greater) => Self::GREATER,
            None => Self::UNORDERED,
        })
    }

    /// Whether it does not care which operand is the greater.
    pub fn is_equality(self) -> bool {
        self.contains(Self::LESS) == self.contains(Self::GREATER)
    }

    /// The same question with the operands exchanged.
    pub fn swapped(self) -> Self {
        if self.is_equality() { self } else { self ^ Self::UNEQUAL }
    }

    /// The opposite question about integers.
    pub fn inverse(self) -> Self {
        self ^ Self::ORDERED
    }
}
