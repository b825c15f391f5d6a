//! Typed 32-bit handles, and dense side tables keyed by them.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

/// The index of a record in a body or a context.
pub trait Handle: Copy + Eq {
    /// The handle of the record at `index`.
    fn at(index: usize) -> Self;
    /// The position of the record.
    fn index(self) -> usize;
}

/// Declares handle types. Each stores its index plus one, so that an `Option` of it is four bytes too.
macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct $name(std::num::NonZeroU32);

        impl $name {
            pub(crate) const fn nth(index: usize) -> Self {
                Self(std::num::NonZeroU32::MIN.saturating_add(index as u32))
            }
        }

        impl $crate::Handle for $name {
            #[inline]
            fn at(index: usize) -> Self {
                Self::nth(index)
            }

            #[inline]
            fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{}{}", stringify!($name), $crate::Handle::index(*self))
            }
        }
    )*};
}
pub(crate) use handles;

/// The records that handles of one type point to.
#[derive(Clone)]
pub(crate) struct Arena<K, V> {
    pub(crate) records: Vec<V>,
    key: PhantomData<K>,
}

impl<K, V> Default for Arena<K, V> {
    fn default() -> Self {
        Self { records: Vec::new(), key: PhantomData }
    }
}

impl<K: Handle, V> Arena<K, V> {
    #[inline]
    pub(crate) fn push(&mut self, record: V) -> K {
        let key = self.next_key();
        self.records.push(record);
        key
    }

    #[inline]
    pub(crate) fn next_key(&self) -> K {
        K::at(self.len())
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.records.len()
    }
}

impl<K: Handle, V> Index<K> for Arena<K, V> {
    type Output = V;

    #[inline]
    fn index(&self, key: K) -> &V {
        &self.records[key.index()]
    }
}

impl<K: Handle, V> IndexMut<K> for Arena<K, V> {
    #[inline]
    fn index_mut(&mut self, key: K) -> &mut V {
        &mut self.records[key.index()]
    }
}

/// A dense map in which every key starts at the default value. It grows as it is written.
#[derive(Clone)]
pub struct Table<K, V> {
    entries: Vec<V>,
    default: V,
    key: PhantomData<K>,
}

impl<K, V: Default> Default for Table<K, V> {
    fn default() -> Self {
        Self { entries: Vec::new(), default: V::default(), key: PhantomData }
    }
}

impl<K, V: Clone> Table<K, V> {
    /// Makes room for the keys below `len`.
    #[cold]
    pub fn grow(&mut self, len: usize) {
        self.entries.resize(len.max(self.entries.len()), self.default.clone());
    }
}

impl<K: Handle, V> Index<K> for Table<K, V> {
    type Output = V;

    #[inline]
    fn index(&self, key: K) -> &V {
        self.entries.get(key.index()).unwrap_or(&self.default)
    }
}

impl<K: Handle, V: Clone> IndexMut<K> for Table<K, V> {
    #[inline]
    fn index_mut(&mut self, key: K) -> &mut V {
        if key.index() >= self.entries.len() {
            // Most bodies are small, and their tables then grow once.
            self.grow(key.index() + 1 + key.index().clamp(128 / size_of::<V>().max(1), 1024));
        }
        &mut self.entries[key.index()]
    }
}

/// A dense set of handles.
#[derive(Clone)]
pub struct Set<K>(Table<K, bool>);

impl<K> Default for Set<K> {
    fn default() -> Self {
        Self(Table::default())
    }
}

impl<K: Handle> Set<K> {
    /// Whether `key` is a member.
    #[inline]
    pub fn contains(&self, key: K) -> bool {
        self.0[key]
    }

    /// Adds `key`, and tells whether it is new.
    #[inline]
    pub fn insert(&mut self, key: K) -> bool {
        !std::mem::replace(&mut self.0[key], true)
    }

    /// Takes `key` out, and tells whether it was a member.
    #[inline]
    pub fn remove(&mut self, key: K) -> bool {
        std::mem::take(&mut self.0[key])
    }
}

impl<K: Handle> Extend<K> for Set<K> {
    fn extend<I: IntoIterator<Item = K>>(&mut self, keys: I) {
        keys.into_iter().for_each(|key| self.0[key] = true);
    }
}

impl<K: Handle> FromIterator<K> for Set<K> {
    fn from_iter<I: IntoIterator<Item = K>>(keys: I) -> Self {
        let mut set = Self::default();
        set.extend(keys);
        set
    }
}
