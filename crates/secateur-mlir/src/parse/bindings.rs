//! The table of what each value's name stands for.

use std::fmt;

use rustc_hash::FxHashMap;
use secateur_ir::{Handle, Value};

use super::word::Word;

const PAGE: usize = 256;

/// A name after a `%`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key<'a> {
    /// `%123`. Most names are such and they come in order, so they index an array.
    Number(usize),
    Name(Word<'a>),
}

impl Key<'_> {
    /// The key of `name`, if it is a plain number.
    #[inline]
    pub fn number(name: &[u8]) -> Option<Self> {
        let plain = name[0].is_ascii_digit() && name.len() <= 7 && (name[0] != b'0' || name.len() == 1);
        plain.then(|| Self::Number(name.iter().fold(0, |number, digit| number * 10 + usize::from(digit - b'0'))))
    }
}

impl fmt::Display for Key<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "%{number}"),
            Self::Name(name) => write!(f, "%{}", name.bytes().escape_ascii()),
        }
    }
}

/// Values that were created one after another.
#[derive(Clone, Copy)]
pub(super) struct Binding {
    pub first: Value,
    pub count: u32,
    pub scope: u32,
}

impl Binding {
    #[inline]
    pub fn value(self, index: u32) -> Option<Value> {
        (index < self.count).then(|| Value::at(self.first.index() + index as usize))
    }
}

/// Nothing is removed when a scope ends: a binding counts only while its scope is open.
#[derive(Default)]
pub(super) struct Bindings<'a> {
    numbered: Vec<Option<Box<[Option<Binding>; PAGE]>>>,
    named: FxHashMap<Word<'a>, Binding>,
    /// For each scope so far: how many bodies are around it, or zero once it has ended.
    pub levels: Vec<u32>,
    /// Bindings of outer bodies that an inner one has overwritten.
    pub shadowed: Vec<(Key<'a>, Binding)>,
    /// Placeholders for the values of this body that are used and not yet defined, with the offset of the first use.
    pub forward: FxHashMap<(Key<'a>, u32), (Value, usize)>,
}

impl<'a> Bindings<'a> {
    /// The binding of `key` in the open scopes of the body at `level`.
    #[inline(always)]
    pub fn get(&self, key: Key<'a>, level: u32) -> Option<Binding> {
        let binding = match key {
            Key::Number(number) => self.numbered.get(number / PAGE)?.as_ref()?[number % PAGE]?,
            Key::Name(name) => *self.named.get(&name)?,
        };
        (self.level(binding) == level).then_some(binding)
    }

    /// Gives what `key` was bound to before.
    #[inline]
    pub fn insert(&mut self, key: Key<'a>, binding: Binding) -> Option<Binding> {
        match key {
            Key::Number(number) => {
                if self.numbered.len() <= number / PAGE {
                    self.numbered.resize_with(number / PAGE + 1, || None);
                }
                self.numbered[number / PAGE].get_or_insert_with(|| Box::new([None; PAGE]))[number % PAGE]
                    .replace(binding)
            }
            Key::Name(name) => self.named.insert(name, binding),
        }
    }

    #[inline]
    pub fn level(&self, binding: Binding) -> u32 {
        self.levels[binding.scope as usize]
    }

    /// The last binding of each name, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (Key<'a>, Binding)> {
        let pages =
            self.numbered.iter().enumerate().filter_map(|(page, bindings)| Some((page * PAGE.., bindings.as_ref()?)));
        let numbered = pages.flat_map(|(numbers, bindings)| numbers.zip(bindings.iter()));
        let numbered = numbered.filter_map(|(number, &binding)| Some((Key::Number(number), binding?)));
        numbered.chain(self.named.iter().map(|(&name, &binding)| (Key::Name(name), binding)))
    }

    /// Brings back the bindings overwritten since there were `count` of them.
    pub fn unshadow(&mut self, count: usize) {
        for (key, binding) in self.shadowed.split_off(count) {
            self.insert(key, binding);
        }
    }
}
