//! The table of what each value's name stands for.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;
use secateur_ir::{Handle, Result, Value};

use super::Parser;
use super::lexer::is_name_byte;

const PAGE: usize = 256;

/// The name of a value or a block, in sixteen bytes: its text padded with zeros, or else a tag and a number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Key([u32; 4]);

/// Tags `%123`. Most names are such and they come in order, so they index an array.
const NUMBER: u32 = 1;
/// Tags a name that is too long, and has been interned.
const LONG: u32 = 2;

impl Key {
    fn tagged(tag: u32, number: usize) -> Self {
        Self([tag, number as u32, 0, 0])
    }

    #[inline]
    fn number(self) -> Option<usize> {
        (self.0[0] == NUMBER).then_some(self.0[1] as usize)
    }
}

impl Hash for Key {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.into_iter().for_each(|part| state.write_u32(part));
    }
}

impl Parser<'_> {
    /// Takes a sigil and a name.
    #[inline(always)]
    pub(super) fn key(&mut self) -> Result<Key> {
        let (start, name) = (self.pos + 1, self.sigil_name()?);
        if name[0].is_ascii_digit() && name.len() <= 7 && (name[0] != b'0' || name.len() == 1) {
            return Ok(Key::tagged(
                NUMBER,
                name.iter().fold(0, |number, digit| number * 10 + usize::from(digit - b'0')),
            ));
        }
        if name.len() > size_of::<Key>() {
            return Ok(Key::tagged(LONG, self.cx.name(name).index()));
        }
        let head = self.head(start, name.len());
        Ok(Key(std::array::from_fn(|part| (head >> (32 * part)) as u32)))
    }

    /// The sigil and name at `offset`, for a message.
    pub(super) fn name_at(&self, offset: usize) -> String {
        let name = self.run(offset + 1, is_name_byte);
        format!("{}{}", char::from(self.byte(offset)), name.escape_ascii())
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
pub(super) struct Bindings {
    numbered: Vec<Option<Box<[Option<Binding>; PAGE]>>>,
    named: FxHashMap<Key, Binding>,
    /// For each scope so far: how many bodies are around it, or zero once it has ended.
    pub levels: Vec<u32>,
    /// Bindings of outer bodies that an inner one has overwritten.
    pub shadowed: Vec<(Key, Binding)>,
    /// Placeholders for the values of this body that are used and not yet defined, with the offset of the first use.
    pub forward: FxHashMap<(Key, u32), (Value, usize)>,
}

impl Bindings {
    /// The binding of `key` in the open scopes of the body at `level`.
    #[inline(always)]
    pub fn get(&self, key: Key, level: u32) -> Option<Binding> {
        let binding = match key.number() {
            Some(number) => self.numbered.get(number / PAGE)?.as_ref()?[number % PAGE]?,
            None => *self.named.get(&key)?,
        };
        (self.level(binding) == level).then_some(binding)
    }

    /// Gives what `key` was bound to before.
    #[inline]
    pub fn insert(&mut self, key: Key, binding: Binding) -> Option<Binding> {
        match key.number() {
            Some(number) => {
                if self.numbered.len() <= number / PAGE {
                    self.numbered.resize_with(number / PAGE + 1, || None);
                }
                self.numbered[number / PAGE].get_or_insert_with(|| Box::new([None; PAGE]))[number % PAGE]
                    .replace(binding)
            }
            None => self.named.insert(key, binding),
        }
    }

    #[inline]
    pub fn level(&self, binding: Binding) -> u32 {
        self.levels[binding.scope as usize]
    }

    /// The last binding of each name, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (Key, Binding)> {
        let pages =
            self.numbered.iter().enumerate().filter_map(|(page, bindings)| Some((page * PAGE.., bindings.as_ref()?)));
        let numbered = pages.flat_map(|(numbers, bindings)| numbers.zip(bindings.iter()));
        let numbered = numbered.filter_map(|(number, &binding)| Some((Key::tagged(NUMBER, number), binding?)));
        numbered.chain(self.named.iter().map(|(&name, &binding)| (name, binding)))
    }

    /// Brings back the bindings overwritten since there were `count` of them.
    pub fn unshadow(&mut self, count: usize) {
        for (key, binding) in self.shadowed.split_off(count) {
            self.insert(key, binding);
        }
    }
}
