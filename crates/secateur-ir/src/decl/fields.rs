//! The named groups of an op's operands, results, attributes, regions and edges.

use std::ops::Range;

use smallvec::SmallVec;

use super::rule::AttrRule;

/// How many items a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    /// Exactly one.
    One,
    /// One or none.
    Maybe,
    /// Any number.
    Many,
}

/// A named group of an op's operands, results, regions or edges, or one of its attributes.
pub struct Field<R> {
    /// Its name in the typed view and in the format string.
    pub name: &'static str,
    /// How many items it holds.
    pub arity: Arity,
    /// What each item must be.
    pub rule: R,
}

impl Field<AttrRule> {
    /// The attribute's name in files.
    #[inline]
    pub fn key(&self) -> &'static str {
        self.rule.key.unwrap_or(self.name)
    }
}

impl Arity {
    /// Whether a field may hold `count` items.
    pub fn admits(self, count: usize) -> bool {
        count == 1 || self == Self::Many || (self == Self::Maybe && count == 0)
    }

    /// Whether `count` items can be shared out among `fields`, with as many in each variable one.
    #[inline]
    pub fn admits_total<R>(fields: &[Field<R>], count: usize) -> bool {
        if count == fields.len() {
            return true;
        }
        let variable = variable_groups(fields);
        match count.checked_sub(fields.len() - variable) {
            Some(0) => true,
            Some(spare) if variable > 0 => {
                spare % variable == 0
                    && fields.iter().all(|field| field.arity == Self::One || field.arity.admits(spare / variable))
            }
            _ => false,
        }
    }

    /// The positions of the items in `fields[group]`, when there are `count` in all.
    #[inline]
    pub fn range<R>(fields: &[Field<R>], group: usize, count: usize) -> Range<usize> {
        let (before, fixed) = (variable_groups(&fields[..group]), fields[group].arity == Arity::One);
        if before == 0 && fixed {
            return group..group + 1;
        }
        let variable = variable_groups(fields);
        let spare = (count + variable).saturating_sub(fields.len());
        let each = if variable == 1 { spare } else { spare / variable };
        let start = group - before + before * each;
        start..start + if fixed { 1 } else { each }
    }
}

#[inline]
pub(super) const fn variable_groups<R>(mut fields: &[Field<R>]) -> usize {
    let mut count = 0;
    while let [first, rest @ ..] = fields {
        count += !matches!(first.arity, Arity::One) as usize;
        fields = rest;
    }
    count
}

pub(super) const fn leading_singles<R>(fields: &[Field<R>]) -> usize {
    let mut count = 0;
    while count < fields.len() && matches!(fields[count].arity, Arity::One) {
        count += 1;
    }
    count
}

/// A field of a typed view: an item, an optional one, or a list.
pub trait ReadField<T> {
    /// The field that holds `items`.
    fn read(items: &[T]) -> Self;
}

/// What a builder takes for a field.
pub trait Piece<T> {
    /// The items in the field.
    fn items(&self) -> &[T];
}

macro_rules! field_types {
    ($($item:ty),*) => {$(
        impl ReadField<$item> for $item {
            #[inline]
            fn read(items: &[Self]) -> Self {
                items[0]
            }
        }

        impl Piece<$item> for $item {
            fn items(&self) -> &[Self] {
                std::slice::from_ref(self)
            }
        }
    )*};
}
field_types!(crate::Value, crate::Attr, crate::Region, crate::Edge);

impl<T: Copy> ReadField<T> for Option<T> {
    #[inline]
    fn read(items: &[T]) -> Self {
        items.first().copied()
    }
}

impl<T: Copy> ReadField<T> for SmallVec<[T; 4]> {
    #[inline]
    fn read(items: &[T]) -> Self {
        Self::from_slice(items)
    }
}

impl<T> Piece<T> for Option<T> {
    fn items(&self) -> &[T] {
        self.as_slice()
    }
}

impl<T> Piece<T> for &[T] {
    fn items(&self) -> &[T] {
        self
    }
}
